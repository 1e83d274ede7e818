// The faculty of a living world. docs/living-world.md is its manual.
#pragma once

#include <troupe/society/calendar.h>
#include <troupe/society/knowledge.h>
#include <troupe/society/objects.h>

namespace troupe::society {

/// Like behaviours, these are not saved. A save knows them by their names.
struct Customs {
    CalendarDef calendar{};
    std::vector<KindDef> kinds{};
    std::vector<RoutineDef> routines{};
    std::vector<DeedDef> deeds{};
};

Result<void> check(const RoutineDef& routine);
Result<void> check(const Customs& customs);

/// What each agent has.
struct Resident {
    explicit Resident(std::pmr::memory_resource* memory) : claims(memory) {}

    Symbol routine{};
    float lateness = 0; ///< From -1 to 1, of its routine's spread.
    std::uint16_t last_ticket = 0;
    /// By lane, up to `max_claims`. Some may be empty. Running any of the agent's trees can move them.
    std::pmr::vector<Claim> claims;

    /// Takes a free lane; none if all are in use.
    std::optional<std::size_t> ask(EntityId object, Symbol behavior, Tick now);
    void fields(auto& f) {
        f("routine", routine);
        f("lateness", lateness, Range{-1.0f, 1.0f});
        f("last_ticket", last_ticket);
        f("claims", claims);
    }
};

struct Society {
    /// The customs must pass check().
    Society(const Customs& customs, std::pmr::memory_resource* memory);

    /// Null if there is none.
    const RoutineDef* find_routine(Symbol name) const;
    /// Its `ends` is the calendar's hour for this resident. It has no appointment if that has no routine.
    Engagement engagement_of(const Resident& resident, const Clock& clock) const;

    Calendar calendar;
    Relations relations;
    Objects objects;
    Knowledge knowledge;

private:
    std::vector<RoutineDef> routines_;
    std::vector<Symbol> routine_names_;
};

} // namespace troupe::society

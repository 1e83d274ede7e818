// Who did what, where, and who knows of it. Nobody knows what they neither perceived nor were told.
#pragma once

#include <troupe/core/entities.h>
#include <troupe/core/fields.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/inline_vector.h>
#include <troupe/core/math.h>

#include <array>

namespace troupe {
class Describer;
}

namespace troupe::society {

/// What commits a deed with no node and no call. Only harm to somebody who is not the doer's enemy counts.
enum class Occasion : std::uint8_t { none, hit, kill };

constexpr auto enum_names(Occasion /*occasion*/) { return std::array<std::string_view, 3>{"none", "hit", "kill"}; }

struct DeedDef {
    std::string name{};
    Occasion on = Occasion::none;
    float reputation = 0;
    float noise = 0;
    float scene = 8;
    float evidence = 60;
    float memory = 600;

    void fields(auto& f) {
        f("name", name);
        f("on", on, Help{"What commits it by itself: a hit, a kill or none"});
        f("reputation", reputation, Range{-1e9f, 1e9f}, Help{"What a report adds to the doer's, in that community"});
        f("noise", noise, Range{0.0f, 10'000.0f}, Help{"Metres at which it is heard"});
        f("scene", scene, Range{0.0f, 10'000.0f},
          Help{"Metres within which a stranger who is seen is taken for the doer"});
        f("evidence", evidence, Range{0.0f, 1e9f}, Help{"Seconds for which that holds"});
        f("memory", memory, Range{1.0f, 1e9f}, Help{"Seconds after which everybody has forgotten it"});
    }
};

/// How something is known. `inferred` is from seeing the doer at the scene afterwards.
enum class Source : std::uint8_t { seen, inferred, told, heard, suffered };

constexpr auto enum_names(Source /*source*/) {
    return std::array<std::string_view, 5>{"seen", "inferred", "told", "heard", "suffered"};
}

/// What really happened.
struct Incident {
    std::uint32_t number = 0; ///< From 1.
    std::uint32_t deed = 0;   ///< A place among the deeds.
    AgentId doer{};
    AgentId victim{};
    Vec3 place{};
    Tick tick = 0;
    InlineVector<EntityId, 4> judged_by{}; ///< Each community holds it against somebody only once.

    void fields(auto& f) {
        f("number", number);
        f("deed", deed);
        f("doer", doer);
        f("victim", victim);
        f("place", place);
        f("tick", tick, Range{Tick{0}, Tick{1} << 60});
        f("judged_by", judged_by);
    }
};

/// What one agent believes of an incident. It can be wrong about who did it.
struct Information {
    std::uint32_t incident = 0;
    AgentId suspect{}; ///< Null if it does not know.
    Source source = Source::heard;
    AgentId teller{};
    bool has_shouted = false;
    bool has_reported = false;
    bool is_dismissed = false;

    void fields(auto& f) {
        f("incident", incident);
        f("suspect", suspect);
        f("source", source);
        f("teller", teller);
        f("has_shouted", has_shouted);
        f("has_reported", has_reported);
        f("is_dismissed", is_dismissed);
    }
};

/// The const functions may be called from any number of threads at once. Pointers last until the next change.
class Knowledge {
public:
    /// Of one agent. The least important makes room.
    static constexpr std::size_t max_known = 4;

    Knowledge(std::vector<DeedDef> deeds, std::pmr::memory_resource* memory);

    static Result<void> check(std::span<const DeedDef> deeds);
    std::span<const DeedDef> deeds() const { return deeds_; }
    /// Null if there is none.
    const DeedDef* find_deed(std::string_view name) const;

    /// The deed must be one of deeds(). The same again within half a minute, as in a brawl, renews the first.
    const Incident& commit(const DeedDef& deed, AgentId doer, AgentId victim, Vec3 place, const Clock& clock);
    std::span<const Incident> incidents() const { return incidents_; }
    /// Null once it is forgotten.
    const Incident* incident(std::uint32_t number) const;
    /// False if the community has judged it already.
    bool judge(std::uint32_t incident, EntityId community);

    /// Whether that was news: the incident, or who did it.
    bool learn(AgentId agent, const Information& news);
    std::span<const Information> known_by(AgentId agent) const;
    /// The gravest that it has not dismissed, or null.
    const Information* foremost(AgentId agent) const;
    /// Null if it does not know of that.
    Information* find(AgentId agent, std::uint32_t incident);
    void remove(AgentId agent);

    /// The meaning for a noise that tells this to whoever hears it, which holds for a minute.
    std::uint32_t voice(const Information& news, const Clock& clock);
    /// Null if it means nothing any more.
    const Information* meant_by(std::uint32_t meaning) const;

    /// Drops what is past its time, and tells who has lost something.
    void forget(const Clock& clock, FunctionRef<void(AgentId)> has_forgotten);

    void describe(AgentId agent, Describer& describer) const;
    void save(Writer& writer) const;
    /// Fills an empty one. Deeds are known by their names, and incidents of one that is gone are dropped.
    void load(Reader& reader, const Entities& entities);

private:
    using Known = InlineVector<Information, max_known>;
    struct Cry {
        std::uint32_t meaning = 0;
        Information news{};
        Tick until = 0;

        void fields(auto& f) {
            f("meaning", meaning);
            f("news", news);
            f("until", until);
        }
    };

    bool matters_less(const Information& one, const Information& other) const;
    void drop_unfounded(FunctionRef<void(AgentId)> has_forgotten);

    std::vector<DeedDef> deeds_;
    std::uint32_t last_number_ = 0;        // Of incidents and meanings.
    std::pmr::vector<Incident> incidents_; // By their numbers.
    std::pmr::vector<Cry> cries_;
    SlotMap slots_;
    std::pmr::vector<Known> known_;
};

} // namespace troupe::society

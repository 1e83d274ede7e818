#include "names.h"

#include <troupe/core/validate.h>
#include <troupe/society/society.h>

namespace troupe::society {

Result<void> check(const RoutineDef& routine) {
    if (auto valid = validate(routine); !valid) return valid;
    const auto is_weekday = [](int day) { return day >= 1 && day <= days_in_a_week; };
    const auto is_sound = [&](const Appointment& one) {
        return !one.activity.empty() && std::ranges::all_of(one.days, is_weekday);
    };
    if (!routine.day.empty() && std::ranges::all_of(routine.day, is_sound)) return {};
    return Error{"the routine '" + routine.name + "' needs appointments, each with a 'do' and any 'days' from 1 to 7"};
}

Result<void> check(const Customs& customs) {
    for (const RoutineDef& routine : customs.routines) {
        if (auto sound = check(routine); !sound) return sound;
    }
    for (auto sound : {validate(customs.calendar), check_names(std::span{customs.routines}, "routine"),
                       Objects::check(customs.kinds), Knowledge::check(customs.deeds)}) {
        if (!sound) return sound;
    }
    return {};
}

std::optional<std::size_t> Resident::ask(EntityId object, Symbol behavior, Tick now) {
    const auto lane =
        static_cast<std::size_t>(std::ranges::find(claims, Claim::Phase::none, &Claim::phase) - claims.begin());
    if (lane == max_claims) return std::nullopt;
    claims.reserve(lane + 1);
    claims.resize(std::max(claims.size(), lane + 1));
    claims[lane] = {object, now, behavior, ++last_ticket, Claim::Phase::asked};
    return lane;
}

Society::Society(const Customs& customs, std::pmr::memory_resource* memory)
    : calendar(customs.calendar),
      relations(memory),
      objects(customs.kinds, relations, memory),
      knowledge(customs.deeds, memory),
      routines_(customs.routines),
      routine_names_(routines_.size()) {
    std::ranges::transform(routines_, routine_names_.begin(), symbol_of, &RoutineDef::name);
}

const RoutineDef* Society::find_routine(Symbol name) const {
    const auto found = std::ranges::find(routine_names_, name);
    return found != routine_names_.end() ? &routines_[found - routine_names_.begin()] : nullptr;
}

Engagement Society::engagement_of(const Resident& resident, const Clock& clock) const {
    const RoutineDef* const routine = find_routine(resident.routine);
    if (routine == nullptr) return {};
    const double late = resident.lateness * routine->spread / 60;
    Engagement engagement = engagement_at(*routine, calendar.hours(clock) - late);
    engagement.ends += late;
    return engagement;
}

} // namespace troupe::society

// The calendar, routines and relations in a world, and saving all that makes it a living one.
#include "world_state.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/validate.h>

namespace troupe {

using society::Claim;

const society::Society& World::society() const { return state_->society; }
double World::hours() const { return state_->society.calendar.hours(state_->clock); }

Result<void> World::set_calendar(double hours, std::optional<float> day_seconds) {
    if (state_->is_locked) return locked();
    State& state = *state_;
    const society::CalendarDef def{day_seconds.value_or(state.society.calendar.def().day_seconds),
                                   static_cast<float>(hours)};
    if (auto valid = validate(def); !valid) return valid;
    state.society.calendar.set(hours, def.day_seconds, state.clock);
    for (const AgentId agent : state.movers.travellers().members()) state.wake(agent);
    return {};
}

void World::State::follow_the_sun() {
    if (const std::optional<float> night = society.calendar.def().night_light)
        perception.set_ambient_light(*night + (def.light - *night) * society.calendar.daylight(clock));
}

Result<void> World::State::check_routine(std::string_view name) const {
    if (name.empty() || society.find_routine(society::symbol_of(name)) != nullptr) return {};
    std::vector<std::string_view> known(def.customs.routines.size());
    std::ranges::transform(def.customs.routines, known.begin(), &society::RoutineDef::name);
    return Error{"there is no routine '" + std::string{name} + "'" + did_you_mean(name, known)};
}

Result<void> World::set_routine(AgentId agent, std::string_view routine) {
    if (state_->is_locked) return locked();
    if (!state_->agents.contains(agent)) return stale_id();
    if (auto known = state_->check_routine(routine); !known) return known;
    state_->role_of(agent).resident.routine = society::symbol_of(routine);
    state_->wake(agent);
    return {};
}

const society::Appointment* World::appointment(AgentId agent) const {
    if (!state_->agents.contains(agent)) return nullptr;
    return state_->society.engagement_of(state_->role_of(agent).resident, state_->clock).appointment;
}

Result<void> World::State::relate(EntityId from, std::string_view name, EntityId to, float value) {
    if (!entities.alive(from) || !entities.alive(to)) return Error{"a relation is between two things that are there"};
    if (name.empty() || !(std::abs(value) <= 1e30f)) return Error{"a relation needs a name, and a finite value"};
    society.relations.set(from, name, to, value);
    if (name == society::rides) note_rider(from);
    wake(from);
    return {};
}

Result<void> World::relate(EntityId from, std::string_view name, EntityId to, float value) {
    if (state_->is_locked) return locked();
    return state_->relate(from, name, to, value);
}

bool World::unrelate(EntityId from, std::string_view name, EntityId to) {
    if (state_->is_locked) return false;
    state_->wake(from);
    return state_->society.relations.remove(from, society::symbol_of(name), to);
}

EntityId World::related(EntityId from, std::string_view name) const {
    return state_->society.relations.target(from, society::symbol_of(name));
}

void World::State::sever(EntityId entity) {
    society.relations.for_each(entity, {.is_backwards = true},
                               [&](EntityId other, const society::Relation&) { wake(other); });
    society.relations.remove_all(entity);
}

void World::State::describe_life(AgentId agent, Describer& describer) const {
    const society::Resident& resident = roles[agents.find(agent)].resident;
    if (const society::Engagement now = society.engagement_of(resident, clock); now.appointment != nullptr) {
        describer.group("routine", [&] {
            describer("name", society.find_routine(resident.routine)->name);
            read_fields(*now.appointment, describer);
            describer("until", std::fmod(now.ends, 24));
        });
    }
    for (std::size_t lane = 0; lane < resident.claims.size(); ++lane) {
        const Claim& claim = resident.claims[lane];
        if (claim.phase != Claim::Phase::granted) continue;
        describer.group("uses " + society.objects.behavior(*society.objects.find(claim.object), claim.behavior)->name,
                        [&] {
                            describer("object", claim.object);
                            describer("spot", society.objects.spot_of(claim).position);
                            society.objects.lane(lane).describe(agent, describer);
                        });
    }
    society.knowledge.describe(agent, describer);
}

void World::State::save_life(Writer& writer) const {
    writer("calendar", society.calendar);
    writer("attention", attention);
    writer("crossers", crossers);
    writer.group("relations", [&] { society.relations.save(writer); });
    writer.group("objects", [&] { society.objects.save(writer); });
    writer.group("knowledge", [&] { society.knowledge.save(writer); });
}

void World::State::load_life(Reader& reader, std::vector<brain::Restart>& restarts) {
    reader("calendar", society.calendar);
    reader("attention", attention);
    reader("crossers", crossers);
    reader.group("relations", [&] { society.relations.load(reader, entities); });
    reader.group("objects", [&] {
        std::ranges::move(society.objects.load(reader, entities, behaviors), std::back_inserter(restarts));
    });
    reader.group("knowledge", [&] { society.knowledge.load(reader, entities); });
}

void World::State::take_up_life(Reader& reader) {
    std::size_t borrowed = 0;
    for (std::size_t slot = 0; slot < roles.size() && !reader.failed(); ++slot) {
        const AgentId agent = agents.ids()[slot];
        auto& claims = roles[slot].resident.claims;
        if (!reader.require(claims.size() <= society::max_claims, "an agent has too many claims")) return;
        for (std::size_t lane = 0; lane < claims.size(); ++lane) {
            Claim& claim = claims[lane];
            const bool has_tree = society.objects.lane(lane).slots().contains(agent);
            borrowed += has_tree ? 1 : 0;
            const bool is_backed = has_tree && claim.is_counted && society.objects.find(claim.object) != nullptr;
            reader.require(claim.phase == Claim::Phase::revoked ||
                               (claim.phase == Claim::Phase::granted ? is_backed : !has_tree && !claim.is_counted),
                           "a claim on a smart object is damaged");
            const bool was_granted = claim.phase == Claim::Phase::granted;
            society.objects.count_again(claim);
            if (was_granted && claim.phase == Claim::Phase::revoked) wake(agent);
        }
        reader.require((roles[slot].standing.level != Detail::full) == movers.travels(agent) &&
                           perception.senses(agent) != nullptr && perception.is_aside(agent) == movers.travels(agent),
                       "an agent's level of detail is damaged");
        attend_to(agent);
        if (society.relations.target(agent, society::symbol_of(society::rides))) note_rider(agent);
    }
    for (std::size_t lane = 0; lane < society::max_claims; ++lane) borrowed -= society.objects.lane(lane).size();
    const auto is_at_a_door = [&](const Crosser& one) {
        return movers.crowd().contains(one.agent) && one.lane < role_of(one.agent).resident.claims.size() &&
               std::ranges::count(crossers, one) == 1;
    };
    reader.require(borrowed == 0 && !reader.failed() && std::ranges::all_of(crossers, is_at_a_door),
                   "a borrowed behaviour has no claim");
}

} // namespace troupe

// The stages of a step.
#include "perception_state.h"

#include <troupe/core/detail/growth.h>

#include <algorithm>

namespace troupe::sense {

void Perception::State::gather(const Clock& clock, Scheduler* scheduler, std::size_t ray_budget) {
    rays.clear();
    rays.reserve(std::min(ray_budget, members.size() * ((max_glances * max_sight_points) + max_sounds)));
    stats = {};
    const bool are_any_feeling = feeling.find_due(members, clock);
    if (!sight.find_due(members, clock.now) && hearing.silent() && !are_any_feeling) return;
    grid.build(members.bodies);
    feeling.gather(members, grid);
    // Noises cannot wait and looks can, so hearing goes first, but leaves sight at least half.
    stats.sounds_unchecked = static_cast<int>(hearing.gather(members, grid, clock.now, ray_budget / 2, rays));
    sight.gather(members, grid, clock, scheduler, ray_budget - rays.size(), rays);
    stats.looks = static_cast<int>(sight.looks().size());
    stats.looks_waiting = static_cast<int>(sight.waiting());
}

void Perception::State::settle(const Clock& clock) {
    // Room is made here and not in add(), because a host may spawn while it reads the last step's lists. A large
    // population does not have all its contacts change in one step; if it does, the lists grow.
    const std::size_t count = members.size();
    const std::size_t expected = std::min(count * (max_contacts + max_glances), count + 2048);
    for (auto* list :
         {&percepts.suspected, &percepts.seen, &percepts.heard, &percepts.felt, &percepts.lost, &percepts.forgot}) {
        list->clear();
        make_room(*list, expected);
    }
    std::span<const Look> looks = sight.looks();
    std::span<const Stimulus> stimuli = feeling.sorted(members);
    for (std::uint32_t slot = 0; slot < members.size(); ++slot) {
        const bool looked = !looks.empty() && looks.front().observer == slot;
        const auto feels = [&] { return !stimuli.empty() && stimuli.front().observer == members.id(slot); };
        if (!looked && !feels() && !hearing.reaches(slot) && !late.reaches(slot) && members.memories[slot].blank())
            continue;

        const MemoryUpdate::Observer observer{
            .id = members.id(slot), .position = members.bodies[slot].pose.position, .def = members.sensors[slot].def};
        MemoryUpdate update{members.memories[slot], observer, clock, percepts};
        review_contacts(slot, update);
        if (looked) {
            settle_look(looks.front(), members, rays, update);
            looks = looks.subspan(1);
        }
        late.settle(slot, members, update);
        hearing.settle(slot, rays, update);
        for (; feels(); stimuli = stimuli.subspan(1)) feel(slot, stimuli.front(), clock, update);
        update.finish();
    }
    hearing.clear();
    feeling.clear();
}

void Perception::State::feel(std::uint32_t observer, const Stimulus& stimulus, const Clock& clock,
                             MemoryUpdate& update) {
    const Sensor& sensor = members.sensors[observer];
    const std::uint32_t target = members.slots.find(stimulus.target);
    const bool are_enemies = members.factions.attitude(members.bodies[observer].faction,
                                                       members.bodies[target].faction) == Attitude::hostile;
    if (stimulus.sense == Sense::damage && sensor.def.grudge_time > 0 && !are_enemies)
        members.memories[observer].hold_grudge({stimulus.target, clock.now + clock.ticks(sensor.def.grudge_time)});
    if (const Attitude attitude = members.attitude(observer, target); sensor.notices(attitude))
        update.feel(stimulus, attitude);
}

// Removals and changes of attitude take effect at once, without waiting for a look.
void Perception::State::review_contacts(std::uint32_t observer, MemoryUpdate& update) {
    InlineVector<AgentId, max_contacts> gone;
    for (Contact& contact : members.memories[observer].contacts) {
        const std::uint32_t target = members.slots.find(contact.target);
        if (target == SlotMap::none) {
            gone.push_back(contact.target);
        } else {
            contact.attitude = members.attitude(observer, target);
        }
    }
    for (const AgentId target : gone) update.drop(target);
    Memory& memory = members.memories[observer];
    erase_if(memory.suspicions, [&](const Suspicion& one) { return !members.slots.contains(one.target); });
    erase_if(memory.grudges, [&](const Grudge& one) { return !members.slots.contains(one.against); });
    for (Dawning& dawning : memory.dawnings) {
        if (!members.slots.contains(dawning.noise.source)) dawning.noise.source = {};
    }
    if (memory.is_to_be_cleared) update.clear();
}

void Perception::step(const Clock& clock, const Collision& collision, Scheduler* scheduler, int ray_budget) {
    State& state = *state_;
    state.gather(clock, scheduler, static_cast<std::size_t>(std::max(ray_budget, min_ray_budget)));
    state.rays.cast(collision, scheduler);
    for (int point = 1; point < max_sight_points; ++point) {
        state.sight.gather_tries(point, state.members, state.rays);
        state.rays.cast(collision, scheduler);
    }
    state.stats.rays = static_cast<int>(state.rays.size());
    state.settle(clock);
}

void Perception::step_late(const Clock& clock, const Collision& collision, Scheduler* scheduler, int ray_budget) {
    State& state = *state_;
    state.gather(clock, scheduler, static_cast<std::size_t>(std::max(ray_budget, min_ray_budget)));
    state.late.exchange(state.members, state.sight, state.hearing, state.rays, collision);
    state.stats.rays = static_cast<int>(state.rays.size());
    state.settle(clock);
}

} // namespace troupe::sense

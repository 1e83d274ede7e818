#include "event_lists.h"

#include <troupe/core/detail/growth.h>
#include <troupe/core/entities.h>

#include <bit>

namespace troupe {
namespace {

constexpr std::size_t texts_per_agent = 4; // Room that is set aside; a tick with more allocates once.
constexpr std::size_t usual_notices = 16;

} // namespace

EventLists::EventLists(std::pmr::memory_resource* memory)
    : spawns(memory),
      removals(memory),
      arrivals(memory),
      dead_ends(memory),
      stuck(memory),
      blockages(memory),
      link_entries(memory),
      link_exits(memory),
      mesh_exits(memory),
      mesh_returns(memory),
      stragglers(memory),
      teleports(memory),
      revivals(memory),
      wave_starts(memory),
      wave_ends(memory),
      trigger_entries(memory),
      trigger_exits(memory),
      states(memory),
      logs(memory),
      notices(memory),
      announcements(memory),
      faults(memory),
      tasks(memory),
      task_aborts(memory),
      social(memory),
      details(memory),
      troubles(memory),
      shifted_(memory) {}

void EventLists::begin_step(std::size_t agents) {
    const auto empty = [](std::size_t room, auto&... lists) { ((lists.clear(), lists.reserve(room)), ...); };
    empty_sparingly(spawns);
    empty(agents, spawns, arrivals, dead_ends, stuck, blockages, link_entries, link_exits, mesh_exits, mesh_returns);
    empty(agents, removals, stragglers, trigger_entries, trigger_exits, tasks, task_aborts);
    empty(usual_notices, notices, faults, troubles, teleports, wave_starts, wave_ends);
    revivals.begin_step();
    announcements.begin_step();
    announcements.told.reserve(usual_notices);
    social.begin_step();
    details.begin_step();
    combat = {};
    empty(texts_per_agent * agents, states, logs);
}

void EventLists::show_percepts(const sense::Percepts& in_level, Vec3 origin) {
    percepts_ = in_level;
    if (origin == Vec3{}) return;
    const std::size_t total = in_level.suspected.size() + in_level.felt.size() + in_level.seen.size() +
                              in_level.heard.size() + in_level.lost.size() + in_level.forgot.size();
    shifted_.clear();
    shifted_.reserve(std::max(std::bit_ceil(total), 2 * arrivals.capacity()));
    for (auto* list : {&percepts_.suspected, &percepts_.felt, &percepts_.seen, &percepts_.heard, &percepts_.lost,
                       &percepts_.forgot}) {
        for (const sense::Percept& one : *list)
            shifted_.push_back({one.observer, one.target, one.position - origin, one.sense, one.meaning});
        *list = std::span{shifted_}.last(list->size());
    }
}

void EventLists::shift(Vec3 offset) {
    const auto shift_list = [&](auto& list) {
        for (auto& event : list) event.position = event.position + offset;
    };
    for (auto* list : {&spawns, &removals, &arrivals, &dead_ends, &stuck, &blockages, &mesh_exits, &mesh_returns,
                       &stragglers, &revivals.told})
        shift_list(*list);
    const auto shift_both_ends = [&](auto& list) {
        shift_list(list);
        for (auto& event : list) event.end = event.end + offset;
    };
    shift_both_ends(link_entries);
    shift_both_ends(link_exits);
    shift_both_ends(teleports);
}

Events EventLists::view() const {
    return {.spawns = spawns,
            .removals = removals,
            .arrivals = arrivals,
            .dead_ends = dead_ends,
            .stuck = stuck,
            .blockages = blockages,
            .link_entries = link_entries,
            .link_exits = link_exits,
            .mesh_exits = mesh_exits,
            .mesh_returns = mesh_returns,
            .stragglers = stragglers,
            .teleports = teleports,
            .revivals = revivals.told,
            .wave_starts = wave_starts,
            .wave_ends = wave_ends,
            .trigger_entries = trigger_entries,
            .trigger_exits = trigger_exits,
            .suspicions = percepts_.suspected,
            .feelings = percepts_.felt,
            .sightings = percepts_.seen,
            .losses = percepts_.lost,
            .forgettings = percepts_.forgot,
            .hearings = percepts_.heard,
            .states = states,
            .logs = logs,
            .notices = notices,
            .announcements = announcements.told,
            .faults = faults,
            .tasks = tasks,
            .task_aborts = task_aborts,
            .social = social.told,
            .details = details.told,
            .troubles = troubles,
            .combat = combat};
}

} // namespace troupe

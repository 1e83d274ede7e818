// The arrays behind Events, in the host's coordinates.
#pragma once

#include <troupe/world/events.h>

#include <memory_resource>
#include <vector>

namespace troupe {

/// Events that can also come about between two steps, and then belong to the next.
template <class Event>
struct TwoLists {
    explicit TwoLists(std::pmr::memory_resource* memory) : told(memory), late(memory) {}

    void add(const Event& event, bool is_stepping) { (is_stepping ? told : late).push_back(event); }
    void begin_step() {
        told.assign(late.begin(), late.end());
        late.clear();
    }

    std::pmr::vector<Event> told;
    std::pmr::vector<Event> late;
};

struct EventLists {
    explicit EventLists(std::pmr::memory_resource* memory);

    /// Empties the lists, and makes room for a usual tick of this many agents.
    void begin_step(std::size_t agents);
    /// Shows the percepts as measured from an origin. They must last until the next step.
    void show_percepts(const sense::Percepts& in_level, Vec3 origin);
    /// Moves the points of all other events.
    void shift(Vec3 offset);
    Events view() const;

    std::pmr::vector<AgentEvent> spawns;
    std::pmr::vector<AgentEvent> removals;
    std::pmr::vector<AgentEvent> arrivals;
    std::pmr::vector<AgentEvent> dead_ends;
    std::pmr::vector<AgentEvent> stuck;
    std::pmr::vector<AgentEvent> blockages;
    std::pmr::vector<LinkEvent> link_entries;
    std::pmr::vector<LinkEvent> link_exits;
    std::pmr::vector<AgentEvent> mesh_exits;
    std::pmr::vector<AgentEvent> mesh_returns;
    std::pmr::vector<AgentEvent> stragglers;
    std::pmr::vector<TeleportEvent> teleports;
    TwoLists<AgentEvent> revivals;
    std::pmr::vector<WaveEvent> wave_starts;
    std::pmr::vector<WaveEvent> wave_ends;
    std::pmr::vector<TriggerEvent> trigger_entries;
    std::pmr::vector<TriggerEvent> trigger_exits;
    std::pmr::vector<TextEvent> states;
    std::pmr::vector<TextEvent> logs;
    std::pmr::vector<TextEvent> notices;
    TwoLists<Announcement> announcements;
    std::pmr::vector<FaultEvent> faults;
    std::pmr::vector<TaskEvent> tasks;
    std::pmr::vector<TaskEvent> task_aborts;
    TwoLists<SocialEvent> social;
    TwoLists<DetailEvent> details;
    std::pmr::vector<TroubleEvent> troubles;
    combat::Events combat;

private:
    sense::Percepts percepts_;
    std::pmr::vector<sense::Percept> shifted_; // Unused while the origin is the level's.
};

} // namespace troupe

// What happened in a step.
#pragma once

#include <troupe/brain/value.h>
#include <troupe/combat/events.h>
#include <troupe/core/ids.h>
#include <troupe/core/math.h>
#include <troupe/motion/move_status.h>
#include <troupe/sense/events.h>
#include <troupe/society/knowledge.h>
#include <troupe/world/detail.h>

#include <span>
#include <string_view>

namespace troupe {

/// Something that concerns one agent, and where the agent was.
struct AgentEvent {
    AgentId agent{};
    Vec3 position{};
    motion::MoveStatus move_status = motion::MoveStatus::idle; ///< For a dead end, its cause.

    void fields(auto& f) {
        f("agent", agent);
        f("position", position);
        f("move_status", move_status);
    }
};

/// An agent at one end of a link.
struct LinkEvent {
    AgentId agent{};
    Vec3 position{};
    std::string_view link{}; ///< Its name.
    Vec3 end{};              ///< Where the link leads, or has set it down.
};

/// An agent that its behaviour has put elsewhere.
struct TeleportEvent {
    AgentId agent{};
    Vec3 position{}; ///< Where it was.
    Vec3 end{};
};

struct WaveEvent {
    int wave = 0;
    double budget = 0;
    bool has_boss = false;
};

struct TriggerEvent {
    AgentId agent{}; ///< Stale if it has left by being despawned.
    EntityId trigger{};
};

/// A text from an agent's behaviour, or from a flow graph, whose id then stands for the agent's.
struct TextEvent {
    AgentId agent{};
    std::string_view text{};
};

/// A mistake in a behaviour that showed only as it ran. Its node failed.
struct FaultEvent {
    AgentId agent{};
    std::string_view file{};
    int line = 0;
    std::string_view cause{};
};

/// Something that a behaviour asks the host to do, or to stop doing.
struct TaskEvent {
    AgentId agent{};
    std::uint32_t task = 0;     ///< For World::finish_task().
    std::string_view action{};  ///< "animation", "sound", or what a HostAction says. Empty in an abort.
    std::string_view details{}; ///< Such as the animation's name.
};

/// A game's own event, such as "scored".
struct Announcement {
    AgentId agent{};
    std::string type{};
    brain::Value value{};
    std::string label{}; ///< What the value is, such as "winner". May be empty.
};

/// Something of a living world. What `other` and `name` are depends on the type.
struct SocialEvent {
    enum class Type : std::uint8_t {
        claimed,    ///< A smart object, and its behaviour.
        released,   ///< The same.
        committed,  ///< The victim or null, and here and below the deed.
        learnt,     ///< The suspect, or null.
        shouted,    ///< The same.
        reported,   ///< To whom.
        reputation, ///< The community in which the agent's has changed.
    };

    Type type = Type::claimed;
    AgentId agent{};
    EntityId other{};
    std::string_view name{};
    float change = 0;         ///< Of a reputation.
    society::Source source{}; ///< Of what was learnt.
};

constexpr auto enum_names(SocialEvent::Type /*type*/) {
    return std::array<std::string_view, 7>{"claimed", "released", "committed", "learnt",
                                           "shouted", "reported", "reputation"};
}

/// The last step's events, in an order that does not depend on the threads. Valid until the next step or load.
struct Events {
    std::span<const AgentEvent> spawns{};   ///< Agents that took their first step.
    std::span<const AgentEvent> removals{}; ///< Agents that were despawned before this step. Their ids are stale.
    std::span<const AgentEvent> arrivals{}; ///< One for each goal that is reached.
    /// Agents that have stopped short of their goal, as `dead_end`, `out_of_budget` or `not_loaded`.
    std::span<const AgentEvent> dead_ends{};
    /// Agents that have a goal and moved under 0.5 m in 10 s. They keep trying.
    std::span<const AgentEvent> stuck{};
    /// Agents that others have just begun to keep from getting on. They keep trying.
    std::span<const AgentEvent> blockages{};
    std::span<const LinkEvent> link_entries{};
    std::span<const LinkEvent> link_exits{};  ///< One for each entry, a tick or more later.
    std::span<const AgentEvent> mesh_exits{}; ///< Agents that the host has taken off the navmesh.
    std::span<const AgentEvent> mesh_returns{};
    /// Followers for whom their leader has stopped waiting. They catch up on their own.
    std::span<const AgentEvent> stragglers{};
    std::span<const TeleportEvent> teleports{};
    std::span<const AgentEvent> revivals{};
    std::span<const WaveEvent> wave_starts{};
    std::span<const WaveEvent> wave_ends{};
    std::span<const TriggerEvent> trigger_entries{};
    std::span<const TriggerEvent> trigger_exits{};

    std::span<const sense::Percept> suspicions{};  ///< Awareness of a target began to rise.
    std::span<const sense::Percept> feelings{};    ///< Touch, damage, smell or a fellow brought a target to mind.
    std::span<const sense::Percept> sightings{};   ///< A target came into view.
    std::span<const sense::Percept> losses{};      ///< It went out of view.
    std::span<const sense::Percept> forgettings{}; ///< Its memory ran out.
    std::span<const sense::Percept> hearings{};    ///< A noise was heard. `target` made it, and may be null.

    std::span<const TextEvent> states{}; ///< An agent entered a named state, such as "chase".
    std::span<const TextEvent> logs{};
    std::span<const TextEvent> notices{}; ///< What flow graphs want on the screen.
    std::span<const Announcement> announcements{};
    std::span<const FaultEvent> faults{};
    std::span<const TaskEvent> tasks{};
    std::span<const TaskEvent> task_aborts{}; ///< Take these after `tasks`: one step can start a task and abort it.

    std::span<const SocialEvent> social{};
    std::span<const DetailEvent> details{};
    std::span<const TroubleEvent> troubles{}; ///< Each once, as the watchdog comes by.

    combat::Events combat{}; ///< In the level's coordinates. The dead go, or lie down, as the next step begins.
};

} // namespace troupe

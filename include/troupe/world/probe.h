// The inside of a world, for inspectors and recorders.
#pragma once

#include <troupe/brain/trace.h>
#include <troupe/core/collision.h>
#include <troupe/world/world.h>

#include <array>

namespace troupe {

class Writer;

/// The parts of a step, as far as they are timed apart.
enum class Phase : std::uint8_t { commands, sense, think, plan, move, combat, events, level };

constexpr auto enum_names(Phase /*phase*/) {
    return std::array<std::string_view, 8>{"commands", "sense", "think", "plan", "move", "combat", "events", "level"};
}

using PhaseTimes = std::array<float, enum_names(Phase{}).size()>;

/// The parts of an agent's state, in the order in which a step changes them.
enum class Faculty : std::uint8_t { senses, behavior, status, motion, combat };

constexpr auto enum_names(Faculty /*faculty*/) {
    return std::array<std::string_view, 5>{"senses", "behavior", "status", "motion", "combat"};
}

using FacultyHashes = std::array<std::uint64_t, enum_names(Faculty{}).size()>;

/// Stands between a world and its collision, under the same rules for threads.
class CollisionTap {
public:
    virtual ~CollisionTap() = default;
    virtual void cast(const Collision& collision, std::span<const Ray> rays, std::span<RayHit> hits) = 0;
    virtual RayHit sweep(const Collision& collision, const Sweep& sweep) = 0;
};

/// An agent's latest spatial query, which may still be running.
struct QueryView {
    std::uint32_t number = 0; ///< Counts its queries.
    const query::Query* query = nullptr;
    const query::Run* run = nullptr;
};

/// How an agent is getting on.
struct Steering {
    float radius = 0;
    float height = 0;
    float stature = 1;
    Vec3 way{}; ///< A unit vector towards its next waypoint; zero with none.
    bool is_queueing = false;
    bool is_stuck = false;
    bool is_host_driven = false;
};

/// Nothing here changes how a world runs. What is asked for lasts for one step, so a world that nobody looks at any
/// more pays nothing. Points are the level's, and views are valid until the world next changes.
class Probe {
public:
    explicit Probe(World& world) : world_(&world) {}

    /// Has the next step trace an agent or a flow graph, and everyone who takes their first step in it.
    void trace_next_step(EntityId entity);
    /// Has the next step time its phases on the host's clock.
    void time_next_step(double (*seconds_now)());
    /// From now until the next step has ended.
    void tap_collision(std::shared_ptr<CollisionTap> tap);

    /// Of the last step; empty unless that traced the entity, and after a load or a reload.
    std::span<const brain::TraceEntry> trace(EntityId entity) const;
    /// Seconds of the last step; zeros unless it was timed.
    PhaseTimes phase_times() const;

    /// Of an agent or a flow graph; empty if it has none.
    brain::Tree behavior(EntityId entity) const;
    bool is_running(EntityId entity, std::uint32_t node) const;
    /// The states of its running nodes, such as a plan or the scores of options.
    Description running_states(EntityId entity) const;

    // These are empty for a stale id.
    Steering steering(AgentId agent) const;
    /// The places that it still has to pass.
    std::vector<Vec3> path(AgentId agent) const;
    /// None before its first, and after a load.
    std::optional<QueryView> last_query(AgentId agent) const;
    FacultyHashes hashes(AgentId agent, Writer& scratch) const;
    /// Its routine and its claims.
    const society::Resident* resident(AgentId agent) const;

    /// What the world was created with.
    const WorldDef& def() const;
    /// In the order of World::agents(), and far cheaper than World::agent() for each.
    void for_each_agent(FunctionRef<void(AgentId, Vec3 position, Detail)> visit) const;
    /// World::hash(), with memory that the caller keeps from one tick to the next.
    std::uint64_t hash(Writer& scratch) const;
    /// Those that are solid now.
    void for_each_occluder(FunctionRef<void(const OccluderDef&)> visit) const;
    bool has_template(std::string_view name) const;
    /// The tick at which a dead fighter returns.
    std::optional<Tick> respawn_tick(std::string_view name) const;

private:
    World* world_;
};

} // namespace troupe

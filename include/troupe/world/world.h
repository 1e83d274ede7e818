// A world of agents that sense, think and move in fixed ticks.
#pragma once

#include <troupe/brain/tree.h>
#include <troupe/brain/value.h>
#include <troupe/core/bytes.h>
#include <troupe/core/describe.h>
#include <troupe/core/ids.h>
#include <troupe/core/result.h>
#include <troupe/motion/move_status.h>
#include <troupe/nav/navmesh.h>
#include <troupe/sense/factions.h>
#include <troupe/sense/senses_def.h>
#include <troupe/world/events.h>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

class Collision;
class Scheduler;

/// The host's objects are borrowed, and must outlive the world.
struct WorldDef {
    NavMesh navmesh{};
    std::uint64_t seed = 1;
    int tick_rate = 30;
    int searches_per_tick = 64;
    int rays_per_tick = 2048;

    Scheduler* scheduler = nullptr;       ///< Null: everything runs on the thread that calls step().
    const Collision* collision = nullptr; ///< Null: sight and sound follow straight walks on the navmesh.
    /// Where the agents' state lives. Null: the default resource. With a scheduler it must be thread-safe.
    std::pmr::memory_resource* memory = nullptr;

    void fields(auto& f) {
        f("seed", seed);
        f("tick_rate", tick_rate, Range{1, 1000}, Help{"Steps a simulated second"});
        f("searches_per_tick", searches_per_tick, Range{1, 100'000}, Help{"Path searches a step; the rest wait"});
        f("rays_per_tick", rays_per_tick, Range{1, 1'000'000},
          Help{"Rays for sight and hearing a step; the rest wait"});
    }
};

struct AgentDef {
    std::string name{}; ///< Unique. It picks the agent's random stream. Empty: one is made up.
    Vec3 position{};    ///< Snaps to the navmesh.
    Vec3 facing{0, 0, 1};
    float max_speed = 1.4f;
    float radius = 0.3f;
    float height = 1.8f;
    std::string faction{}; ///< Empty: none, which is neutral to all.
    sense::SensesDef senses{};
    brain::Tree behavior{};    ///< Empty: the agent does only what the host tells it.
    std::vector<Vec3> route{}; ///< The waypoints that the FollowRoute node walks.

    void fields(auto& f) {
        f("position", position);
        f("facing", facing);
        f("max_speed", max_speed, Range{0.0f, 100.0f}, Help{"Metres a second"});
        f("radius", radius, Range{0.01f, 50.0f}, Help{"Metres"});
        f("height", height, Range{0.05f, 100.0f}, Help{"Metres"});
        f("senses", senses);
        f("route", route);
    }
};

/// An agent as it stands after the last step. Its texts are valid until the world next changes.
struct AgentView {
    std::string_view name{};
    Vec3 position{};
    Vec3 velocity{};
    Vec3 facing{}; ///< A horizontal unit vector.
    motion::MoveStatus move_status = motion::MoveStatus::idle;
    std::string_view faction{};
    std::string_view state{}; ///< The last that its behaviour named; empty before that.
};

/// Use a world from one thread at a time, and never from inside its step: nodes have their own context.
/// Two worlds share nothing but immutable assets.
class World {
public:
    static Result<World> create(const WorldDef& def);
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    /// Advances one tick.
    void step();
    Events events() const;
    /// Steps taken.
    Tick tick() const;
    /// Simulated seconds.
    double time() const;
    int tick_rate() const;
    const NavMesh& navmesh() const;

    Result<AgentId> spawn(const AgentDef& def);
    /// Halts its behaviour and removes it. Others forget it at the next step.
    Result<void> despawn(AgentId agent);
    /// Every agent. Valid until the next spawn, despawn or load.
    std::span<const AgentId> agents() const;
    /// Null if no agent has that name.
    AgentId find(std::string_view name) const;
    /// Empty for a stale id. Valid until the agent is despawned, or a save is loaded.
    std::string_view name(AgentId agent) const;
    /// None for a stale id.
    std::optional<AgentView> agent(AgentId agent) const;

    /// Sends an agent walking at its top speed. It ends in one event: an arrival or a dead end. False, and nothing
    /// changes, for a stale id or a goal that is not finite.
    bool move_to(AgentId agent, Vec3 goal);
    /// False for a stale id.
    bool stop(AgentId agent);
    /// A noise that the next step hears up to `range` metres away. `source` may be null.
    Result<void> make_noise(Vec3 position, float range, AgentId source = {});
    /// How members of one faction regard those of another, from now on. Unless set, different factions are hostile.
    Result<void> set_attitude(std::string_view faction, std::string_view towards, sense::Attitude attitude);

    /// Writes a key of an agent's blackboard; its observers react in the next step.
    Result<void> set_key(AgentId agent, std::string_view key, const brain::Value& value);
    Result<brain::Value> key(AgentId agent, std::string_view key) const;

    /// All of an agent's state, for an inspector.
    Result<Description> describe(AgentId agent) const;
    /// Of everything that save() holds.
    std::uint64_t hash() const;
    /// The bytes of a save file. Assets (the navmesh and behaviours) are only named in it.
    Bytes save() const;
    /// Replaces all state, seed and tick rate included, with a save's; or fails and changes nothing. The world needs
    /// the same navmesh and must know the same behaviours, from an earlier spawn() or add_behavior().
    /// Ids are those of the saved world: drop any that were handed out since, for they can be handed out again.
    Result<void> load(ByteView file);
    /// Makes a behaviour known to load() without spawning an agent.
    void add_behavior(const brain::Tree& behavior);
    /// Checks that a save file is whole, without loading it.
    static Result<void> check_save(ByteView file);
    /// Whether a file begins like a save. It may still be damaged.
    static bool recognizes_save(ByteView file);

private:
    struct State;
    explicit World(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace troupe

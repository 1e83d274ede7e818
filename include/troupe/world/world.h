// A world of agents that sense, think and move in fixed ticks.
#pragma once

#include <troupe/combat/combat.h>
#include <troupe/core/bytes.h>
#include <troupe/core/describe.h>
#include <troupe/core/ids.h>
#include <troupe/core/result.h>
#include <troupe/motion/formation_def.h>
#include <troupe/motion/orders.h>
#include <troupe/nav/edit.h>
#include <troupe/query/query.h>
#include <troupe/sense/factions.h>
#include <troupe/sense/perception.h>
#include <troupe/society/squads.h>
#include <troupe/world/agent.h>
#include <troupe/world/events.h>
#include <troupe/world/level_logic.h>
#include <troupe/world/world_def.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// Use a world from one thread at a time. The nodes of trees have their own context: inside a node, or a collision's
/// call, whatever would change the world fails or does nothing. Only the nodes of flow graphs may use it, for all but
/// stepping, saving, hashing, loading and reloading.
/// A function returns a bool where a no is part of play, as when a target has just died; otherwise a Result.
/// Points are measured from origin(), unless a function says that they are the level's.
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
    /// Of the last step.
    motion::SearchStats search_stats() const;

    // Ground and air: docs/world.md.

    /// The version that the agents now walk, in the level's coordinates. Valid until the next step or load.
    const NavMesh& navmesh() const;
    /// The same as a walker's profile and stance see it.
    const NavMesh& navmesh_of(AgentId walker) const;
    /// In the level's coordinates; empty if it was given none. Edits of the navmesh do not change it.
    const FlightVolume& flight_volume() const;
    /// Works the edit out at once, on the scheduler, after any others since the last step. The agents meet the result
    /// at the start of the next. An edit that fails changes nothing. One large edit is cheaper than many small ones.
    Result<void> edit_navmesh(const NavMeshEdit& edit);
    /// Edits of one change each. An obstacle that is put in replaces any of its name, which is how one moves.
    Result<void> put_obstacle(const ObstacleDef& obstacle);
    Result<void> remove_obstacle(std::string_view name);
    Result<void> set_link_open(std::string_view name, bool open);
    /// For a host that edits on a thread of its own: from the next step on, this version replaces the current one and
    /// any edits that wait. Fails for a mesh that is laid out differently, or lacks one of the areas or profiles.
    Result<void> set_navmesh(const NavMesh& version);

    /// The point of the level that the host calls zero. It belongs to the host, so it is neither saved nor hashed.
    Vec3 origin() const;
    /// Changes how points are passed and told, in the last step's events too except for combat's, and nothing in the
    /// simulation. False, and nothing changes, for a point that is not finite.
    bool set_origin(Vec3 level_point);

    // Agents.

    Result<AgentId> spawn(const AgentDef& def);
    /// Replaces any of its name. Like behaviours, templates are not saved, and last through a load.
    Result<void> add_template(const AgentTemplate& pattern);
    /// Its name, unless given, is the template's with a free number, such as `wolf-3`.
    Result<AgentId> spawn_from(std::string_view template_name, std::optional<Vec3> position = {},
                               std::string_view name = {});
    /// Halts its behaviour and removes it; from a flow graph, as the next step begins. Others forget it in that step.
    Result<void> despawn(AgentId agent);
    /// Every agent. Valid until the next spawn, despawn or load.
    std::span<const AgentId> agents() const;
    /// Null if no agent has that name.
    AgentId find(std::string_view name) const;
    /// Of any entity; empty for a stale id. Valid until that is removed, or a save is loaded.
    std::string_view name(AgentId agent) const;
    /// None for a stale id.
    std::optional<AgentView> agent(AgentId agent) const;

    // Moving them: docs/movement.md.

    /// Sends an agent off at its top speed. It ends in one event: an arrival or a dead end. False, and nothing
    /// changes, for a stale id or a goal that is not finite.
    bool move_to(AgentId agent, Vec3 goal);
    /// Like move_to(), with a speed or a gait, a tolerance, and a direction to face at the goal.
    bool give_order(AgentId agent, const motion::MoveOrder& order);
    /// False for a stale id.
    bool stop(AgentId agent);
    /// From the next step on or, under a low ceiling, once there is room to stand.
    Result<void> set_stance(AgentId agent, motion::Stance stance);
    /// Keeps the agent facing another, or a point, wherever it walks and across orders. An empty focus ends that.
    Result<void> set_focus(AgentId agent, const motion::Focus& focus);

    /// Gives any walker a formation, or changes the one that it has. When a leader is despawned, the follower in the
    /// first place takes over its formation and its order.
    Result<void> lead_formation(AgentId leader, const motion::FormationDef& def = {});
    /// Until the follower leaves, is stopped or is given another order. A leader with no formation gets the default.
    Result<void> join_formation(AgentId follower, AgentId leader);
    /// The follower stops.
    Result<void> leave_formation(AgentId follower);
    /// All of its followers stop.
    Result<void> disband_formation(AgentId leader);

    /// Where the host has put an agent that it drives, or animates over a link. With no facing, the world's holds.
    Result<void> report(AgentId agent, Vec3 position, Vec3 facing = {});
    /// Puts any agent on the ground, or in the air, near a point, at once. It keeps its order, and leaves any link.
    Result<void> teleport(AgentId agent, Vec3 position, Vec3 facing = {});
    /// Ends a crossing: the next step sets the agent down at the far end.
    Result<void> finish_link(AgentId agent);
    /// Ends a crossing and the order: the next step sets the agent down where it entered.
    Result<void> abort_link(AgentId agent);

    /// From the next step on, the agent pays this profile's costs and keeps out of the areas that it closes.
    Result<void> set_profile(AgentId agent, std::string_view profile);

    // Senses: docs/senses.md.

    /// A noise that the next step hears up to `range` metres away. `source` may be null.
    Result<void> make_noise(Vec3 position, float range, AgentId source = {});
    /// How members of one faction regard those of another, from now on. Unless set, different factions are hostile.
    Result<void> set_attitude(std::string_view faction, std::string_view towards, sense::Attitude attitude);

    /// Makes another its enemy for a while, whatever their factions.
    Result<void> hold_grudge(AgentId agent, AgentId against, float seconds);
    /// From 0 to 1, on all who have no light of their own.
    Result<void> set_ambient_light(float light);
    /// From 0 to 1; with none, the ambient.
    Result<void> set_light(AgentId agent, std::optional<float> light);
    /// From the next step on. One that is put in replaces any of its name.
    Result<void> put_occluder(const OccluderDef& def);
    Result<void> remove_occluder(std::string_view name);
    /// With `late_rays`, those of sight and hearing that the next step needs answered. Valid until the next step, load
    /// or call of this.
    std::span<const Ray> open_rays();
    /// One for each of open_rays(), in their order. Answers are not saved, and without them the next step asks the
    /// collision, as shots and queries always do.
    Result<void> answer_rays(std::span<const RayHit> hits);

    /// These three, and run_query(), are in the level's coordinates. They are valid until the next load.
    const sense::Perception& perception() const;
    const combat::Combat& combat() const;
    /// The collision and the occluders. Ask again after any change to those, or to the origin.
    const Collision& solids();
    /// Runs a query to its end as an agent would, and changes nothing. Keys are those of its main tree.
    Result<query::Run> run_query(AgentId agent, const query::Query& query, std::uint64_t seed = 1,
                                 bool is_thorough = false);

    // Fights, squads and waves: docs/combat.md.

    Result<void> fight(AgentId agent, const CombatOrder& order);
    /// Dealt in the next step. A negative amount heals at once. False unless it is a living fighter.
    bool hurt(AgentId agent, float damage, AgentId by = {});
    /// Takes hold in the next step. False unless it is a living fighter, and the dose is valid.
    bool afflict(AgentId agent, const combat::Dose& dose, AgentId by = {});
    /// False unless it is a corpse.
    bool revive(AgentId agent, float health_share = 1);
    /// False if that does no good.
    bool give_weapon(AgentId agent, std::string_view weapon);
    Result<EntityId> add_pickup(const combat::PickupDef& def);
    /// Adds a game's own event to this step's or, between two, to the next's.
    void announce(AgentId agent, std::string_view type, const brain::Value& value = {}, std::string_view label = {});

    /// It leaves any other. With no name, that is all.
    Result<void> join_squad(AgentId agent, std::string_view squad, bool leads = false);
    const society::Squads& squads() const;
    /// None in a world with no plan of waves.
    std::optional<WaveStatus> waves() const;
    /// Empty unless it rose in a wave.
    std::vector<Trait> traits(AgentId agent) const;

    // A level's logic: docs/flow.md. All of these are entities as agents are, and no two entities have one name.

    Result<EntityId> add_trigger(const TriggerDef& def);
    Result<EntityId> add_prop(const PropDef& def);
    /// It runs at the end of each step, after those that were added before it. set_key(), key() and send_message() take
    /// its id too.
    Result<EntityId> add_flow(std::string_view name, const brain::Tree& graph);
    Result<void> remove(EntityId entity);
    /// Null if nothing has that name.
    EntityId find_entity(std::string_view name) const;
    /// Where an agent, a prop, a trigger or else a marker of that name is.
    std::optional<Vec3> position_of(std::string_view name) const;
    /// Each is valid until one of its kind is added or removed, or a save is loaded.
    std::span<const EntityId> triggers() const;
    std::span<const EntityId> props() const;
    std::span<const EntityId> flows() const;
    /// None for a stale id.
    std::optional<TriggerDef> trigger(EntityId trigger) const;
    /// As of the last step, and valid until the next.
    std::span<const AgentId> occupants(EntityId trigger) const;
    /// None for a stale id.
    std::optional<PropView> prop(EntityId prop) const;
    /// The offset is to the right of, above and ahead of the carrier's feet. One that is despawned drops its props.
    Result<void> attach(EntityId prop, AgentId carrier, Vec3 offset = {});
    /// Takes it from any carrier.
    Result<void> put_prop(EntityId prop, Vec3 position);

    // A living world: docs/living-world.md.

    /// For what the functions below do not tell. Its points are the level's, and it is valid until the next load.
    const society::Society& society() const;
    /// Since the midnight that began the first day.
    double hours() const;
    /// From now on; nobody has lived the hours between. It can also change how long a day lasts.
    Result<void> set_calendar(double hours, std::optional<float> day_seconds = {});
    /// Lives through some simulated seconds with all who can be dormant. Only the last tick's events are kept.
    void skip(float seconds);
    /// Empty: none.
    Result<void> set_routine(AgentId agent, std::string_view routine);
    /// What its routine has it do now, or null.
    const society::Appointment* appointment(AgentId agent) const;

    /// Between any two entities, until either goes. It adds one, or changes its value.
    Result<void> relate(EntityId from, std::string_view name, EntityId to, float value = 0);
    /// A null `to` stands for all. False if there was none.
    bool unrelate(EntityId from, std::string_view name, EntityId to = {});
    /// One that such a relation leads to, or null.
    EntityId related(EntityId from, std::string_view name) const;

    /// remove() takes it away, and its users then clean up. A door stands in the middle of its link.
    Result<EntityId> add_object(const society::ObjectDef& def);
    std::span<const EntityId> objects() const;
    /// The outermost first.
    std::vector<ClaimView> claims(AgentId agent) const;

    /// At the victim's place, or else the doer's, for others to see and hear.
    Result<void> commit(std::string_view deed, AgentId doer, AgentId victim = {});
    float reputation(EntityId community, AgentId agent) const;

    /// A place around which detail is highest, as it is around an observer. It replaces any of its name.
    Result<void> put_viewpoint(std::string_view name, Vec3 position);
    Result<void> remove_viewpoint(std::string_view name);
    /// Brings it to full detail at once, with those who switch together with it, for at least so long.
    Result<void> lock_detail(AgentId agent, float seconds);
    DetailCounts detail_counts() const;
    /// At any level of detail, within a horizontal distance, by their ids.
    std::vector<AgentId> agents_near(Vec3 centre, float radius) const;
    /// All that is wrong now. It visits every agent.
    std::vector<TroubleEvent> troubles() const;

    // Behaviours: docs/behavior.md.

    /// Writes a key of an agent's blackboard; its observers react in the next step. Points in keys are the level's.
    Result<void> set_key(AgentId agent, std::string_view key, const brain::Value& value);
    Result<brain::Value> key(AgentId agent, std::string_view key) const;

    /// Its `On`s run at once, and its other nodes hear it in the next step. False if its behaviour does not listen for
    /// the topic, or the id is stale.
    bool send_message(AgentId agent, std::string_view topic, const brain::Value& value = {}, EntityId sender = {});
    /// To every flow graph. False if none listens for the topic.
    bool send_to_level(std::string_view topic, const brain::Value& value = {}, EntityId sender = {});
    /// Holds its behaviour as it is, for a dialogue or a cut scene. It stops walking, and takes the host's orders.
    Result<void> pause(AgentId agent);
    /// In the next step its running nodes take up what they need again, such as their path.
    Result<void> resume(AgentId agent);
    /// Reports the end of one of Events::tasks. False if it has ended or been aborted.
    bool finish_task(AgentId agent, std::uint32_t task, bool succeeded = true);
    /// Gives the agents, templates or flow graphs that have `old` an edited one. Keys keep their values and untouched
    /// branches go on. Returns the branches that were halted to start again.
    std::vector<brain::Restart> replace_behavior(const brain::Tree& old, const brain::Tree& edited);
    /// Replaces those that were compiled from the same file or, if from none, have the same ID.
    std::vector<brain::Restart> reload_behavior(const brain::Tree& edited);

    // State: docs/formats.md.

    /// All of an entity's state, for an inspector, in the level's coordinates.
    Result<Description> describe(EntityId entity) const;
    /// Of everything that save() holds.
    std::uint64_t hash() const;
    /// The bytes of a save file. Assets (navmesh, flight volume, behaviours) are only named in it, beside the edits.
    /// The notes are the host's own, such as the settings with which it made the world.
    Bytes save(std::span<const std::string> notes = {}) const;
    /// Replaces all state, seed and tick rate included, with a save's; or fails and changes nothing. The world needs
    /// to have been created with the same flight volume, and must know the same behaviours, from an earlier spawn() or
    /// add_behavior(). On a navmesh that was baked anew, walkers go to the nearest ground and search again.
    /// One that has been edited since is taken up as by reload_behavior(), and `restarts` gets what starts again.
    /// Ids are those of the saved world: drop any that were handed out since, for they can be handed out again.
    Result<void> load(ByteView file, std::vector<brain::Restart>* restarts = nullptr);
    /// Makes a behaviour known to load() without spawning an agent.
    void add_behavior(const brain::Tree& behavior);
    /// Checks that a save file is whole, without loading it.
    static Result<void> check_save(ByteView file);
    /// Empty if it has none, or is damaged.
    static std::vector<std::string> notes_in_save(ByteView file);
    /// Whether a file begins like a save. It may still be damaged.
    static bool recognizes_save(ByteView file);

private:
    friend class Probe;
    struct State;
    explicit World(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace troupe

// Everything behind a World.
#pragma once

#include "event_lists.h"
#include "horde.h"
#include "level_state.h"
#include "navmesh_collision.h"
#include "rebaking.h"
#include "signals.h"
#include "solids.h"
#include "standing.h"
#include "tracing.h"

#include <troupe/brain/brains.h>
#include <troupe/core/detail/outbox.h>
#include <troupe/core/entities.h>
#include <troupe/core/random.h>
#include <troupe/nodes/actor.h>
#include <troupe/world/world.h>

namespace troupe {

inline Error stale_id() { return Error{"there is no such agent: the id is null, or the agent was despawned"}; }

inline Error locked() {
    return Error{"the world cannot be changed from inside a node or a callback; only the nodes of flow graphs may"};
}

/// Gives a flag a value until the end of a scope.
class ScopedFlag {
public:
    ScopedFlag(bool& flag, bool value) : flag_(flag), before_(std::exchange(flag, value)) {}
    ScopedFlag(const ScopedFlag&) = delete;
    ScopedFlag& operator=(const ScopedFlag&) = delete;
    ~ScopedFlag() { flag_ = before_; }

private:
    bool& flag_;
    bool before_;
};

/// How a fighter comes back.
struct Rebirth {
    std::string template_name{};
    Vec3 position{};
    float seconds = 0;

    void fields(auto& f) {
        f("template", template_name);
        f("position", position);
        f("seconds", seconds);
    }
};

struct Respawn {
    Tick due = 0;
    std::string name{};
    Rebirth rebirth{};

    void fields(auto& f) {
        f("due", due);
        f("name", name);
        rebirth.fields(f);
    }
};

/// Of a fighter that leaves a corpse.
struct Remains {
    float seconds = 0;
    std::optional<Tick> until{}; ///< None while it lives.

    void fields(auto& f) {
        f("seconds", seconds, Range{0.0f, 1e9f});
        f("until", until);
    }
};

/// An agent for whom a door's tree runs.
struct Crosser {
    AgentId agent{};
    std::uint8_t lane = 0;

    bool operator==(const Crosser&) const = default;
    void fields(auto& f) {
        f("agent", agent);
        f("lane", lane);
    }
};

struct Route {
    explicit Route(std::pmr::memory_resource* memory) : waypoints(memory) {}

    std::pmr::vector<Vec3> waypoints;

    void fields(auto& f) { f("waypoints", waypoints); }
};

/// What an agent has beside its faculties.
struct Role {
    /// Its small lists go in the pool.
    Role(std::pmr::memory_resource* memory, BlockPool& pool)
        : resident(&pool), state(&pool), route(memory), tasks(&pool), asking(memory) {}

    /// For one in full detail, whose ticks should not allocate.
    void make_room() {
        constexpr std::size_t longest_usual_name = 31;
        state.reserve(longest_usual_name);
    }

    /// Whoever was running a query begins it again.
    void drop_query() {
        if (nodes::Asking* const query = asking.get()) query->is_taken = false;
    }

    nodes::Actor actor(const nodes::Actor::Stage& stage, AgentId id) {
        const Route* const own = route.get();
        return {stage, id,     own != nullptr ? std::span{own->waypoints} : std::span<const Vec3>{},
                tasks, asking, resident};
    }

    Random random;
    Standing standing;
    society::Resident resident;
    std::pmr::string state;
    Lazy<Route> route;
    nodes::Tasks tasks;
    Signalled signalled;
    nodes::LazyAsking asking; ///< Saved apart, for it is too much to describe whole.

    void fields(auto& f) {
        f("state", state);
        f("route", route);
        f("random", random);
        f("tasks", tasks);
        f("signalled", signalled);
        f("standing", standing);
        f("resident", resident);
    }
};

struct World::State {
    class Scenery final : public nodes::Things {
    public:
        explicit Scenery(const State& world) : state(world) {}

        EntityId find(std::string_view name) const override;
        void for_each_agent(Vec3 centre, FunctionRef<void(AgentId)> visit) const override;
        void for_each_object(AgentId agent, std::string_view tag,
                             FunctionRef<void(const query::Point&)> visit) const override;
        bool has_tag(const query::Point& point, std::string_view tag) const override;

        const State& state;
    };

    class Review;
    class Recruiter;

    explicit State(WorldDef world_def);

    // The phases of a step, in their order.
    void land_edits();
    void take_commands(World& world);
    void choose_detail();
    void sense();
    void gather_hearsay();
    void think();
    void settle_acts();
    void plan();
    void move();
    void resolve_combat();
    void publish_events();
    void run_level_logic(World& world);
    void keep_watch();
    void shift_events();

    Role& role_of(AgentId agent) { return roles[agents.find(agent)]; }
    /// Calls `use` with whichever holds the formations at the agent's level of detail.
    auto with_formations(AgentId agent, const auto& use) {
        return movers.travels(agent) ? use(movers.travellers()) : use(formations);
    }
    Result<void> join_formation(AgentId follower, AgentId leader);

    // Levels of detail, and the scheduler.
    /// For one that has been spawned or loaded.
    void attend_to(AgentId agent);
    void lock_detail(AgentId agent, float seconds);
    /// Takes its body and senses from full detail to below, or back. False if it has no ground.
    bool transfer(AgentId agent);
    void stir_listeners(const sense::Noise& noise);
    bool is_heard_by_any(const sense::Noise& noise) const;
    void for_each_agent_near(Vec3 centre, float radius, FunctionRef<void(AgentId, Vec3)> visit) const;
    void choose_thinkers();
    /// Has one that is below full detail think as soon as it can. Does nothing to any other entity.
    void wake(EntityId agent);
    std::uint8_t troubles_of(AgentId agent) const;

    // Fights, deaths, squads and waves.
    void make_moves();
    void keep_paces();
    void set_pace(AgentId agent, float pace);
    void note_death(const combat::Hit& death);
    /// It goes as the next step begins, and respawns if it does that.
    void bury(AgentId agent);
    void tend_corpses();
    bool lies_dead(AgentId agent) const;
    bool revive(AgentId agent, float health, AgentId by);
    void respawn(World& world);
    void settle_squad(const nodes::Act& act);
    void direct_waves(World& world);
    void save_fights(Writer& writer) const;
    void load_fights(Reader& reader);

    // Smart objects.
    void settle_claim(const nodes::Act& act);
    void tell_of(SocialEvent::Type type, AgentId agent, const society::Claim& claim);
    void release(AgentId agent, std::size_t lane);
    void release_all(AgentId agent, bool spares_the_paused = false);
    void remove_object(EntityId id);
    void meet_doors();
    void work_doors();
    void hang_doors();

    // Deeds, and word of them.
    void commit(const society::DeedDef& deed, AgentId doer, AgentId victim);
    void note_harm(const combat::Hit& hit, society::Occasion occasion);
    void inform(AgentId agent, const society::Information& word);
    void look_into(const society::Incident& incident, AgentId witness);
    void settle_hearsay(const nodes::Act& act);

    // The rest of a living world.
    void follow_the_sun();
    /// At the end of a skip, for one whose tasks the host performs.
    void hand_tasks_back(AgentId agent);
    void note_rider(EntityId rider);
    void carry_riders();
    Result<void> check_routine(std::string_view name) const;
    Result<void> relate(EntityId from, std::string_view name, EntityId to, float value);
    /// Removes all of an entity's relations.
    void sever(EntityId entity);
    void describe_life(AgentId agent, Describer& describer) const;
    void save_life(Writer& writer) const;
    void load_life(Reader& reader, std::vector<brain::Restart>& restarts);
    /// Once all has been loaded, and every agent has a body.
    void take_up_life(Reader& reader);

    /// An error for a stale id, or a flyer, which has no `what`.
    Result<void> expect_walker(AgentId agent, std::string_view what) const;
    /// Makes the entity and its body, or neither.
    Result<AgentId> embody(const AgentDef& agent);
    Result<AgentId> spawn_like(World& world, const AgentTemplate& pattern, std::optional<Vec3> position,
                               std::string_view name);
    void dismiss(AgentId agent);
    void teleport(const nodes::Act& act);
    /// Brings both to full detail, where alone it can be held.
    bool hold_grudge(AgentId agent, AgentId against, Tick until);
    void find_solids();
    void perceive_late();
    /// Makes barriers of the sectors whose links are closed.
    void shut_sectors();
    void show_poses();
    void show_pose(AgentId agent);
    void settle(const nodes::Act& act);
    void settle_formation(const nodes::Act& act);
    /// Makes an event of an act, in the next step if this is between two.
    void announce(const nodes::Act& act);
    bool post(AgentId recipient, const brain::Message& message);
    bool post_to_level(const brain::Message& message);
    void broadcast(const nodes::Act& act);
    /// Outside the think phase: lets an agent's behaviour or a flow graph run, and settles its acts. Follow it with
    /// switch_links().
    void lend(AgentId agent, FunctionRef<void(const brain::Environment&)> use);
    /// Its nodes can reach the world if one is given.
    void lend_flow(EntityId flow, World* world, FunctionRef<void(const brain::Environment&)> use);
    /// Of the agents, or of the flow graphs if it is one.
    brain::Brains& brains_of(EntityId id) { return level.flows.slots().contains(id) ? level.flows : brains; }
    /// Null between steps, and for those whom no probe has asked for.
    brain::Trace* trace_of(EntityId id) { return is_stepping ? tracing.find(id) : nullptr; }
    brain::Environment environment(AgentId agent, Role& role, nodes::Actor& actor);
    /// After a load that found behaviours edited.
    void recover(std::span<const brain::Restart> restarts);
    /// Makes one edit of the links that agents have opened and closed.
    void switch_links();
    /// The version on which the next edit is made.
    const NavMesh& latest_mesh() const { return next_mesh ? *next_mesh : movers.crowd().mesh(); }
    nodes::Actor::Stage stage(std::pmr::vector<nodes::Act>& list, int worker = 0) {
        return {movers,
                formations,
                perception,
                turns,
                squads,
                fights,
                society,
                solids,
                scenery,
                finders[worker],
                def.query_work_per_agent,
                list};
    }

    /// All that is hashed. Versions of the mesh are only named.
    void save(Writer& writer) const;
    /// Fills a new state whose `def` and `behaviors` are in place.
    std::vector<brain::Restart> load(Reader& reader);
    void load_meshes(Reader& reader);
    // For a navmesh that was baked anew.
    Luggage pack() const;
    void fit_meshes(Reader& reader, const Luggage& luggage, std::vector<brain::Restart>& restarts);
    void unpack(Reader& reader, Luggage& luggage, std::vector<brain::Restart>& restarts);

    WorldDef def; ///< `memory` is never null here, and `navmesh` stays the version that it was created with.
    Vec3 origin;
    std::optional<NavMesh> next_mesh; ///< What the edits since the last step have made.
    NavMeshCollision navmesh_collision;
    std::pmr::vector<brain::Tree> behaviors;
    std::pmr::map<std::string, AgentTemplate, std::less<>> templates;

    Clock clock;
    Entities entities;
    SlotMap agents;
    BlockPool belongings;
    std::pmr::vector<Role> roles;
    std::pmr::vector<AgentId> newcomers; ///< Spawned since the last step.
    std::pmr::vector<AgentId> doomed;    ///< Despawned by a flow graph in the last step, whose events still name them.
    std::pmr::vector<AgentEvent> departed; ///< Despawned since the last step.
    motion::Movers movers;
    motion::Formations formations;
    sense::Perception perception;
    brain::Brains brains;
    nodes::Turns turns;
    combat::Combat fights;
    SlotMap reborn; ///< The living who will respawn.
    std::pmr::vector<Rebirth> rebirths;
    std::pmr::vector<Respawn> respawns;
    SlotMap lingerers; ///< Those who leave a corpse, or are one.
    std::pmr::vector<Remains> remains;
    SlotMap paced; ///< Those whose top speed an effect or a move has changed.
    std::pmr::vector<float> own_speeds;
    society::Squads squads;
    Horde horde;
    society::Society society;
    std::pmr::vector<Crosser> crossers;
    std::pmr::vector<AgentId> riders; ///< In order; and some who have dismounted in this step.
    Attention attention;
    Solids solids;
    std::pmr::vector<Ray> open_rays{def.memory};  ///< As the host last got them.
    std::pmr::vector<RayHit> answers{def.memory}; ///< To those; empty until it gives them.
    Scenery scenery{*this};
    LevelLogic level;

    // Scratch and results of the last step.
    bool is_stepping = false;
    bool is_locked = false;      ///< The host's code may be running inside a call, and must not change the world.
    bool are_doors_hung = false; ///< In the solids.
    std::optional<std::uint64_t>
        sectors_mesh;                  ///< The fingerprint of the version whose links the sectors' doors follow.
    std::vector<PathFinder> finders;   ///< For the queries of each worker.
    std::pmr::vector<AgentId> hearers; ///< Of a broadcast.
    Outbox<nodes::Act> acts;
    std::pmr::vector<nodes::Act> asides;    ///< Acts from outside the think phase.
    std::pmr::vector<nodes::Act> late_news; ///< Events from between two steps.
    std::pmr::vector<brain::Tree> retired;  ///< Replaced behaviours, whose texts events may still hold.
    std::vector<LinkSwitch> switches;
    EventLists events;
    Tracing tracing;
};

} // namespace troupe

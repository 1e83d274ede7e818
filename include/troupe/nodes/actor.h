// An agent as its own tree sees it: how standard and custom nodes reach the faculties.
#pragma once

#include <troupe/brain/context.h>
#include <troupe/combat/combat.h>
#include <troupe/motion/detail/movers.h>
#include <troupe/motion/formations.h>
#include <troupe/nodes/detail/act.h>
#include <troupe/nodes/detail/outlook.h>
#include <troupe/nodes/detail/tasks.h>
#include <troupe/nodes/detail/turns.h>
#include <troupe/sense/perception.h>
#include <troupe/society/society.h>
#include <troupe/society/squads.h>

#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::nodes {

/// Agents think in parallel, so an actor can change only its own orders. It is valid during one call of a node.
class Actor final : public brain::Outlet {
public:
    /// Internal: what the world lends to the actors of one job.
    struct Stage {
        motion::Movers& movers;
        const motion::Formations& formations;
        const sense::Perception& perception;
        const Turns& turns;
        const society::Squads& squads;
        combat::Combat& combat;
        society::Society& society; ///< Only its lanes may be changed, by each agent for itself.
        const Collision& collision;
        const Things& things;
        PathFinder& finder; ///< The job's own.
        int query_work;     ///< For each agent.
        std::pmr::vector<Act>& acts;
    };

    Actor(const Stage& stage, AgentId id, std::span<const Vec3> route, Tasks& tasks, LazyAsking& asking,
          society::Resident& resident)
        : stage_(stage),
          id_(id),
          route_(route),
          tasks_(tasks),
          asking_(asking),
          resident_(resident),
          query_work_(stage.query_work) {}

    /// Null when the tree runs with no world.
    static Actor* of(const brain::Context& context) { return context.host<Actor>(); }

    AgentId id() const { return id_; }

    const sense::Perception& perception() const { return stage_.perception; }
    const Collision& collision() const { return stage_.collision; }
    /// Give orders only to this agent.
    combat::Combat& combat() const { return stage_.combat; }

    /// The current version, as its profile sees it; for a flyer, as the standard one does.
    const NavMesh& navmesh() const;
    const FlightVolume& flight_volume() const { return stage_.movers.flock().volume(); }
    /// Null for a walker.
    const motion::Flying* flying() const;
    motion::Pose pose() const { return stage_.movers.pose(id_); }
    /// On a link, where it will come down. None while that tile is not loaded, and for a flyer.
    std::optional<Location> location() const;
    /// What its position would be at a goal, which a flyer raises to its height.
    Vec3 place_for(Vec3 goal) const { return stage_.movers.place_for(id_, goal); }
    /// Whether it can go there in a straight line.
    bool is_in_plain_reach(Vec3 goal) const { return stage_.movers.is_in_plain_reach(id_, goal); }
    /// The waypoints that it was spawned with.
    std::span<const Vec3> route() const { return route_; }

    /// False for an order that is not valid. One that has just fallen short, and would again, keeps that outcome with
    /// no search and no event.
    bool move_to(const motion::MoveOrder& order) {
        return stage_.movers.would_fail_again(id_, order) || stage_.movers.move_to(id_, order);
    }
    void set_speed(float speed, motion::Gait gait = motion::Gait::sprint) { stage_.movers.set_speed(id_, speed, gait); }
    /// False for a flyer.
    bool set_stance(motion::Stance stance);
    void stop() { stage_.movers.stop(id_); }
    /// Until the next move_to(). With no direction, it faces the way it walks.
    void face(Vec3 direction) { stage_.movers.face(id_, direction); }
    /// A point to face wherever it walks, across orders; or none.
    void set_focus(std::optional<Vec3> point) { stage_.movers.set_focus(id_, {.point = point}); }
    /// From this tick's searches on. False if the mesh has no such profile, and for a flyer.
    bool set_profile(std::string_view name);
    bool is_stuck() const { return stage_.movers.is_stuck(id_); }
    motion::MoveStatus move_status() const { return stage_.movers.status(id_); }
    /// The last move_to() as an action's result. A move that is stuck is given up, and fails.
    brain::Status follow_move();

    /// In whose formation it is; null if in none.
    AgentId leader() const;
    /// The one that it leads, or null.
    const motion::FormationDef* formation() const;
    // These four take effect once everyone has thought.
    /// With no spacing, that stays as it is. False for a flyer, and for a custom shape if it has no places.
    bool lead(motion::Shape shape, std::optional<float> spacing = {});
    /// False for itself, a stale id, or if either flies. If the formation refuses it, leader() shows that next tick.
    bool join(AgentId leader);
    void leave() { stage_.acts.push_back({.kind = Act::Kind::leave, .agent = id_}); }
    void disband() { stage_.acts.push_back({.kind = Act::Kind::disband, .agent = id_}); }

    bool is_alive(AgentId other) const { return stage_.movers.contains(other); }
    /// Null if it does not have the target in mind.
    const sense::Contact* contact(AgentId target) const { return stage_.perception.contact(id_, target); }
    /// The hostile that has its attention, or null.
    const sense::Contact* attended() const { return stage_.perception.attended(id_); }
    const sense::HeardNoise* last_noise() const { return stage_.perception.last_noise(id_); }
    const sense::Suspicion* suspicion() const { return stage_.perception.suspicion(id_); }
    sense::Attitude attitude(AgentId other) const { return stage_.perception.attitude(id_, other); }
    /// Where a target would be, on the navmesh, so many seconds after it was last known.
    Vec3 predict(const sense::Contact& contact, float seconds) const;
    /// These two take effect once everyone has thought.
    void forget_all() { tell({.kind = Act::Kind::forget}); }
    void hold_grudge(AgentId against, float seconds) {
        tell({.kind = Act::Kind::grudge, .other = against, .range = seconds});
    }

    /// Where it believes a place to be. An agent that it has in mind is at its last known place; of the others, it
    /// knows where they are unless it must perceive them. It knows where every smart object is.
    std::optional<Vec3> whereabouts(const std::optional<brain::Place>& place) const;

    /// Where to aim at a place, as far as it knows.
    std::optional<combat::Mark> mark(const brain::Place& place, const Clock& clock) const;

    /// Metres between its centre and another agent's when the two touch; 0 for a null or stale id.
    float touching_distance(AgentId other) const;

    /// Once everyone has thought, if there is ground or air near the point.
    void teleport(Vec3 point, Vec2 facing = {}) {
        tell({.kind = Act::Kind::teleport, .value = brain::to_cell(point), .facing = facing});
    }
    /// Heard in the next step, up to `range` metres away.
    void make_noise(float range) { stage_.acts.push_back({.kind = Act::Kind::noise, .agent = id_, .range = range}); }
    /// From the next step on. False if the mesh has no such link.
    bool set_link_open(brain::Name link, bool open);
    void set_state(brain::Name state) override { tell({.kind = Act::Kind::state, .text = state}); }
    void log(brain::Name message) override { tell({.kind = Act::Kind::log, .text = message}); }
    void report(const brain::Fault& fault) override { tell(Act::of(fault, id_)); }
    /// These two arrive once everyone has thought.
    void send(AgentId to, const brain::Message& message) override {
        tell({.kind = Act::Kind::message, .other = to, .text = message.topic, .value = message.value});
    }
    void broadcast(const brain::Message& message, Audience audience, float range) {
        tell({.kind = Act::Kind::broadcast,
              .range = range,
              .text = message.topic,
              .value = message.value,
              .audience = audience});
    }

    /// Of its faction, how many have a turn in a scope; and whether it has one.
    std::size_t users(brain::Name scope) const { return stage_.turns.users(Turns::key(scope.text(), faction())); }
    bool has_turn(brain::Name scope) const { return stage_.turns.has(Turns::key(scope.text(), faction()), id_); }
    /// Granted once everyone has thought, if the scope has fewer than `users` by then.
    void ask_turn(brain::Name scope, std::uint32_t users) {
        tell({.kind = Act::Kind::ask_turn, .number = users, .text = scope});
    }
    void end_turn(brain::Name scope) { tell({.kind = Act::Kind::end_turn, .text = scope}); }

    /// Asks the host to do something. Returns 0 if too many tasks are open. End each with forget_task() or
    /// abort_task().
    TaskId start_task(brain::Name action, brain::Name details);
    /// Whether a host reports the ends of its tasks.
    bool has_performer() const { return tasks_.are_performed; }
    /// Failure for one that is not open.
    brain::Status task_status(TaskId id) const;
    void forget_task(TaskId id);
    /// Tells the host too, unless it has ended.
    void abort_task(TaskId id);

    // The rest is internal, for the standard nodes.

    const Stage& stage() const { return stage_; }
    Asking& asking() { return *asking_; }
    /// Goes on with its query, for what is left of this tick's work.
    query::Outcome advance(const query::Query& query, const Outlook& outlook);
    society::Resident& resident() { return resident_; }
    /// The one whose object's tree is running; null in the agent's own.
    society::Claim* claim() { return lane < resident_.claims.size() ? &resident_.claims[lane] : nullptr; }
    /// Queues an act of its own.
    void tell(Act act) {
        act.agent = id_;
        stage_.acts.push_back(act);
    }

    static constexpr std::uint8_t no_lane = 255;
    std::uint8_t lane = no_lane; ///< Of that claim.

private:
    sense::FactionId faction() const { return stage_.perception.faction(id_); }

    const Stage& stage_;
    AgentId id_;
    std::span<const Vec3> route_;
    Tasks& tasks_;
    LazyAsking& asking_;
    society::Resident& resident_;
    int query_work_;
};

} // namespace troupe::nodes

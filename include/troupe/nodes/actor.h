// An agent as its own tree sees it: how standard and custom nodes reach the faculties.
#pragma once

#include <troupe/brain/context.h>
#include <troupe/motion/formations.h>
#include <troupe/motion/movers.h>
#include <troupe/sense/perception.h>

#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::nodes {

/// Something that an agent does to the world. Acts are queued while agents think, and settled in a fixed order.
struct Act {
    enum class Kind : std::uint8_t {
        noise,
        state,
        log,
        message,
        fault,
        open_link,
        close_link,
        lead,
        join,
        leave,
        disband
    };

    Kind kind = Kind::log;
    AgentId agent{};
    float range = 0; ///< Of a noise, or a formation's spacing.
    std::string_view text{};
    AgentId leader{};
    motion::Shape shape{};
    AgentId recipient{};
    brain::Message message{};
    brain::Fault fault{};
};

/// Agents think in parallel, so an actor can change only its own orders. It is valid during one call of a node.
class Actor final : public brain::Outlet {
public:
    /// What the world lends to the actors of one job.
    struct Stage {
        motion::Movers& movers;
        const motion::Formations& formations;
        const sense::Perception& perception;
        std::pmr::vector<Act>& acts;
    };

    Actor(const Stage& stage, AgentId id, std::span<const Vec3> route) : stage_(stage), id_(id), route_(route) {}

    /// Null when the tree runs with no world.
    static Actor* of(const brain::Context& context) { return context.host<Actor>(); }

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
    bool is_stalled() const { return stage_.movers.is_stalled(id_); }
    motion::MoveStatus move_status() const { return stage_.movers.status(id_); }
    /// The last move_to() as an action's result. A move that has stalled is given up, and fails.
    brain::Status follow_move();

    /// In whose formation it is; null if in none.
    AgentId leader() const { return stage_.formations.leader_of(id_); }
    /// The one that it leads, or null.
    const motion::FormationDef* formation() const { return stage_.formations.def(id_); }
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
    /// Where it believes a place to be. An agent that it has in mind is at its last known place; of the others, it
    /// knows where they are unless they are hostile.
    std::optional<Vec3> whereabouts(const std::optional<brain::Place>& place) const;

    /// Metres between its centre and another agent's when the two touch; 0 for a null or stale id.
    float touching_distance(AgentId other) const;

    /// Heard in the next step, up to `range` metres away.
    void make_noise(float range) { stage_.acts.push_back({.kind = Act::Kind::noise, .agent = id_, .range = range}); }
    /// From the next step on. False if the mesh has no such link.
    bool set_link_open(brain::Name link, bool open);
    void set_state(brain::Name state) override { stage_.acts.push_back({Act::Kind::state, id_, 0, state.text()}); }
    void log(brain::Name message) override { stage_.acts.push_back({Act::Kind::log, id_, 0, message.text()}); }
    void send(AgentId to, const brain::Message& message) override {
        stage_.acts.push_back({.kind = Act::Kind::message, .agent = id_, .recipient = to, .message = message});
    }
    void report(const brain::Fault& fault) override {
        stage_.acts.push_back({.kind = Act::Kind::fault, .agent = id_, .fault = fault});
    }

private:
    const Stage& stage_;
    AgentId id_;
    std::span<const Vec3> route_;
};

} // namespace troupe::nodes

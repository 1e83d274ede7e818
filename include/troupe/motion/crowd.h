// Agents that walk a navmesh and keep out of each other's way. It works without a World.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/ids.h>
#include <troupe/core/result.h>
#include <troupe/motion/events.h>
#include <troupe/motion/move_status.h>
#include <troupe/motion/orders.h>
#include <troupe/motion/search_budget.h>
#include <troupe/motion/walker_def.h>
#include <troupe/nav/navmesh.h>

#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>

namespace troupe {
class Describer;
class Entities;
class Reader;
class Scheduler;
class Writer;
} // namespace troupe

namespace troupe::motion {

/// A walker as it stands after the last step.
struct Pose {
    Vec3 position{};
    Vec3 velocity{}; ///< Horizontal.
    Vec3 facing{};   ///< A horizontal unit vector.
    /// The name of the link that it is on; empty on the ground. Valid until the next set_mesh().
    std::string_view link{};
    Vec3 link_end{};         ///< Where that link leads.
    Vec3 desired_velocity{}; ///< What the host should apply, if it drives the walker.
    Stance stance = Stance::stand;
    float stature = 1; ///< The share of its height that the stance leaves it.
    bool is_off_mesh = false;
};

/// All of a walker that outlasts a move to another level of detail, or to a mesh that was baked anew.
struct Portable {
    WalkerDef def{};
    Vec3 position{};
    Vec3 facing{0, 0, 1};
    Vec3 velocity{};
    Stance stance = Stance::stand;
    MoveStatus status = MoveStatus::idle;
    MoveOrder order{};

    void fields(auto& f) {
        f("def", def);
        f("position", position);
        f("facing", facing);
        f("velocity", velocity);
        f("stance", stance);
        f("status", status);
        f("order", order);
    }
};

/// Orders and questions for different walkers may come from different threads at once, between steps. Everything
/// else needs the crowd to itself. For an id that is no member, an order does nothing or fails, and a question gets
/// the default of its type.
class Crowd {
public:
    /// The scheduler may be null. It and the memory must outlive the crowd.
    explicit Crowd(const NavMesh& mesh, Scheduler* scheduler = nullptr,
                   std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// The current version, as a profile sees it. The mesh must have that profile.
    const NavMesh& mesh(ProfileId profile = ProfileId::standard) const;
    /// Turns to another version of the mesh, which must have the same lattice and at least the same profiles. Walkers
    /// whose ground is gone step to the nearest, and those whose trips it can affect search again.
    void set_mesh(const NavMesh& mesh);

    /// Fails for a def out of range, a position further than `snap_reach` from the ground that is open to its profile,
    /// or an id that is a member.
    Result<void> add(EntityId id, Vec3 position, Vec3 facing = {0, 0, 1}, const WalkerDef& def = {});
    /// It goes on with its order.
    Result<void> admit(EntityId id, const Portable& walker);
    /// One that is on a link is put where it will come down.
    Portable portable(EntityId id) const;
    /// Does nothing for a stranger.
    void remove(EntityId id);
    bool contains(EntityId id) const;
    std::span<const EntityId> members() const;

    /// Replaces the walker's goal. One that is already walking goes on until its new path is ready. False, and
    /// nothing changes, for a stranger or an order that is not valid.
    bool move_to(EntityId id, const MoveOrder& order);
    /// Whether the walker's last order was this one and fell short, and neither its place nor the mesh has changed
    /// since.
    bool would_fail_again(EntityId id, const MoveOrder& order) const;
    /// Changes the speed of the order that the walker is following. A speed that is not valid is ignored.
    void set_speed(EntityId id, float speed, Gait gait = Gait::sprint);
    void stop(EntityId id);
    /// Turns the walker this way, wherever it walks, until its next move_to(). With no direction it faces its way.
    void face(EntityId id, Vec3 direction);
    /// Lasts across orders; face() and an order's facing overrule it. False, and nothing changes, for a point that is
    /// not finite, a stranger or the walker itself.
    bool set_focus(EntityId id, const Focus& focus);
    /// Moves a focus to a finite point, or ends it, and leaves in force whatever overrules it.
    void move_focus(EntityId id, std::optional<Vec3> point);
    /// Takes effect in the next plan() or, under a low ceiling, once there is room to stand.
    void set_stance(EntityId id, Stance stance);
    /// Changes its def's `max_speed`, which must stay in its range.
    void set_top_speed(EntityId id, float speed);
    /// Takes effect in the next plan(). False, and nothing changes, if the mesh has no such profile.
    bool set_profile(EntityId id, ProfileId profile);

    // These four are what Formations steers with.
    /// An order that never ends, for a goal that moves at every tick. It needs no search while the goal is in straight
    /// view, and few otherwise. Returns like move_to().
    bool keep_up(EntityId id, const MoveOrder& order);
    /// A rest from keeping up: the walker is idle, and turns this way unless it has a focus.
    void stand_by(EntityId id, Vec3 facing);
    /// From either of those until the next move_to() or stop().
    bool is_keeping_up(EntityId id) const;
    /// Holds the walker to a share of its order's speed, from 0 to 1, until that order ends.
    void set_pace(EntityId id, float share);

    // These need the crowd to itself.
    /// Where the host has put a walker that it drives, or animates over a link. With no facing, the crowd's holds.
    Result<void> report(EntityId id, Vec3 position, Vec3 facing = {});
    /// Puts a walker on the ground within `snap_reach` of a point. It keeps its order, and leaves any link.
    Result<void> teleport(EntityId id, Vec3 position, Vec3 facing = {});
    /// Slides one that is on foot by a short, finite offset, and turns it at once to a unit vector unless that is zero.
    void shove(EntityId id, Vec2 offset, Vec2 facing = {});
    /// Keeps a walker that is on a link from getting on, or lets it go. One that the host animates is left to that.
    void hold_on_link(EntityId id, bool is_held);
    /// Ends a crossing: the next move() sets the walker down at the far end.
    Result<void> finish_link(EntityId id);
    /// Ends a crossing and the order: the next move() sets the walker down where it entered.
    Result<void> abort_link(EntityId id);

    const WalkerDef& def(EntityId id) const;
    Pose pose(EntityId id) const;
    /// The mesh as the walker sees it.
    const NavMesh& mesh_of(EntityId id) const;
    /// Where it stands on that mesh or, on a link, where it will come down. None while that tile is not loaded.
    std::optional<Location> location(EntityId id) const;
    MoveStatus status(EntityId id) const;
    /// The last that it was given.
    const MoveOrder& order(EntityId id) const;
    /// Whether it has been reported as stuck, and has not got going since.
    bool is_stuck(EntityId id) const;
    /// Likewise for a blockage.
    bool is_blocked(EntityId id) const;
    /// Whether it waits behind others who get on.
    bool is_queueing(EntityId id) const;
    /// The places that it still has to pass, as far as they are planned.
    std::span<const Location> path(EntityId id) const;

    /// The first half of a step: searches for paths, for those that have waited longest first.
    void plan(const SearchBudget& budget = {});
    /// The second half: everyone moves by one tick.
    void move(const Clock& clock);
    MoveEvents events() const;
    /// Of the last plan().
    SearchStats search_stats() const;

    void describe(EntityId id, Describer& describer) const;
    void save(Writer& writer) const;
    /// One member's share of that, to be hashed.
    void save_member(EntityId id, Writer& writer) const;
    /// Fills an empty crowd, on the mesh that the saved one had.
    void load(Reader& reader, const Entities& entities);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::motion

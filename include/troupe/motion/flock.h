// Agents that fly through a flight volume and keep out of each other's way. It works without a World.
#pragma once

#include <troupe/motion/crowd.h>
#include <troupe/motion/flyer_def.h>
#include <troupe/nav/flight.h>

namespace troupe::motion {

/// A Crowd's twin in the air. Positions are the centres of bodies.
/// Orders and questions for different flyers may come from different threads at once, between steps. Everything else
/// needs the flock to itself. An id that is no member is taken as a Crowd takes it.
class Flock {
public:
    /// The scheduler may be null. It and the memory must outlive the flock.
    explicit Flock(const FlightVolume& volume, Scheduler* scheduler = nullptr,
                   std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Flock(Flock&&) noexcept;
    Flock& operator=(Flock&&) noexcept;
    ~Flock();

    const FlightVolume& volume() const;
    /// Where add() would put such a flyer: in the free air nearest to the position, raised to its height. Fails for a
    /// def out of range, a body wider than the volume was baked for, or a position beyond the volume's reach.
    Result<Vec3> find_room(Vec3 position, const FlyerDef& def) const;

    /// Fails as find_room() does, and for an id that is a member.
    Result<void> add(EntityId id, Vec3 position, Vec3 facing = {0, 0, 1}, const FlyerDef& def = {});
    /// Does nothing for a stranger.
    void remove(EntityId id);
    bool contains(EntityId id) const;
    std::span<const EntityId> members() const;

    /// Replaces the flyer's goal. One that is under way goes on until its new path is ready. False, and nothing
    /// changes, for a stranger or an order that is not valid.
    bool move_to(EntityId id, const MoveOrder& order);
    /// Where a goal takes this flyer: the nearest free air, raised to its height. None if there is none within reach.
    std::optional<Vec3> place_for(EntityId id, Vec3 goal) const;
    /// Whether the flyer's last order was this one and fell short, and it has not moved since.
    bool would_fail_again(EntityId id, const MoveOrder& order) const;
    /// Changes the speed of the order that the flyer is following. A speed that is not valid is ignored.
    void set_speed(EntityId id, float speed, Gait gait = Gait::sprint);
    /// Changes its def's `max_speed`, which must stay in its range.
    void set_top_speed(EntityId id, float speed);
    /// It brakes, and hovers where it comes to rest.
    void stop(EntityId id);
    /// Turns the flyer this way, wherever it flies, until its next move_to(). With no direction it faces its way.
    void face(EntityId id, Vec3 direction);
    /// Lasts across orders; face() and an order's facing overrule it. False, and nothing changes, for a point that is
    /// not finite, a stranger or the flyer itself.
    bool set_focus(EntityId id, const Focus& focus);
    /// Moves a focus to a finite point, or ends it, and leaves in force whatever overrules it.
    void move_focus(EntityId id, std::optional<Vec3> point);
    /// Puts a flyer at rest where add() would. It keeps its order. This needs the flock to itself.
    Result<void> teleport(EntityId id, Vec3 position, Vec3 facing = {});

    const FlyerDef& def(EntityId id) const;
    /// Its velocity has all three parts; its facing is horizontal.
    Pose pose(EntityId id) const;
    MoveStatus status(EntityId id) const;
    /// Whether it has been reported as stuck, and has not got going since.
    bool is_stuck(EntityId id) const;
    /// Likewise for a blockage.
    bool is_blocked(EntityId id) const;
    /// The places that it still has to pass, as far as they are planned.
    std::span<const Vec3> path(EntityId id) const;

    /// The first half of a step: searches for paths, for those that have waited longest first. A box counts as ten
    /// polygons of work. A search runs to its end, so the last few of a tick can overdraw the budget.
    void plan(const SearchBudget& budget = {});
    /// The second half: everyone moves by one tick.
    void move(const Clock& clock);
    /// Arrivals, dead ends, the stuck and blockages. The other lists are empty.
    MoveEvents events() const;
    /// Of the last plan().
    SearchStats search_stats() const;

    void describe(EntityId id, Describer& describer) const;
    void save(Writer& writer) const;
    /// One member's share of that, to be hashed.
    void save_member(EntityId id, Writer& writer) const;
    /// Fills an empty flock, in the volume that the saved one had.
    void load(Reader& reader, const Entities& entities);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::motion

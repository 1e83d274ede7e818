// Walkers whom nobody looks at closely. Each follows a real path, through other bodies, and where it is follows from
// the clock, so a step costs nothing for those who neither set out nor arrive.
#pragma once

#include <troupe/core/entities.h>
#include <troupe/core/function_ref.h>
#include <troupe/motion/crowd.h>
#include <troupe/motion/formation_def.h>

namespace troupe::motion {

/// Each function does what its namesake in Crowd or Formations does, under the same rules for threads. Ids must
/// be members. Links
/// are crossed with no queue and no event.
class Travellers {
public:
    explicit Travellers(const NavMesh& mesh, Scheduler* scheduler = nullptr,
                        std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Travellers(Travellers&&) noexcept;
    Travellers& operator=(Travellers&&) noexcept;
    ~Travellers();

    void set_mesh(const NavMesh& mesh);

    Result<void> admit(EntityId id, const Portable& walker);
    /// Its followers stop.
    void remove(EntityId id);
    bool contains(EntityId id) const { return slots_->contains(id); }
    std::span<const EntityId> members() const { return slots_->ids(); }
    /// One that is on a link is put at its nearer end.
    Portable portable(EntityId id) const;

    bool move_to(EntityId id, const MoveOrder& order);
    bool would_fail_again(EntityId id, const MoveOrder& order) const;
    void set_speed(EntityId id, float speed, Gait gait = Gait::sprint);
    void stop(EntityId id);
    /// It turns in one tick, and only while it stands.
    void face(EntityId id, Vec3 direction);
    void set_stance(EntityId id, Stance stance);
    bool set_profile(EntityId id, ProfileId profile);
    Result<void> teleport(EntityId id, Vec3 position, Vec3 facing = {});

    // Whatever the shape, followers take their leader's path, and stop behind it.
    Result<void> lead(EntityId leader, const FormationDef& def = {});
    Result<void> join(EntityId follower, EntityId leader);
    Result<void> leave(EntityId follower);
    Result<void> disband(EntityId leader);
    EntityId leader_of(EntityId follower) const;
    const FormationDef* formation(EntityId leader) const;
    void for_each_follower(EntityId leader, FunctionRef<void(EntityId)> visit) const;

    const WalkerDef& def(EntityId id) const;
    /// For one that walks, this asks the mesh.
    Pose pose(EntityId id) const;
    /// The same place with no such question, and so with a height that can be off on uneven ground.
    Vec3 rough_position(EntityId id) const;
    const NavMesh& mesh_of(EntityId id) const;
    std::optional<Location> location(EntityId id) const;
    MoveStatus status(EntityId id) const;
    /// How long it has been waiting for a path.
    Tick ticks_waiting(EntityId id) const;
    /// The points that it still has to pass.
    std::vector<Vec3> path(EntityId id) const;
    /// Those within a horizontal distance, in no particular order. The cost follows them, and not the whole number.
    void for_each_near(Vec3 centre, float radius, FunctionRef<void(EntityId, Vec3 rough_position)> visit) const;

    /// A search is never paused, so the last few can overdraw the budget.
    void plan(const SearchBudget& budget = {});
    void move(const Clock& clock);
    /// Only arrivals and dead ends.
    MoveEvents events() const;
    SearchStats search_stats() const;

    void describe(EntityId id, Describer& describer) const;
    void save(Writer& writer) const;
    void save_member(EntityId id, Writer& writer) const;
    /// Nothing that is saved depends on the mesh. If that is another, call resettle() next.
    void load(Reader& reader, const Entities& entities);
    /// Puts everyone on the nearest ground, and has those with a goal search again.
    void resettle();

private:
    struct State;
    std::unique_ptr<State> state_;
    const SlotMap* slots_; // The state's, so that contains() is inline.
};

} // namespace troupe::motion

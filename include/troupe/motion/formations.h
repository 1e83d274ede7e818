// Walkers of a crowd that keep formation on leaders. It works without a World.
#pragma once

#include <troupe/core/function_ref.h>
#include <troupe/motion/crowd.h>
#include <troupe/motion/formation_def.h>

namespace troupe::motion {

/// A formation belongs to its leader, which is any walker, however it is moved. A follower can lead one of its own,
/// and leaves when it is given another order or stopped.
/// Between updates, any thread may ask about a walker to which no other is giving orders. Everything else needs the
/// formations and the crowd to itself. Any id may be passed.
class Formations {
public:
    /// The crowd and the memory must stay where they are for as long as this is used.
    explicit Formations(Crowd& crowd, std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Formations(Formations&&) noexcept;
    Formations& operator=(Formations&&) noexcept;
    ~Formations();

    /// Gives a walker a formation, or changes the one that it has.
    Result<void> lead(EntityId leader, const FormationDef& def = {});
    /// Replaces the follower's order. A leader that has no formation gets the default one. Fails if that is full, or
    /// if the two would follow each other in a circle.
    Result<void> join(EntityId follower, EntityId leader);
    /// The follower stops. Fails if it follows nobody.
    Result<void> leave(EntityId follower);
    /// All of its followers stop. Fails if it has no formation.
    Result<void> disband(EntityId leader);
    /// Call it before Crowd::remove(). The follower in a leader's first place takes over its formation and its order.
    void remove(EntityId walker);

    /// Null if it follows nobody.
    EntityId leader_of(EntityId follower) const;
    /// Null if it has no formation. Valid until the next change.
    const FormationDef* formation(EntityId leader) const;
    /// In the order of their places.
    void for_each_follower(EntityId leader, FunctionRef<void(EntityId)> visit) const;
    /// Whether its leader has stopped waiting for it, and it is not back yet.
    bool is_straggling(EntityId follower) const;

    /// Steers the followers and paces the leaders. Call it once a tick, before Crowd::plan().
    void update(const Clock& clock);
    /// Those for whom the last update stopped waiting. Valid until the next.
    std::span<const EntityId> stragglers() const;

    void describe(EntityId walker, Describer& describer) const;
    void save(Writer& writer) const;
    /// Fills an empty one, after its crowd has been loaded.
    void load(Reader& reader);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::motion

// The default answer to rays: a level's triangles.
#pragma once

#include <troupe/core/collision.h>
#include <troupe/core/geometry.h>
#include <troupe/core/result.h>

#include <memory>
#include <span>

namespace troupe::collision {

/// Casts rays at a level that never changes. Both sides of a triangle are solid, and no ray slips between two that
/// share an edge. It starts no threads, and one can serve any number of worlds and threads at once.
/// It stays in the level's coordinates: give it to a world whose origin moves with `collision_follows_origin = false`.
/// While one exists, an Embree that is built on oneTBB holds the whole process's oneTBB to one thread.
class LevelCollision final : public Collision {
public:
    /// Fails if the geometry is null or does not pass its check(). Geometry with no triangles blocks nothing.
    static Result<LevelCollision> create(const std::shared_ptr<const Geometry>& geometry);
    LevelCollision(LevelCollision&&) noexcept;
    LevelCollision& operator=(LevelCollision&&) noexcept;
    ~LevelCollision() override;

    /// Allocates nothing. A ray that has no length or is not finite hits nothing.
    void cast(std::span<const Ray> rays, std::span<RayHit> hits) const override;

private:
    struct State;
    explicit LevelCollision(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace troupe::collision

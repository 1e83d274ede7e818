// What stands in for collision when the host gives none.
#pragma once

#include <troupe/core/collision.h>
#include <troupe/nav/navmesh.h>

namespace troupe {

/// A ray is clear if one can walk straight from the ground under one end to the ground under the other. So a low wall
/// or a pit blocks sight, and a hill or a closed area does not.
class NavMeshCollision final : public Collision {
public:
    explicit NavMeshCollision(const NavMesh& mesh) : mesh_(mesh.with_all_open()) {}

    void cast(std::span<const Ray> rays, std::span<RayHit> hits) const override;

private:
    NavMesh mesh_;
};

} // namespace troupe

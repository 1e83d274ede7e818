// What stands in for collision when the host gives none.
#pragma once

#include <troupe/core/collision.h>
#include <troupe/nav/flight.h>
#include <troupe/nav/navmesh.h>

namespace troupe {

/// A ray is clear if one can walk straight from the ground under one end to the ground under the other. So a low wall
/// or a pit blocks sight, and a hill or a closed area does not. If there is a flight volume, a ray with an end high
/// above the ground is clear if one can fly along it.
class NavMeshCollision final : public Collision {
public:
    NavMeshCollision(const NavMesh& mesh, FlightVolume air) : mesh_(mesh.with_all_open()), air_(std::move(air)) {}

    void cast(std::span<const Ray> rays, std::span<RayHit> hits) const override;

private:
    NavMesh mesh_;
    FlightVolume air_;
};

} // namespace troupe

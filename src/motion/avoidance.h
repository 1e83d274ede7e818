// From the velocity that a walker would like to one that keeps clear of others and of walls.
#pragma once

#include "avoidance_kernels.h"
#include "terrain.h"

namespace troupe::motion {

/// One worker's scratch for a run of walkers.
class Avoidance {
public:
    Avoidance(const NeighbourGrid& grid, std::span<const Terrain> terrains, float step);

    /// Sets the velocity, intent, impatience, claim and lookout of the body behind an entry of the grid.
    void steer(std::uint32_t entry, Body& body, Vec2 preferred, float seconds_without_progress);
    /// Whether the body that was last steered has anyone at arm's length.
    bool has_company() const;
    /// Whether one of those stands still on a spot, which is given in metres from that body.
    bool is_kept_from(Vec2 spot) const;

private:
    const NavMesh& mesh_of(const Body& body) const { return terrain_of(terrains_, body).mesh; }
    Vec2 along_walls(const Body& body, Vec2 velocity) const;
    Vec2 detour(const Body& body, Vec2 preferred) const;
    void look_around(std::uint32_t entry, Body& body);
    Vec2 safe_velocity(const Body& body, Vec2 wish, float top_speed) const;

    const NeighbourGrid& grid_;
    std::span<const Terrain> terrains_;
    float step_;
    Horizons horizons_;
    Neighbours neighbours_{};
};

} // namespace troupe::motion

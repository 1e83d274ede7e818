// From the velocity that a walker would like to one that keeps clear of others and of walls.
#pragma once

#include "hindrance.h"
#include "terrain.h"

namespace troupe::motion {

/// One worker's scratch for a run of walkers.
class Avoidance {
public:
    Avoidance(const NeighbourGrid& grid, std::span<const Terrain> terrains, float step);

    /// Sets the velocity of the body behind an entry of the grid, and all that it shows to others.
    void steer(std::uint32_t entry, Body& body, const Trip& trip, Vec2 preferred);
    /// Of the body that was last steered.
    Company company(const Body& body) const { return {grid_, entry_, neighbours_, mesh_of(body)}; }
    /// Whether the body that was last steered has anyone at arm's length.
    bool has_company() const;
    /// Whether any of its neighbours waits for a doorway.
    bool is_among_waiters() const;
    /// Whether one of those stands still on a spot, which is given in metres from that body.
    bool is_kept_from(Vec2 spot) const;

private:
    const NavMesh& mesh_of(const Body& body) const { return terrain_of(terrains_, body).mesh; }
    Vec2 take_turns(Body& body, const Trip& trip, Vec2 preferred) const;
    void overlook_bystanders();
    bool is_anyone_before(Vec2 spot) const;
    Vec2 along_walls(const Body& body, Vec2 velocity) const;
    Vec2 detour(const Body& body, Vec2 preferred) const;
    void look_around(Body& body);
    Vec2 safe_velocity(const Body& body, Vec2 wish, float top_speed) const;
    Vec2 short_of_the_rest(Vec2 velocity) const;

    const NeighbourGrid& grid_;
    std::span<const Terrain> terrains_;
    float step_;
    Horizons horizons_;
    std::uint32_t entry_ = 0;
    Neighbours neighbours_{};
};

} // namespace troupe::motion

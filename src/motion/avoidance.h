// From the velocities that walkers would like to ones that keep clear of others and of walls.
#pragma once

#include "hindrance.h"
#include "terrain.h"
#include "velocity_program.h"

namespace troupe::motion {

/// One worker's scratch, for one party after another.
class Avoidance {
public:
    Avoidance(const NeighbourGrid& grid, std::span<const Terrain> terrains, float step);

    /// Starts on the party whose member 0 is this entry of the grid.
    void begin(std::uint32_t first);
    /// The body and the trip must stay where they are until steer().
    void join(std::size_t member, Body& body, const Trip& trip, Vec2 preferred);
    /// Sets the velocities of those who have joined, and all that they show to others.
    void steer();

    // Of one that has been steered.
    Company company(std::size_t member) const {
        return {grid_, party_.first + static_cast<std::uint32_t>(member), {party_, member}, *members_[member].mesh};
    }
    Vec2 preferred(std::size_t member) const { return party_.preferred[member]; }

private:
    struct Member {
        Body* body; ///< Null if it has not joined.
        const Trip* trip;
        const NavMesh* mesh;
        Vec2 onward;  ///< What it prefers once it goes round those who stay,
        Vec2 granted; ///< what is left of that once it has taken its turn,
        Vec2 aim;     ///< and that again, borne to the right.
    };
    /// The firm half-planes lie before this one, from the last to the first, and those of ORCA from here on.
    static constexpr std::size_t first_soft = max_half_planes - max_neighbours;

    void take_aim(std::size_t member);
    Vec2 take_turns(std::size_t member) const;
    void update_swerve(std::size_t member) const;
    void overlook_bystanders(std::size_t member);
    void add_firm_planes(std::size_t member);
    void add_firm_plane(std::size_t member, std::size_t index, Vec2 normal, float least);
    Vec2Lanes safe_velocities() const;
    Vec2 short_of_the_rest(std::size_t member, Vec2 velocity) const;
    void take_velocity(std::size_t member, Vec2 velocity);

    const NeighbourGrid& grid_;
    std::span<const Terrain> terrains_;
    float step_;
    Horizons horizons_;
    Lanes<Member> members_{};
    Party party_{};
    Vec2Lanes wishes_{};
    Lanes<float> top_speeds_{};
    std::size_t firm_ = 0;
    std::array<HalfPlanes, max_half_planes> planes_{};
};

} // namespace troupe::motion

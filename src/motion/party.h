// Walkers are steered eight at a time, one in each SIMD lane. These are the tables that the kernels share.
#pragma once

#include "neighbour_grid.h"

namespace troupe::motion {

/// How many others a walker minds at once.
inline constexpr std::size_t max_neighbours = 10;

/// Consecutive entries of the grid, which are mostly near each other, and those whom they mind.
struct Party {
    /// For each member, its neighbour of one rank. One that has none has itself, infinitely far off.
    struct Rank {
        Lanes<std::int32_t> entry;
        Vec2Lanes offset; ///< Metres from the member.
        Lanes<float> distance;
        Lanes<float> reach; ///< Both radii together.
    };

    std::uint32_t first = 0; ///< The entry of member 0.
    Lanes<float> range;      ///< Metres to the bodies that a member looks for; 0 for one that is not steered.
    Vec2Lanes preferred;

    // From find_neighbours().
    Lanes<std::int32_t> count;
    std::size_t most = 0;                   ///< The largest count. Ranks beyond it are not filled in.
    Lanes<float> furthest;                  ///< Metres to the body of the last, if the ranks are full; else infinite.
    std::array<Rank, max_neighbours> ranks; ///< The nearest bodies first.

    // From survey_neighbours(). Most walkers need only these, and never look at single neighbours.
    Lanes<float> min_gap;
    Lanes<std::int32_t> traits;       ///< Of all neighbours together,
    Lanes<std::int32_t> close_traits; ///< and of those within `close_gap`.
    Lanes<std::int32_t> pressers;     ///< A bit for each rank that is close, and presses a claim towards it.
    Lanes<float> standstill_around;   ///< The shortest of those who are close,
    Lanes<float> standstill_ahead;    ///< and of those among them who are in front.
    Lanes<float> queueing_speed;      ///< That keeps its place behind those who are held up on the same way.
    Lanes<float> crossers;            ///< How many go much its way, to a place on its other side.
    Lanes<float> pressure;            ///< Metres a second by which those who walk keep it from what it prefers.
};

/// Metres between two bodies.
inline constexpr float close_gap = 0.9f;
/// Metres of room that a walker asks for beside its body.
inline constexpr float passing_margin = 0.1f;

/// One member's neighbours, nearest first.
class Neighbours {
public:
    Neighbours(const Party& party, std::size_t member) : party_(party), member_(member) {}

    std::size_t count() const { return party_.count[member_]; }
    std::uint32_t entry(std::size_t i) const { return party_.ranks[i].entry[member_]; }
    Vec2 offset(std::size_t i) const { return party_.ranks[i].offset[member_]; }
    float distance(std::size_t i) const { return party_.ranks[i].distance[member_]; }
    float reach(std::size_t i) const { return party_.ranks[i].reach[member_]; }
    /// Metres between the two bodies.
    float gap(std::size_t i) const { return distance(i) - reach(i); }
    float min_gap() const { return party_.min_gap[member_]; }
    std::uint32_t pressers() const { return party_.pressers[member_]; }
    float standstill(bool only_ahead) const {
        return (only_ahead ? party_.standstill_ahead : party_.standstill_around)[member_];
    }
    bool any(Trait trait) const { return (party_.traits[member_] & trait) != 0; }
    bool any_close(Trait trait) const { return (party_.close_traits[member_] & trait) != 0; }

private:
    const Party& party_;
    std::size_t member_;
};

/// Of those whom each member avoids on its floor, finds the ones whose bodies are nearest.
void find_neighbours(const NeighbourGrid& grid, Party& party);

struct Horizons {
    float ahead = 0;    ///< Seconds for which a chosen velocity must be free of collisions.
    float separate = 0; ///< Seconds in which two that are too close should part.
    float margin = 0;   ///< Metres that two like to keep between them.
};

/// Measures the neighbours, and gives the half-plane of safe velocities for each rank.
void survey_neighbours(const NeighbourGrid& grid, const Horizons& horizons, Party& party,
                       std::span<HalfPlanes, max_neighbours> planes);

} // namespace troupe::motion

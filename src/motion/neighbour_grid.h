// Everyone as they stood at the start of a step, sorted by where they are.
#pragma once

#include "walker.h"

#include <memory_resource>
#include <vector>

namespace troupe::motion {

/// Arrays are padded by this many items, so that a SIMD loop may read or write past the end.
inline constexpr std::size_t max_lanes = 8;

/// The grid wraps round, so its size follows the number of walkers and not the size of the world. Walkers that merely
/// share a cell with a far place drop out in the distance test. Cells of a row are adjacent in the arrays.
class NeighbourGrid {
public:
    explicit NeighbourGrid(std::pmr::memory_resource* memory);

    void rebuild(std::span<const Body> bodies, std::span<const Trip> trips, float lattice_unit);

    /// Calls `visit(begin, end)` for runs of entries that together hold everyone within `range` metres of an entry.
    void for_runs_near(std::uint32_t entry, float range, const auto& visit) const {
        const float reach = range / cell_size;
        const Vec2 centre = Vec2{static_cast<float>(x[entry]), static_cast<float>(z[entry])} * cells_per_unit_;
        const auto first_of = [&](float at) { return static_cast<std::uint32_t>(std::max(at - reach, 0.0f)); };
        const auto count_of = [&](float at) {
            return std::min(static_cast<std::uint32_t>(at + reach) - first_of(at) + 1, side_);
        };
        const std::uint32_t column = first_of(centre.x) & (side_ - 1);
        const std::uint32_t end_column = column + count_of(centre.x);
        for (std::uint32_t row = first_of(centre.z), end = row + count_of(centre.z); row < end; ++row) {
            const std::uint32_t* starts = &starts_[std::size_t{row & (side_ - 1)} * side_];
            visit(starts[column], starts[std::min(end_column, side_)]);
            if (end_column > side_) visit(starts[0], starts[end_column - side_]);
        }
    }

    // One of each for every entry.
    std::pmr::vector<std::uint32_t> slot;
    std::pmr::vector<std::int32_t> x;
    std::pmr::vector<std::int32_t> z;
    std::pmr::vector<float> feet;
    std::pmr::vector<float> head;
    std::pmr::vector<float> radius;
    std::pmr::vector<std::int32_t> layer; ///< As a bit.
    struct Presence {
        Vec2 intent;
        std::int32_t avoids;
        float courtesy; ///< Of two walkers, each does a part of the dodging in proportion to this.
    };
    std::pmr::vector<Presence> presence;
    /// What only those who are held up look at.
    struct Bearing {
        Claim claim;
        float standstill; ///< Its headway's seconds; infinite if it is not going anywhere.
        Vec2 queueing_way;
        Vec3 goal;
        bool has_arrived;
        bool wants_very_spot;
        bool is_waiting; ///< For a doorway.
    };
    std::pmr::vector<Bearing> bearings;

    /// Metres from one entry to another.
    Vec2 offset(std::uint32_t from, std::uint32_t to) const {
        return (LatticePoint{x[to], z[to]} - LatticePoint{x[from], z[from]}) * unit;
    }
    bool avoids(std::uint32_t entry, std::uint32_t other) const {
        return (presence[entry].avoids & layer[other]) != 0 && feet[other] < head[entry] && head[other] > feet[entry];
    }

    static constexpr float no_courtesy = 1e-12f;
    /// Whether an entry has arrived where another is going, who would be content beside it.
    bool has_arrived_for(std::uint32_t entry, std::uint32_t other) const {
        return bearings[entry].has_arrived && !bearings[other].wants_very_spot &&
               length_squared(bearings[entry].goal - bearings[other].goal) <= square(radius[entry]);
    }
    bool is_immovable(std::uint32_t entry) const { return presence[entry].courtesy == no_courtesy; }

    float unit = 1;
    float largest_radius = 0;
    float largest_speed = 0;
    bool has_fixtures = false; ///< Somebody cannot move, or has arrived.

private:
    static constexpr float cell_size = 2.5f; // Metres.

    std::pmr::vector<std::uint32_t> starts_;
    std::pmr::vector<std::uint32_t> cells_;
    std::uint32_t side_ = 1;
    float cells_per_unit_ = 1;
};

} // namespace troupe::motion

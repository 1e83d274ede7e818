// Everyone as they stood at the start of a step, sorted by where they are.
#pragma once

#include "lanes.h"
#include "walker.h"

#include <memory_resource>
#include <vector>

namespace troupe::motion {

/// What others must know of a walker before they need look any closer. Each is a bit.
enum Trait : std::int32_t { // NOLINT(performance-enum-size): as wide as a lane.
    walks = 1,              ///< It has a goal, and does not wait for a doorway.
    waits = 2,
    presses = 4, ///< Its claim is pressed.
    stays = 8,   ///< It cannot move, or has arrived.
    barges = 16, ///< The host moves it, and it dodges nobody.
};

/// The grid wraps round, so its size follows the number of walkers and not the size of the world. Walkers that merely
/// share a cell with a far place drop out in the distance test. Cells of a row are adjacent in the arrays.
class NeighbourGrid {
public:
    /// What everyone looks at. The kernels load its fields four at a time, in this order.
    struct alignas(64) Presence {
        LatticePoint point;
        float radius;
        float courtesy; ///< Of two walkers, each does a part of the dodging in proportion to this.

        Vec2 intent;
        Vec2 ahead;

        Vec2 queueing_way;
        float standstill; ///< Its headway's seconds; infinite if it is not going anywhere.
        std::int32_t traits;

        float feet; ///< Infinite for one that is not on foot, and so shares a floor with nobody.
        float head;
        std::int32_t layer; ///< As a bit.
        std::int32_t avoids;
    };
    /// What only those who are held up look at.
    struct Bearing {
        Claim claim; ///< A kernel loads its heading.
        File file;
        Vec3 goal;
        std::uint8_t crush;
        bool has_arrived;
        bool wants_very_spot;
    };

    explicit NeighbourGrid(std::pmr::memory_resource* memory);

    void rebuild(std::span<const Body> bodies, std::span<const Trip> trips, float lattice_unit,
                 Scheduler* scheduler = nullptr);

    /// Calls `visit(begin, end)` for runs of entries that together hold everyone within `range` metres of a box.
    void for_runs_near(LatticePoint low, LatticePoint high, float range, const auto& visit) const {
        const auto cell = [&](std::int32_t at, float metres) {
            return static_cast<std::uint32_t>(
                std::max(static_cast<float>(at) * cells_per_unit_ + metres / cell_size, 0.0f));
        };
        const auto count = [&](std::int32_t from, std::int32_t to) {
            return std::min(cell(to, range) - cell(from, -range) + 1, side_);
        };
        const std::uint32_t column = cell(low.x, -range) & (side_ - 1);
        const std::uint32_t end_column = column + count(low.x, high.x);
        for (std::uint32_t row = cell(low.z, -range), end = row + count(low.z, high.z); row < end; ++row) {
            const std::uint32_t* starts = &starts_[std::size_t{row & (side_ - 1)} * side_];
            visit(starts[column], starts[std::min(end_column, side_)]);
            if (end_column > side_) visit(starts[0], starts[end_column - side_]);
        }
    }
    /// Calls `visit(other)` for at least those entries that are within `range` metres of one.
    void for_each_near(std::uint32_t entry, float range, const auto& visit) const {
        for_runs_near(presence[entry].point, presence[entry].point, range, [&](std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t other = begin; other < end; ++other) visit(other);
        });
    }

    /// Asks for a party's worth of the entries that those from `entry` on will soon have as neighbours.
    void prefetch_beyond(std::uint32_t entry) const;

    // One of each for every entry, and a party's worth more, so that a kernel may read past the end.
    std::pmr::vector<std::uint32_t> slots;
    std::pmr::vector<std::int32_t> x;
    std::pmr::vector<std::int32_t> z;
    std::pmr::vector<Presence> presence;
    std::pmr::vector<Bearing> bearings;

    std::uint32_t slot(std::uint32_t entry) const { return slots[entry]; }
    float radius(std::uint32_t entry) const { return presence[entry].radius; }
    /// Metres from one entry to another.
    Vec2 offset(std::uint32_t from, std::uint32_t to) const {
        return (presence[to].point - presence[from].point) * unit;
    }
    bool avoids(std::uint32_t entry, std::uint32_t other) const {
        const Presence& own = presence[entry];
        const Presence& theirs = presence[other];
        return (own.avoids & theirs.layer) != 0 && theirs.feet < own.head && theirs.head > own.feet;
    }

    static constexpr float no_courtesy = 1e-12f;
    /// Whether an entry has arrived where another is going, who would be content beside it.
    bool has_arrived_for(std::uint32_t entry, std::uint32_t other) const {
        return bearings[entry].has_arrived && !bearings[other].wants_very_spot &&
               length_squared(bearings[entry].goal - bearings[other].goal) <= square(radius(entry));
    }
    bool is_immovable(std::uint32_t entry) const { return presence[entry].courtesy == no_courtesy; }

    float unit = 1;
    float largest_radius = 0;
    float largest_speed = 0;
    bool is_mutual = true; ///< Everybody avoids every layer.

private:
    static constexpr float cell_size = 2.5f; // Metres.

    void sort(std::span<const Body> bodies);

    std::pmr::vector<std::uint32_t> starts_;
    std::pmr::vector<std::uint32_t> cells_;
    std::uint32_t side_ = 1;
    float cells_per_unit_ = 1;
};

} // namespace troupe::motion

// Every flyer as it was at the start of a step, sorted by where it is.
#pragma once

#include "flyer.h"

#include <memory_resource>
#include <span>
#include <vector>

namespace troupe::motion::flight {

/// What others see of a flyer.
struct Blip {
    Vec3 position;
    float radius = 0;
    std::uint32_t row = 0;   ///< Of the grid.
    std::uint32_t layer = 0; ///< As a bit.
    std::uint32_t avoids = 0;
    std::uint32_t slot = 0;
    Vec3 velocity;
    float horizon = 0;  ///< Seconds that it looks ahead.
    float range = 0;    ///< Metres between bodies within which it looks for neighbours.
    float courtesy = 0; ///< Of two flyers, each does a part of the dodging in proportion to this.
    Precedence precedence;
    Vec3 goal;
    float standstill = 0; ///< Seconds since it or its throng made progress.
    bool can_move = false;
    bool is_going = false;
    bool is_on_last_leg = false;
    bool has_arrived = false; ///< Or has got as near as one can, and is still about there.
    bool wants_very_spot = false;

    bool shares_goal_with(const Blip& other) const { return length_squared(goal - other.goal) <= square(radius); }
    /// Whether it has arrived where another is going, who would be content beside it.
    bool has_arrived_for(const Blip& other) const {
        return has_arrived && !other.wants_very_spot && shares_goal_with(other);
    }
};

struct Neighbour {
    const Blip* blip = nullptr;
    Vec3 way;        ///< A unit vector towards it.
    float reach = 0; ///< Metres between the centres when the two touch.
    float gap = 0;   ///< Metres between the bodies; negative if they overlap.

    /// Those who overlap by more than a touch began so, and are parting.
    bool is_apart() const { return gap > -0.05f * reach; }
};

/// The nearest first.
using Neighbours = InlineVector<Neighbour, 12>;

/// Rows of cells along x are hashed into one table, so its size follows the number of flyers and not the size of the
/// world. The cells are as wide as flyers look on average.
class AirGrid {
public:
    explicit AirGrid(std::pmr::memory_resource* memory) : blips_(memory), starts_(memory), cells_(memory) {}

    void rebuild(std::span<const Flyer> flyers, std::span<const Course> courses, Vec3 corner, float step);
    std::span<const Blip> blips() const { return blips_; }

    /// Calls `visit(neighbour)` for all whom `own` avoids, with no more than `range` metres between the bodies.
    void for_each_near(const Blip& own, float range, const auto& visit) const {
        const auto consider = [&](const Blip& other) {
            const float reach = own.radius + other.radius;
            const float squared = length_squared(other.position - own.position);
            if (squared > square(range + reach) || (own.avoids & other.layer) == 0 || &other == &own) return;
            const float apart = std::sqrt(squared);
            const Vec3 way = apart > 1e-6f ? (other.position - own.position) * (1 / apart) : way_apart(own, other);
            visit(Neighbour{&other, way, reach, apart - reach});
        };
        const Vec3 extent = Vec3{1, 1, 1} * (range + own.radius + largest_radius_);
        const Cell low = cell_of(own.position - extent);
        const Cell high = cell_of(own.position + extent);
        const std::uint32_t columns = high.x - low.x + 1;
        if (std::uint64_t{high.y - low.y + 1} * (high.z - low.z + 1) > blips_.size() || columns > mask_) {
            std::ranges::for_each(blips_, consider);
            return;
        }
        for (std::uint32_t y = low.y; y <= high.y; ++y) {
            for (std::uint32_t z = low.z; z <= high.z; ++z) for_each_in_row({low.x, y, z}, columns, consider);
        }
    }

    Neighbours nearest(const Blip& own) const;

private:
    struct Cell {
        std::uint32_t x, y, z; ///< Below 65,536.

        std::uint32_t row() const { return y << 16 | z; }
    };

    /// For two on one point.
    static Vec3 way_apart(const Blip& own, const Blip& other);
    Cell cell_of(Vec3 point) const;
    std::uint32_t bucket_of(Cell cell) const {
        return (static_cast<std::uint32_t>(cell.row() * 0x9e3779b97f4a7c15 >> 40) + cell.x) & mask_;
    }
    void for_each_in_row(Cell first, std::uint32_t columns, const auto& visit) const {
        const auto visit_buckets = [&](std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t entry = starts_[begin]; entry < starts_[end]; ++entry) {
                if (blips_[entry].row == first.row()) visit(blips_[entry]);
            }
        };
        const std::uint32_t begin = bucket_of(first);
        visit_buckets(begin, std::min(begin + columns, mask_ + 1));
        if (begin + columns > mask_ + 1) visit_buckets(0, (begin + columns) & mask_);
    }

    std::pmr::vector<Blip> blips_;
    std::pmr::vector<std::uint32_t> starts_;
    std::pmr::vector<Cell> cells_;
    Vec3 corner_;
    float cells_per_metre_ = 1;
    float largest_radius_ = 0;
    std::uint32_t mask_ = 0;
};

} // namespace troupe::motion::flight

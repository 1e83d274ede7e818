// Finds the members near a point.
#pragma once

#include "members.h"

#include <cstdint>
#include <span>

namespace troupe::sense {

/// Members sorted by the cell that they stand in. The grid wraps around at its edges, so its size follows the
/// population and not the world, and far-flung clusters do not coarsen it.
class MemberGrid {
public:
    struct Entry {
        Vec3 position{};
        FactionId faction = FactionId::none;
        std::uint32_t slot = 0;
    };

    explicit MemberGrid(std::pmr::memory_resource* memory) : starts_(memory), entries_(memory) {}

    void reserve(std::size_t members);
    void build(std::span<const Body> bodies);

    /// Calls `visit(entry, distance_squared)` once for each member within `radius`.
    void for_each_near(Vec3 centre, float radius, const auto& visit) const {
        const Cells columns = cells_across(centre.x, radius);
        const Cells rows = cells_across(centre.z, radius);
        const auto scan = [&](std::uint32_t first_cell, std::uint32_t cell_count) {
            for (std::uint32_t index = starts_[first_cell]; index < starts_[first_cell + cell_count]; ++index) {
                const float distance_squared = length_squared(entries_[index].position - centre);
                if (distance_squared <= square(radius)) visit(entries_[index], distance_squared);
            }
        };
        const std::uint32_t before_edge = std::min(columns.count, side_ - columns.first);
        for (std::uint32_t row = 0; row < rows.count; ++row) {
            const std::uint32_t row_start = wrap(rows.first + row) * side_;
            scan(row_start + columns.first, before_edge);
            scan(row_start, columns.count - before_edge);
        }
    }

private:
    struct Cells {
        std::uint32_t first;
        std::uint32_t count;
    };

    Cells cells_across(float centre, float radius) const;
    std::uint32_t cell_of(Vec3 position) const;
    std::uint32_t wrap(std::uint32_t coordinate) const { return coordinate & (side_ - 1); }

    std::uint32_t side_ = 1; // Cells along an edge: a power of two.
    std::pmr::vector<std::uint32_t> starts_;
    std::pmr::vector<Entry> entries_;
};

} // namespace troupe::sense

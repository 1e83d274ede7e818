// Coarse views of a mesh, for long searches: layers of ever larger square cells, each of which knows the cost of the
// way between every two of its entrances (after Botea, Müller and Schaeffer, 2004, and Delling and others, 2011).
#pragma once

#include "surface.h"

#include <array>
#include <memory>
#include <vector>

namespace troupe {
class Scheduler;
}

namespace troupe::nav {

struct Mesh;

/// A cell of one layer is this many cells of the layer below across.
inline constexpr int layer_factor = 4;
/// On open ground a side has this many entrances. A route through them is then 0.1% longer than a straight line.
inline constexpr int entrances_per_side = 8;

/// Whether a search follows the ways that lead from its start, or those that lead to it.
enum class Direction : std::uint8_t { outwards, inwards };

/// The end of a link that leaves its cell.
struct Hop {
    std::uint64_t key = 0; ///< As in its LinkEnd.
    std::uint32_t far_tile = 0;
    float cost = 0;
    bool leads_out = false;
    bool leads_in = false;

    bool operator==(const Hop&) const = default;
    bool leads(Direction direction) const { return direction == Direction::outwards ? leads_out : leads_in; }
};

/// Where a cell can be entered and left.
struct Entrances {
    /// Where an entrance of an upper layer is in the layer below.
    struct Source {
        std::uint32_t cell = 0;
        std::uint32_t entrance = 0;

        bool operator==(const Source&) const = default;
    };

    /// Side after side, then the hops. The next cell lists the same points, in the same order, for its opposite side.
    std::vector<Location> places;
    std::array<std::uint32_t, square_sides + 1> side_starts{};
    std::vector<float> rates; ///< For those on the sides: the cost of the cheaper ground at it.
    std::vector<Hop> hops;    ///< By key.
    std::vector<Source> sources;

    bool operator==(const Entrances&) const = default;
    std::size_t size() const { return places.size(); }
    std::uint32_t first_hop() const { return side_starts.back(); }
    /// The entrance of a hop that it has.
    std::uint32_t of_hop(std::uint64_t key) const {
        return first_hop() +
               static_cast<std::uint32_t>(std::ranges::lower_bound(hops, key, {}, &Hop::key) - hops.begin());
    }
};

/// A function of its entrances and of the tiles in it alone, so an edit changes only the cells that it touches.
struct Cell {
    static constexpr std::uint16_t no_way = 0xffff;
    static constexpr std::int16_t max_compact_steps = 0x3fff; ///< So that the sum of two fits 16 bits.
    static constexpr std::size_t lanes = 8;

    Entrances entrances;
    std::uint64_t entrances_hash = 0;
    /// The cost from each entrance to each, within the cell. Rows are padded to whole lanes.
    std::vector<std::uint16_t> steps;
    std::vector<std::uint16_t> steps_back; ///< The same with rows for columns; empty if no link in it is one-way.
    float step = 1;                        ///< In lattice units.
    /// There is a way between every two, and none has more than `max_compact_steps`.
    bool is_compact = false;
    bool has_one_way_link = false;
    float min_cost = 1; ///< Of a unit of the way; 0 if it holds a shortcut.

    // Lowest layer only:
    float usual_cost = 1; ///< Of its largest piece of ground.
    bool is_even = true;  ///< All of its ground costs the least.
    /// What is connected within the cell, in either direction, for each part of each of its tiles, and each entrance.
    std::vector<std::uint32_t> part_regions;
    std::vector<std::uint32_t> entrance_regions;

    std::size_t stride() const { return (entrances.size() + lanes - 1) / lanes * lanes; }
    const std::uint16_t* matrix(Direction direction) const {
        return direction == Direction::inwards && has_one_way_link ? steps_back.data() : steps.data();
    }
    float cost(std::size_t from, std::size_t to, Direction direction = Direction::outwards) const {
        const std::uint16_t count = matrix(direction)[from * stride() + to];
        return count == no_way ? infinity : static_cast<float>(count) * step;
    }
};

struct Layer {
    /// Hashes of what a cell was made from, by which another version knows whether it can share it.
    struct Pedigree {
        std::uint64_t inside = 0;
        std::uint64_t around = 0; ///< With the tiles, or the lower cells, that touch it.
    };

    std::int32_t tiles_across = 1; ///< Of a cell.
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    std::int32_t tile_columns = 0;                  ///< Of the mesh.
    std::vector<std::shared_ptr<const Cell>> cells; ///< Row after row; never null.
    std::vector<Pedigree> pedigrees;

    std::int32_t column_of(std::uint32_t cell) const { return static_cast<std::int32_t>(cell % columns); }
    std::int32_t row_of(std::uint32_t cell) const { return static_cast<std::int32_t>(cell / columns); }
    std::uint32_t cell_of_tile(std::uint32_t tile) const {
        return tile / tile_columns / tiles_across * columns + tile % tile_columns / tiles_across;
    }
    /// The cell beyond a side that has entrances.
    std::uint32_t beyond(std::uint32_t cell, int side) const {
        const std::int32_t step = side < 2 ? 1 : columns;
        return side % 2 == 0 ? cell - step : cell + step;
    }
    /// What a cell covers of a grid that is `factor` times as fine and has this size.
    Block block_of(std::uint32_t cell, std::int32_t factor, std::int32_t fine_columns, std::int32_t fine_rows) const {
        const std::int32_t column = column_of(cell) * factor;
        const std::int32_t row = row_of(cell) * factor;
        return {column, row, std::min(column + factor, fine_columns) - 1, std::min(row + factor, fine_rows) - 1};
    }
};

/// Finest first. A mesh that is only a few cells across has none.
using Hierarchy = std::vector<Layer>;

/// `signatures` has, for each tile, a hash of all that a cell reads in it. Cells that would come out as they are in one
/// of the `donors`, which have the same grid, are shared with it.
Hierarchy build_hierarchy(const Mesh& mesh, std::vector<std::uint64_t> signatures,
                          std::span<const Hierarchy* const> donors, Scheduler* scheduler);
/// Without the cells that it has in common with `shared`, which may be null.
std::size_t memory_of(const Hierarchy& hierarchy, const Hierarchy* shared);

/// The cell of a layer in which a polygon lies.
std::uint32_t cell_of(const Mesh& mesh, const Layer& layer, PolygonId polygon);
/// Cells of a layer between two places, along the longer axis; 0 if there is no such layer.
std::int32_t cells_between(const Mesh& mesh, const Location& from, const Location& to, std::size_t layer);
/// The tiles of a cell.
Block tiles_of(const Mesh& mesh, const Layer& layer, std::uint32_t cell);
/// The region of a polygon within its cell of the lowest layer.
std::uint32_t region_of(const Mesh& mesh, const Layer& lowest, const Cell& cell, PolygonId polygon);

} // namespace troupe::nav

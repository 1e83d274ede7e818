// A tile's clear floors in Recast's form, less the rows and columns in which nothing changes.
#include "recast_field.h"

#include <recastnavigation/RecastAlloc.h>

namespace troupe::bake {
namespace {

/// Regions end after about so many rows, since triangulating one takes the square of its corners.
constexpr int band_rows = 12;
constexpr std::uint8_t absent = RC_NOT_CONNECTED;

template <class T>
void renew(T*& array, std::size_t count) {
    rcFree(array);
    array = static_cast<T*>(rcAlloc(sizeof(T) * std::max<std::size_t>(count, 1), RC_ALLOC_PERM));
}

/// The lines on both sides of every edge of the clear ground and of the tile. Recast's corners can lie only there.
std::vector<int> lines_with_edges(const Floors& floors, const Grid& grid, int FloorAt::* axis) {
    const int first = grid.border_cells - 1;
    const int last = grid.border_cells + grid.tile_cells;
    const std::array<int, 4>& steps = axis == &FloorAt::x ? step_x : step_z;
    std::vector<bool> needed(floors.size());
    needed[first] = needed[first + 1] = needed[last - 1] = needed[last] = true;
    for (const FloorAt& place : floors.margin()) {
        const Floor& floor = floors[place.floor];
        if (floors.is_clear(floor)) continue;
        for (int direction = 0; direction < 4; ++direction) {
            const std::uint32_t beside = floor.links[direction];
            if (steps[direction] == 0 || beside == none || !floors.is_clear(floors[beside])) continue;
            needed[place.*axis] = needed[place.*axis + steps[direction]] = true;
        }
    }
    std::vector<int> lines;
    for (int line = first; line <= last; ++line) {
        if (needed[line]) lines.push_back(line);
    }
    return lines;
}

} // namespace

RecastField::RecastField(const Floors& floors, const Grid& grid)
    : floors_(floors),
      columns_(lines_with_edges(floors, grid, &FloorAt::x)),
      rows_(lines_with_edges(floors, grid, &FloorAt::z)),
      layers_(floors.count(), absent) {
    field_.width = static_cast<int>(columns_.size());
    field_.borderSize = 1;
    field_.cs = field_.ch = 1;
}

/// Recast's 16-bit heights serve only to tell storeys apart, so they are stretched over the tile's range.
void RecastField::scale_heights() {
    float top = -infinity;
    for (const int z : rows_) {
        const std::uint32_t end = floors_.start((z + 1) * floors_.size());
        for (std::uint32_t floor = floors_.start(z * floors_.size()); floor < end; ++floor) {
            base_ = std::min(base_, floors_[floor].height);
            top = std::max(top, floors_[floor].height);
        }
    }
    step_ = std::max(0.002f, (top - base_) / 65'000);
}

/// Stretches of connected floor along a row, in all storeys.
int RecastField::runs_in(int row) const {
    const rcCompactCell* const cells = &field_.cells[static_cast<std::ptrdiff_t>(row) * field_.width];
    int runs = static_cast<int>(cells[1].count);
    for (std::uint32_t span = cells[2].index; span < cells[field_.width - 1].index; ++span)
        runs += rcGetCon(field_.spans[span], 0) == absent ? 1 : 0;
    return runs;
}

// Recast keeps room for fewer runs in a row than the field has rows or columns, and writes beyond it for more. So a
// field of many storeys is lengthened by copies of one row, which change no contour.
Result<void> RecastField::fill() {
    scale_heights();
    if (auto copied = copy_rows(floors_.count()); !copied) return copied;
    int runs = 0;
    for (int row = 1; row < field_.height - 1; ++row) runs = std::max(runs, runs_in(row));
    if (runs < std::max(field_.width, field_.height)) return {};

    const std::size_t copies = runs + 1 - field_.height;
    const std::size_t spans = field_.cells[std::ptrdiff_t{2} * field_.width].index - field_.cells[field_.width].index;
    rows_.insert(rows_.begin() + 1, copies, int{rows_[1]});
    return copy_rows(field_.spanCount + copies * spans);
}

Result<void> RecastField::copy_rows(std::size_t room) {
    if (room >= 1 << 24) return Error{"the ground is too intricate for one tile; lower --tile"};
    field_.height = static_cast<int>(rows_.size());
    field_.spanCount = 0;
    renew(field_.cells, columns_.size() * rows_.size());
    renew(field_.spans, room);
    renew(field_.areas, room);
    if (field_.cells == nullptr || field_.spans == nullptr || field_.areas == nullptr) {
        return Error{"there is not enough memory"};
    }
    unsigned char band = 1;
    for (int row = 0, band_start = 0; row < field_.height; ++row) {
        if (row - band_start >= band_rows && rows_[row] == rows_[row - 1] + 1) {
            band = band == 1 ? 2 : 1;
            band_start = row;
        }
        for (int column = 0; column < field_.width; ++column) {
            if (!copy_cell(column, row, band)) return Error{"more than 63 storeys lie above one another"};
        }
    }

    return {};
}

bool RecastField::copy_cell(int column, int row, unsigned char band) {
    const int source = rows_[row] * floors_.size() + columns_[column];
    const int cell = row * field_.width + column;
    const int first = field_.spanCount;
    for (std::uint32_t floor = floors_.start(source); floor < floors_.start(source + 1); ++floor) {
        if (!floors_.is_clear(floors_[floor])) continue;
        const int layer = field_.spanCount - first;
        if (layer == absent) return false;
        const auto y = static_cast<unsigned short>((floors_[floor].height - base_) / step_);
        field_.spans[field_.spanCount] = {.y = y, .reg = 0, .con = 0xffffff, .h = 255};
        field_.areas[field_.spanCount] = band;
        layers_[floor] = static_cast<std::uint8_t>(layer);
        if (column > 0) link_back(floor, 0, columns_[column] - columns_[column - 1], cell - 1, layer);
        if (row > 0) link_back(floor, 3, rows_[row] - rows_[row - 1], cell - field_.width, layer);
        ++field_.spanCount;
    }
    field_.cells[cell] = {static_cast<unsigned>(first) & 0xffffff,
                          static_cast<unsigned>(field_.spanCount - first) & 0xff};
    return true;
}

/// Links the span being copied with the one that some steps lead back to, from both ends.
inline void RecastField::link_back(std::uint32_t floor, int direction, int steps, int cell_behind, int layer) {
    for (; steps > 0 && floor != none; --steps) floor = floors_[floor].links[direction];
    if (floor == none || layers_[floor] == absent) return;
    rcSetCon(field_.spans[field_.spanCount], direction, layers_[floor]);
    rcSetCon(field_.spans[field_.cells[cell_behind].index + layers_[floor]], direction ^ 2, layer);
}

} // namespace troupe::bake

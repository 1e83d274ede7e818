// Gives polygons whose corners do not tell the ground's shape a shared grid of heights, as coarse as will do.
#include "height_patches.h"

#include "ground_samples.h"

namespace troupe::bake {
namespace {

constexpr float fan_tolerance = 0.11f; ///< Metres.
constexpr float patch_tolerance = 0.125f;
constexpr int coarsest_spacing = 16;  ///< Cells.
constexpr int samples_per_patch = 24; ///< What one more patch costs in memory, counted in samples.
constexpr float greatest_range = 400; ///< Metres that a patch's 16 bits span, with room to overshoot.
constexpr float unknown = infinity;

struct Polygon {
    std::size_t index = 0;
    float height = 0; ///< Of one corner.
    GroundSamples ground;
};
using Polygons = std::vector<const Polygon*>;

/// The samples, `spacing` cells apart, around a box of cells. There are at least two each way.
CellBox samples_around(const CellBox& cells, int spacing) {
    return {cells.min_x / spacing, cells.min_z / spacing, cells.max_x / spacing + 1, cells.max_z / spacing + 1};
}

/// The ground under polygons that do not overlap, and a grid of samples fitted to it.
class Sheet {
public:
    Sheet(const CellBox& cells, int spacing, float storey)
        : spacing_(spacing),
          storey_(storey),
          box_(samples_around(cells, spacing)),
          width_((box_.columns() - 1) * spacing + 1),
          depth_((box_.rows() - 1) * spacing + 1),
          ground_(static_cast<std::size_t>(width_) * depth_, unknown) {}

    /// Refuses ground that lies over or under what the sheet holds, or right beside another storey of it.
    bool add(const GroundSamples& ground) {
        if (touches_other_storey(ground)) return false;
        for (const auto& row : ground.rows()) {
            const float* held = &ground_[cell_of(row)];
            bool clashes = false;
            for (const float height : ground.heights(row)) {
                clashes |= *held != unknown && std::abs(*held - height) > patch_tolerance;
                ++held;
            }
            if (clashes) return false;
        }
        for (const auto& row : ground.rows()) std::ranges::copy(ground.heights(row), &ground_[cell_of(row)]);
        return true;
    }

    /// A sample on known ground takes its height. The others, beyond the rim, get what suits the ground beside them.
    void fit(float fallback) {
        samples_.clear();
        std::vector<LatticePoint> loose;
        for (int row = 0; row < box_.rows(); ++row) {
            for (int column = 0; column < box_.columns(); ++column) {
                const float exact = ground_[(row * width_ + column) * spacing_];
                const float height = exact != unknown ? exact : mean_around(column, row);
                if (exact == unknown && height != unknown && spacing_ > 1) loose.push_back({column, row});
                fallback = height != unknown ? height : fallback;
                samples_.push_back(fallback);
            }
        }
        for (int sweep = 0; sweep < 3; ++sweep) {
            for (const LatticePoint sample : loose) relax(sample.x, sample.z);
        }
    }

    bool fits(const GroundSamples& ground) const {
        const float per_cell = 1 / static_cast<float>(spacing_);
        for (const auto& row : ground.rows()) {
            const int z = row.z - box_.min_z * spacing_;
            const std::span<const float> heights = ground.heights(row);
            const int first = row.first_x - box_.min_x * spacing_;
            for (int column = first / spacing_; column * spacing_ < first + row.count; ++column) {
                const float left = between_rows(column, z);
                const float slope = (between_rows(column + 1, z) - left) * per_cell;
                const int end = std::min(first + row.count, (column + 1) * spacing_);
                for (int x = std::max(first, column * spacing_); x < end; ++x) {
                    const float fitted = left + slope * static_cast<float>(x - column * spacing_);
                    if (std::abs(fitted - heights[x - first]) > patch_tolerance) return false;
                }
            }
        }
        return true;
    }

    /// The part of the grid that some cells need.
    HeightPatchDef patch(const CellBox& cells) const {
        const CellBox used = samples_around(cells, spacing_);
        std::vector<float> heights;
        for (int z = used.min_z; z <= used.max_z; ++z) {
            for (int x = used.min_x; x <= used.max_x; ++x) heights.push_back(sample(x - box_.min_x, z - box_.min_z));
        }
        const int spacing = spacing_ * units_per_cell;
        HeightPatchDef patch{
            .origin = {used.min_x * spacing + units_per_cell / 2, used.min_z * spacing + units_per_cell / 2},
            .spacing = spacing,
            .columns = static_cast<std::uint16_t>(used.columns()),
            .base = std::ranges::min(heights)};
        patch.samples.reserve(heights.size());
        for (const float height : heights) {
            const float steps = std::min((height - patch.base) / HeightPatchDef::sample_step, 65'535.0f);
            patch.samples.push_back(static_cast<std::uint16_t>(round_down(steps + 0.5f)));
        }
        return patch;
    }

private:
    int cell_of(const GroundSamples::Row& row) const {
        return (row.z - box_.min_z * spacing_) * width_ + row.first_x - box_.min_x * spacing_;
    }

    /// Heights blend between cells, so a polygon's rim would be pulled towards such a neighbour.
    bool touches_other_storey(const GroundSamples& ground) const {
        const auto rows = ground.rows();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const GroundSamples::Row& row = rows[i];
            // Only the cells at a row's ends, beyond those of the rows on either side, have neighbours outside.
            int inner_first = row.first_x + row.count;
            int inner_end = inner_first;
            if (i > 0 && i + 1 < rows.size()) {
                const auto end_of = [](const GroundSamples::Row& any) { return any.first_x + any.count; };
                inner_first = std::max({rows[i - 1].first_x, row.first_x, rows[i + 1].first_x}) + 1;
                inner_end = std::min({end_of(rows[i - 1]), end_of(row), end_of(rows[i + 1])}) - 1;
            }
            for (int x = row.first_x; x < row.first_x + row.count; ++x) {
                if (x == inner_first) x = std::max(x, inner_end);
                if (differs_around(x, row.z, ground.heights(row)[x - row.first_x])) return true;
            }
        }
        return false;
    }

    bool differs_around(int field_x, int field_z, float height) const {
        const int x = field_x - box_.min_x * spacing_;
        const int z = field_z - box_.min_z * spacing_;
        bool differs = false;
        for (int row = std::max(0, z - 1); row <= std::min(depth_ - 1, z + 1); ++row) {
            for (int column = std::max(0, x - 1); column <= std::min(width_ - 1, x + 1); ++column) {
                const float held = ground_[row * width_ + column];
                differs |= held != unknown && std::abs(held - height) > storey_;
            }
        }
        return differs;
    }

    float sample(int column, int row) const { return samples_[row * box_.columns() + column]; }
    float between_rows(int column, int z) const {
        const int row = z / spacing_;
        const float part = static_cast<float>(z - row * spacing_) / static_cast<float>(spacing_);
        return sample(column, row) + (sample(column, row + 1) - sample(column, row)) * part;
    }

    /// Visits known ground within `reach` cells of a sample, as (x, z, height), thinned out for speed.
    template <class Visit>
    void for_ground_around(int column, int row, int reach, Visit visit) const {
        const int stride = std::max(1, spacing_ / 3);
        const int end_x = std::min(width_ - 1, column * spacing_ + reach + 1);
        const int end_z = std::min(depth_ - 1, row * spacing_ + reach + 1);
        for (int z = std::max(0, row * spacing_ - reach); z < end_z; z += stride) {
            for (int x = std::max(0, column * spacing_ - reach); x < end_x; x += stride) {
                if (ground_[z * width_ + x] != unknown) visit(x, z, ground_[z * width_ + x]);
            }
        }
    }

    float mean_around(int column, int row) const {
        float sum = 0;
        float count = 0;
        for_ground_around(column, row, spacing_, [&](int /*x*/, int /*z*/, float height) {
            sum += height;
            ++count;
        });
        return count > 0 ? sum / count : unknown;
    }

    /// One step of least squares: moves a sample to where it best suits the ground that it bears on.
    void relax(int column, int row) {
        const float per_cell = 1 / static_cast<float>(spacing_);
        const auto nearness = [&](int cell, int line) {
            return 1 - static_cast<float>(std::abs(cell - line * spacing_)) * per_cell;
        };
        float pull = 0;
        float stiffness = 0.05f; // Ground that barely depends on the sample must not fling it far.
        for_ground_around(column, row, spacing_ - 1, [&](int x, int z, float height) {
            const int left = x / spacing_;
            const float fitted =
                between_rows(left + 1, z) + (between_rows(left, z) - between_rows(left + 1, z)) * nearness(x, left);
            const float weight = nearness(x, column) * nearness(z, row);
            pull += weight * (height - fitted);
            stiffness += weight * weight;
        });
        samples_[row * box_.columns() + column] += pull / stiffness;
    }

    int spacing_;
    float storey_; ///< Metres between neighbouring cells that cannot be one surface.
    CellBox box_;  ///< Of samples.
    int width_;    ///< In cells.
    int depth_;
    std::vector<float> ground_;
    std::vector<float> samples_;
};

CellBox box_of(const Polygons& polygons) {
    CellBox box;
    for (const Polygon* polygon : polygons) box = box.joined(polygon->ground.box());
    return box;
}

/// Takes out of `waiting` its first polygon, and those that are cheaper in one patch with it than in their own.
Polygons take_group(Polygons& waiting, int spacing) {
    const auto cost = [spacing](const CellBox& cells) {
        const CellBox samples = samples_around(cells, spacing);
        return samples.columns() * samples.rows() + samples_per_patch;
    };
    const float height = waiting.front()->height;
    CellBox box = waiting.front()->ground.box();
    Polygons group;
    for (std::size_t size = none; size != group.size();) {
        size = group.size();
        Polygons others;
        for (const Polygon* polygon : waiting) {
            const CellBox joined = box.joined(polygon->ground.box());
            const bool joins = cost(joined) <= cost(box) + cost(polygon->ground.box()) &&
                               std::abs(polygon->height - height) < greatest_range / 2;
            (joins ? group : others).push_back(polygon);
            if (joins) box = joined;
        }
        waiting = std::move(others);
    }
    return group;
}

/// Returns the polygons that need a finer spacing.
Polygons patch_at_spacing(TileDef& tile, Polygons waiting, int spacing, float storey) {
    Polygons too_rough;
    while (!waiting.empty()) {
        const Polygons group = take_group(waiting, spacing);
        Sheet sheet{box_of(group), spacing, storey};
        Polygons held;
        for (const Polygon* polygon : group) (sheet.add(polygon->ground) ? held : waiting).push_back(polygon);
        sheet.fit(held.front()->height);
        Polygons served;
        for (const Polygon* polygon : held) {
            (spacing == 1 || sheet.fits(polygon->ground) ? served : too_rough).push_back(polygon);
        }
        if (served.empty()) continue;
        for (const Polygon* polygon : served) {
            tile.patch_of[polygon->index] = static_cast<std::uint16_t>(tile.patches.size());
        }
        tile.patches.push_back(sheet.patch(box_of(served)));
    }
    return too_rough;
}

std::vector<Polygon> uneven_polygons(const TileDef& tile, const Floors& floors) {
    std::vector<Polygon> uneven;
    std::vector<Vec3> corners;
    std::size_t next_corner = 0;
    for (std::size_t index = 0; index < tile.sides.size(); ++index) {
        corners.clear();
        while (corners.size() < tile.sides[index]) {
            const std::uint16_t vertex = tile.corners[next_corner++];
            corners.push_back(lift(in_cells({tile.x[vertex], tile.z[vertex]}), tile.heights[vertex]));
        }
        GroundSamples ground{corners, floors};
        if (!ground.fits_fan(corners, fan_tolerance)) uneven.push_back({index, corners[0].y, std::move(ground)});
    }
    return uneven;
}

} // namespace

void add_height_patches(TileDef& tile, const Floors& floors) {
    const std::vector<Polygon> uneven = uneven_polygons(tile, floors);
    Polygons waiting;
    for (const Polygon& polygon : uneven) waiting.push_back(&polygon);
    for (int spacing = coarsest_spacing; !waiting.empty(); spacing /= 2) {
        waiting = patch_at_spacing(tile, std::move(waiting), spacing, floors.reach());
    }
}

} // namespace troupe::bake

// The height of the ground in each cell under a polygon.
#include "ground_samples.h"

namespace troupe::bake {
namespace {

/// The least and greatest x of a convex polygon between two values of z.
std::pair<float, float> extent_between(std::span<const Vec3> corners, float near, float far) {
    std::pair extent{infinity, -infinity};
    const auto include = [&](float x) { extent = {std::min(extent.first, x), std::max(extent.second, x)}; };
    Vec3 a = corners.back();
    for (const Vec3 b : corners) {
        if (b.z >= near && b.z <= far) include(b.x);
        for (const float z : {near, far}) {
            if ((a.z < z) != (b.z < z)) include(a.x + (b.x - a.x) * (z - a.z) / (b.z - a.z));
        }
        a = b;
    }
    return extent;
}

} // namespace

GroundSamples::GroundSamples(std::span<const Vec3> corners, const Floors& floors) {
    const auto [nearest, furthest] = std::ranges::minmax(corners, {}, &Vec3::z);
    int known_x = round_down(nearest.x);
    float known_height = nearest.y;
    for (int z = round_down(nearest.z); z < round_up(furthest.z); ++z) {
        const auto [left, right] = extent_between(corners, static_cast<float>(z), static_cast<float>(z + 1));
        const int first = round_down(left);
        const int last = std::max(first, round_up(right) - 1);
        if (!rows_.empty()) {
            // Ground is followed from cell to cell, starting where this row touches the one before.
            const Row& before = rows_.back();
            known_x = std::clamp(first, before.first_x, before.first_x + before.count - 1);
            known_height = heights(before)[known_x - before.first_x];
        }
        add_row(floors, {z, first, last - first + 1, heights_.size()}, std::clamp(known_x, first, last), known_height);
        box_ = box_.joined({first, z, last, z});
    }
}

void GroundSamples::add_row(const Floors& floors, Row row, int known_x, float known_height) {
    rows_.push_back(row);
    heights_.resize(row.start + row.count);
    const auto follow = [&](int from, int end, int step) {
        float height = known_height;
        for (int x = from; x != end; x += step) {
            if (const Floor* floor = floors.near(x, row.z, height)) height = floor->surface;
            heights_[row.start + (x - row.first_x)] = height;
        }
    };
    follow(known_x, row.first_x + row.count, 1);
    follow(known_x, row.first_x - 1, -1);
}

bool GroundSamples::fits_fan(std::span<const Vec3> corners, float tolerance) const {
    for (std::size_t i = 2; i < corners.size(); ++i) {
        if (!fits_triangle(std::array{corners[0], corners[i - 1], corners[i]}, tolerance)) return false;
    }
    return true;
}

// A long, thin triangle can pass between all the cells' centres, so it is compared along its longest side.
bool GroundSamples::fits_sliver(std::span<const Vec3, 3> corners, float twice_area, float tolerance) const {
    constexpr float widest_sliver = 2; // Cells.
    constexpr int parts = 8;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 run = corners[(i + 1) % 3] - corners[i];
        const float cells = length(flat(run));
        if (cells < parts || twice_area > widest_sliver * cells) continue;
        for (int part = 1; part < parts; ++part) {
            const Vec3 point = corners[i] + run * (static_cast<float>(part) / parts);
            const Row& row = rows_[std::clamp(round_down(point.z), rows_.front().z, rows_.back().z) - rows_.front().z];
            const float ground = heights(row)[std::clamp(round_down(point.x) - row.first_x, 0, row.count - 1)];
            if (std::abs(point.y - ground) > tolerance) return false;
        }
    }
    return true;
}

bool GroundSamples::fits_triangle(std::span<const Vec3, 3> corners, float tolerance) const {
    const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (std::abs(normal.y) < 1e-3f) return true;
    if (!fits_sliver(corners, std::abs(normal.y), tolerance)) return false;
    const Vec2 gradient = flat(normal) * (-1 / normal.y);
    for (const Row& row : rows_) {
        const float z = static_cast<float>(row.z) + 0.5f;
        const auto [left, right] = extent_between(corners, z, z);
        if (left > right) continue;
        const int last = std::min(row.first_x + row.count - 1, round_down(right - 0.5f));
        for (int x = std::max(row.first_x, round_up(left - 0.5f)); x <= last; ++x) {
            const float plane = corners[0].y + dot(gradient, Vec2{static_cast<float>(x) + 0.5f, z} - flat(corners[0]));
            if (std::abs(plane - heights(row)[x - row.first_x]) > tolerance) return false;
        }
    }
    return true;
}

} // namespace troupe::bake

// The background of every map: the level's solids, its navmesh shaded by height, and its markers.
#pragma once

#include "picture/sheet.h"

#include <troupe/nav/navmesh.h>

#include <set>

namespace troupe::cli {

class Ground {
public:
    /// Shows every island, each in its own tint.
    explicit Ground(NavMesh mesh);
    /// Shows the islands under these points, so that a roof does not hide the floor on which things happen.
    Ground(NavMesh mesh, std::span<const Vec3> points);

    /// What a map of `action` should show: all of the ground if the action spans much of it, else its surroundings.
    Bounds frame(const Bounds& action) const;
    void draw(Sheet& sheet) const;
    /// Call it after the picture's own labels, which matter more.
    void label_markers(Sheet& sheet) const;
    void add_legend(Sheet& sheet) const;

private:
    bool shows(std::uint32_t island) const { return islands_.empty() || islands_.contains(island); }
    void measure();
    Colour colour(std::uint32_t island, float height) const;
    void fill(Sheet& sheet, std::uint32_t island, std::span<const Vec3> corners, std::span<const Point> points) const;

    NavMesh mesh_;
    std::set<std::uint32_t> islands_; // Empty: all of them.
    Bounds bounds_;                   // Of the islands that are shown.
};

} // namespace troupe::cli

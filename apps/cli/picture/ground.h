// The background of every map: the level's solids, its navmesh shaded by height and area, its links and its markers.
#pragma once

#include "picture/fixtures.h"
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
    /// What gives a polygon its colour, beside its height.
    struct Kind {
        std::uint32_t island = 0;
        AreaId area = AreaId::ground;
    };

    bool shows(std::uint32_t island) const {
        return islands_.empty() || island == no_island || islands_.contains(island);
    }
    bool shows(Vec3 point) const;
    Colour colour(Kind kind, float height) const;
    void fill(Sheet& sheet, Kind kind, std::span<const Vec3> corners, std::span<const Point> points) const;
    void add_area_legend(Sheet& sheet) const;
    void add_island_legend(Sheet& sheet) const;

    NavMesh mesh_;
    std::set<std::uint32_t> islands_; // Empty: all of them.
    Fixtures fixtures_;
    Bounds bounds_;          // Of the islands that are shown.
    std::set<AreaId> areas_; // On those, other than ground. If there are any, islands give up their tints.
};

} // namespace troupe::cli

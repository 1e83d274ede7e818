// A quick look at a level, to lay out its grid and to tell the user when its units or axes seem wrong.
#pragma once

#include "grid.h"

#include <troupe/bake/bake.h>

#include <string>

namespace troupe::bake {

/// A def's cells, laid out from `origin`, with no tiles yet.
Grid lay_cells(const BakeDef& def, Vec3 origin);
/// The cells that a tile has along its side, unless the whole level has fewer.
int usual_tile_cells(const BakeDef& def);

class Survey {
public:
    /// The geometry must be valid, with at least one triangle.
    Survey(const Geometry& geometry, const BakeDef& def);

    const Bounds& bounds() const { return bounds_; }
    /// Refuses a bake that would take far longer than anybody means it to.
    Result<Grid> plan_grid(Report& warnings) const;
    /// The likely reason why no ground was found. `saw_floor`: there was some, but nowhere wide enough.
    /// `saw_ban`: volumes or water took some away.
    std::string explain_emptiness(bool saw_floor, bool saw_ban) const;
    /// Warns if a mesh with `area` square metres is probably not what the user wanted.
    /// `thinned`: ground was taken away on purpose.
    void review(double area, bool thinned, Report& warnings) const;

private:
    Result<void> check_size(float cell) const;
    bool seems_on_its_side() const;
    bool seems_centimetres() const;
    bool seems_upside_down() const;
    std::string size_text() const;

    BakeDef def_;
    Bounds bounds_;
    // Square metres of the triangles that would be walkable if each axis pointed up.
    double facing_x_ = 0;
    double facing_y_ = 0;
    double facing_z_ = 0;
    double facing_minus_z_ = 0;
    double facing_down_ = 0;
    double footprint_ = 0;  ///< Square metres of all triangles' bounding rectangles, seen from above.
    double long_share_ = 0; ///< Of triangles that have an edge longer than any in a building.
};

} // namespace troupe::bake

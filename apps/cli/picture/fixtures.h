// What lies on a navmesh's ground in a picture: links, obstacles and cover.
#pragma once

#include "picture/sheet.h"

#include <troupe/nav/navmesh.h>

namespace troupe::cli {

/// The stretch of a path or a track that is not walked.
inline Pen on_link(Pen pen) { return {pen.colour, pen.width, pen.width, 2 * pen.width}; }

class Fixtures {
public:
    /// `is_shown` tells whether the picture has the ground at a point.
    Fixtures(NavMesh mesh, FunctionRef<bool(Vec3)> is_shown);

    /// As a `backdrop` to paths, links are faint and cover is left out.
    void draw(Sheet& sheet, bool backdrop) const;
    void add_legend(Sheet& sheet, bool backdrop) const;

private:
    struct Link {
        const LinkDef* def;
        std::size_t area;
        bool is_usable;
    };

    NavMesh mesh_;
    std::vector<Link> links_;
};

} // namespace troupe::cli

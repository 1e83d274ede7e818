// The pictures of a navmesh and of paths on it.
#pragma once

#include "io/queries.h"

#include <troupe/nav/path.h>

#include <string>
#include <vector>

namespace troupe::cli {

struct LinkTaken {
    std::size_t point = 0; ///< It leads to this point of the path from the one before.
    LinkId link = LinkId::none;
};

/// A query with a path that outlives its search.
struct Answer {
    Query query{};
    PathStatus status = PathStatus::off_mesh;
    std::vector<Vec3> points{};
    float length = 0;
    // Only on a navmesh:
    std::optional<float> cost{};
    std::uint32_t work = 0;
    std::vector<LinkTaken> links{};

    bool falls_short() const { return status != PathStatus::complete && !points.empty(); }
};

struct Caption {
    std::string file{}; ///< Of the picture. Its extension picks the format.
    std::string title{};
    std::string subtitle{};
};

Result<Bytes> draw_navmesh(const Caption& caption, const NavMesh& mesh);
Result<Bytes> draw_paths(const Caption& caption, const NavMesh& mesh, std::span<const Answer> answers);

} // namespace troupe::cli

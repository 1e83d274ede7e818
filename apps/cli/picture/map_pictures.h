// The pictures of a navmesh and of paths on it.
#pragma once

#include "io/queries.h"

#include <troupe/nav/path.h>

#include <string>
#include <vector>

namespace troupe::cli {

/// A query with a path that outlives its search.
struct Answer {
    Query query{};
    PathStatus status = PathStatus::off_mesh;
    std::vector<Vec3> points{};
    float length = 0;
};

struct Caption {
    std::string file{}; ///< Of the picture. Its extension picks the format.
    std::string title{};
    std::string subtitle{};
};

Result<Bytes> draw_navmesh(const Caption& caption, const NavMesh& mesh);
Result<Bytes> draw_paths(const Caption& caption, const NavMesh& mesh, std::span<const Answer> answers);

} // namespace troupe::cli

// What the tests of every format ask of a mesh.
#pragma once

#include "support/results.h"

#include <troupe/exchange/readers.h>
#include <troupe/nav/path.h>

namespace troupe::test {

inline NavMesh built(Result<NavMeshDef> def) { return must(NavMesh::build(must(std::move(def)))); }

/// The horizontal length of the shortest way; -1 if there is none.
inline double route(const NavMesh& mesh, Vec3 from, Vec3 to) {
    PathFinder finder{mesh};
    const Path path = finder.find(from, to, {.shortest = true});
    double metres = 0;
    for (std::size_t i = 1; i < path.points.size(); ++i) metres += length(flat(path.points[i] - path.points[i - 1]));
    return path.status == PathStatus::complete ? metres : -1;
}

inline std::string text_of(const Report& report) {
    std::string text;
    for (const Diagnostic& diagnostic : report.diagnostics()) text += diagnostic.text() + '\n';
    return text;
}

} // namespace troupe::test

// Bakes again only the part of a level that has changed.
#pragma once

#include <troupe/bake/bake.h>
#include <troupe/nav/edit.h>

#include <span>

namespace troupe::bake {

/// The edit that brings a mesh up to date with its level, whose triangles have changed only inside the `changed`
/// boxes. It holds the tiles near them, and the drops, jumps and cover that differ, as bake() would give them on the
/// same grid. The def must be the one that the mesh was baked with, though its volumes may change inside the boxes too.
///
/// The mesh keeps its other links, its obstacles, its markers and its triangles for sight. With seed points, new ground
/// is kept if it can be reached from one of them or from the ground around; tiles away from the boxes stay as they are.
/// Safe on any thread.
Result<NavMeshEdit> rebake(const Level& level, const BakeDef& def, const NavMesh& mesh, std::span<const Bounds> changed,
                           Scheduler* scheduler = nullptr);

} // namespace troupe::bake

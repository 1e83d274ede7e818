// A navmesh that is split for streaming: a folder with navmesh.nav, whose tiles are all unloaded, and .tiles files.
#pragma once

#include <troupe/nav/edit.h>

#include <string>

namespace troupe::cli {

/// The path of the navmesh that a .tiles file belongs to.
std::string navmesh_beside(const std::string& tiles_file);

/// Makes the folder, and refuses one that cannot be written to.
Result<void> prepare_split(const std::string& folder);
/// Writes a file for each square of `block` tiles a side, then the navmesh. Returns the number of squares.
Result<std::size_t> write_split(const NavMesh& mesh, const std::string& folder, int block, Scheduler& scheduler);

/// The edit that streams these files into a mesh.
Result<NavMeshEdit> read_tiles(const NavMesh& mesh, std::span<const std::string> files);

} // namespace troupe::cli

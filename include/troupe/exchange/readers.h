// Other programs' navigation data, as Troupe's. Every function is safe on any thread, and `name` is the file that its
// diagnostics name.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/result.h>
#include <troupe/nav/grid.h>
#include <troupe/nav/navmesh_def.h>

#include <string_view>
#include <vector>

namespace troupe::exchange {

/// Whether a file begins like one of Detour's. It may still be damaged, or of a kind that read_detour() refuses.
bool recognizes_detour(ByteView file);

/// A Detour navmesh set as RecastDemo saves it, or the data of one tile, with 32- or 64-bit references. Off-mesh
/// connections become links named by their user ids ("link 1000"), and area ids become areas of cost 1 ("area 3").
/// Pass the result to NavMesh::build().
Result<NavMeshDef> read_detour(ByteView file, std::string_view name = {}, Report* warnings = nullptr);

/// A Polyanya `.mesh` file of version 2 or 3. Its (x, y) is the point (x, 0, y).
Result<NavMeshDef> read_polyanya(ByteView file, std::string_view name = {}, Report* warnings = nullptr);

/// A Moving AI `.map` file. Its cell (x, y) has its centre at (x, 0, y). Pass the result to Grid::build().
Result<GridDef> read_moving_ai_map(ByteView file, std::string_view name = {});

/// One line of a `.scen` file.
struct PathProblem {
    Vec3 from{};
    Vec3 to{};
    double best_length = 0; ///< As the file states it.
};

/// A Moving AI `.scen` file, for a grid or for a Polyanya mesh.
Result<std::vector<PathProblem>> read_moving_ai_problems(ByteView file, std::string_view name = {});

/// The ground that a grid's open cells cover, whatever their weights.
Result<NavMeshDef> ground_of(const Grid& grid);

} // namespace troupe::exchange

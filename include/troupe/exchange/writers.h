// A navmesh as a model, for a level editor or an engine to show.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/geometry.h>
#include <troupe/core/result.h>
#include <troupe/nav/navmesh.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace troupe::exchange {

/// Each is named after its extension.
enum class ModelFormat : std::uint8_t { obj, gltf, glb };

constexpr std::array<std::string_view, 3> enum_names(ModelFormat /*unused*/) { return {"obj", "gltf", "glb"}; }

/// The walkable surface as triangles that face up, divided where that is needed to follow the ground.
Geometry surface_of(const NavMesh& mesh);
/// The same for one of its polygons.
Geometry surface_of(const NavMesh& mesh, const PolygonView& polygon);

/// The bytes of a self-contained file that holds surface_of() the mesh, with a material for each area, and its links as
/// lines. An empty mesh is refused.
Result<Bytes> write_model(const NavMesh& mesh, ModelFormat format);

/// The same for a level's solids, with their materials, and its markers.
Result<Bytes> write_level(const Level& level, ModelFormat format);

} // namespace troupe::exchange

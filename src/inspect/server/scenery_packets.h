// The large messages: a level and a navmesh.
#pragma once

#include "frames/frame.h"

namespace troupe::inspect {

/// Of a navmesh, only what lies this near to the page's camera is sent. Metres.
inline constexpr float navmesh_reach = 400;

std::string stage_packet(const Stage& stage, bool is_recording);
/// Its links and obstacles, and with `has_polygons` its ground.
std::string navmesh_packet(const NavMesh& mesh, std::optional<Vec3> focus, bool has_polygons);

} // namespace troupe::inspect

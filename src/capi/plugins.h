// What the C API takes from the plug-ins. A build that lacks one refuses, or does without.
#pragma once

#include "handles.h"

namespace troupe::capi {

NavMesh bake_level(const Level& level, const char* settings);
NavMesh bake_file(std::string_view path, const char* settings);
/// Null if the mesh has no geometry, or the build no collision.
std::unique_ptr<Collision> default_collision(const NavMesh& mesh);
brain::Registry default_nodes();
void open_scenario(TroupeWorld& into, std::string_view path, const brain::Registry* nodes, const char* settings);

} // namespace troupe::capi

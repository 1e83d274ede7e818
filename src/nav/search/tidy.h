// The last touches to a path that a search has found.
#pragma once

#include "mesh.h"
#include "search/trail.h"

namespace troupe::nav {

/// Moves its bends to where they cost least, and drops the turns that gain nothing.
void tidy(const Mesh& mesh, Trail& path);

/// In lattice units. The link is `none` for a walk.
float cost_of(const Mesh& mesh, const Location& from, const Step& to);
float cost_of(const Mesh& mesh, const Trail& path);

} // namespace troupe::nav

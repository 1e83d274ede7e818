// What a search may take for granted. A path is first sought as if there were no cheaper ground than between its ends,
// and no shortcut; its cost then shows whether any is near enough to matter.
#pragma once

#include "mesh.h"
#include "search/trail.h"

#include <optional>

namespace troupe::nav {

Outlook first_outlook(const Mesh& mesh, LatticePoint from, LatticePoint to);

/// One that holds for every path that could cost less than the first; none if the first outlook did.
std::optional<Outlook> wider_outlook(const Mesh& mesh, LatticePoint from, LatticePoint to, Outlook first, float cost);

} // namespace troupe::nav

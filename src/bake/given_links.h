// The links that a bake is given, by its def and by the level's markers.
#pragma once

#include <troupe/bake/explain.h>

namespace troupe::bake {

/// The def's links, each with a name, and one for each pair of markers `nav_link_NAME_from` and `nav_link_NAME_to`.
std::vector<LinkDef> gather_links(const Level& level, const BakeDef& def, Report& warnings);

using Explainer = FunctionRef<Explanation(Vec3)>;

/// Warns of each end that finds no ground.
void check_ends(const LinkDef& link, const NavMesh& ground, Explainer explain, Report& warnings);

} // namespace troupe::bake

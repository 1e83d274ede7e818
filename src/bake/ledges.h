// Turns the leaps along a tile's walls into a few edge links.
#pragma once

#include "leaps.h"

#include <string_view>

namespace troupe::bake {

inline constexpr std::string_view drop_area = "drop";
inline constexpr std::string_view jump_area = "jump";

/// Drops, then jumps. They are named by their area, their tile and a number: "drop 3.0.12".
std::vector<LinkDef> find_links(LeapFinder& finder, const NavMesh& mesh, std::span<const Rim> rims, TilePlace place,
                                const Grid& grid);

/// The tile along whose walls a link was found; none if the baker did not find it.
std::optional<TilePlace> origin_of(const LinkDef& link);

} // namespace troupe::bake

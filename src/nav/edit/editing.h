// The stages of an edit. A mesh is built by the same ones, as an edit of nothing.
#pragma once

#include "version.h"

#include <troupe/core/text.h>
#include <troupe/nav/edit.h>

#include <functional>
#include <map>

namespace troupe::nav {

/// Makes the edit in place, for each size of agent. After a failure the contents are of no use.
Result<void> apply(NavMeshEdit edit, std::span<Contents> sizes, Scheduler* scheduler);

Result<void> edit_costs(const NavMeshEdit& edit, Contents& contents);
/// Fails with a suggestion.
Result<AreaId> find_area(const Contents& contents, std::string_view name);
/// What each area costs a profile.
std::array<float, max_areas> costs_for(const Contents& contents, const ProfileDef& profile);

/// The tiles to make again, by their index, with their new definitions if they have any.
using StaleTiles = std::map<std::uint32_t, std::optional<TileDef>>;

Result<void> edit_obstacles(const NavMeshEdit& edit, Contents& contents, StaleTiles& stale);
/// Cuts the obstacles into the tiles, and joins these to their neighbours. Returns, for each place of the grid,
/// whether it has a new tile, as those neighbours do.
Result<std::vector<bool>> remake_tiles(StaleTiles stale, Contents& contents, Scheduler* scheduler);
/// Also finds the ends of the other links again where the tiles are new.
Result<void> edit_links(const NavMeshEdit& edit, const std::vector<bool>& new_tiles, Contents& contents);

/// Fills in the mesh's link ends and shortcuts.
void list_link_ends(Mesh& mesh);
Islands label_islands(const Mesh& mesh);

/// `there is no KIND called 'NAME'`, with a suggestion.
Error unknown_name(std::string_view kind, std::string_view name, const auto& items, const auto& name_of) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(std::invoke(name_of, item));
    return Error{"there is no " + std::string{kind} + " called '" + std::string{name} + "'" +
                 did_you_mean(name, names)};
}

} // namespace troupe::nav

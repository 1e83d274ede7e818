// Finds the ground at the ends of links, and lists the ends that a profile can use.
#include "edit/features.h"

#include <troupe/core/archive.h>

#include <numeric>
#include <tuple>

namespace troupe::nav {
namespace {

constexpr float crossing_spacing = 1; // Metres.
constexpr float max_crossings = 1024;
constexpr float min_cost = 0.05f; // Metres. Searches count on no step being free.
constexpr float min_saving = 2;   // Metres that a link must save for searches to look out for it from afar.

Block tiles_around(Vec3 a, Vec3 b, float reach, const Surface& surface) {
    return surface.grid.around(surface.lattice.to_lattice(a), surface.lattice.to_lattice(b), surface.units(reach) + 1);
}

void find_crossings(Link& link, const Contents& contents) {
    const LinkDef& def = link.def;
    const Surface surface = contents.surface();
    const Vec3 from_run = def.from_end.value_or(def.from) - def.from;
    const Vec3 to_run = def.to_end.value_or(def.to) - def.to;
    link.tiles = {tiles_around(def.from, def.from + from_run, def.reach, surface),
                  tiles_around(def.to, def.to + to_run, def.reach, surface)};
    const float width = std::max(length(from_run), length(to_run));
    link.crossings.assign(static_cast<std::size_t>(std::clamp(width / crossing_spacing + 0.9f, 1.0f, max_crossings)),
                          {});
    for (std::size_t i = 0; i < link.crossings.size(); ++i) {
        Link::Crossing& crossing = link.crossings[i];
        const float share = (static_cast<float>(i) + 0.5f) / static_cast<float>(link.crossings.size());
        const auto ground_at = [&](Vec3 point) {
            const bool is_loaded = contents.is_loaded(surface.lattice.to_lattice(point));
            crossing.awaits_tile = crossing.awaits_tile || !is_loaded;
            return is_loaded ? locate(surface, point, def.reach).value_or(Location{}) : Location{};
        };
        crossing.from = ground_at(def.from + from_run * share);
        crossing.to = ground_at(def.to + to_run * share);
        if (crossing.from.polygon == PolygonId::none || crossing.to.polygon == PolygonId::none) continue;
        crossing.length = def.length.value_or(distance(surface.position(crossing.from), surface.position(crossing.to)));
    }
}

Result<Link> lay_link(const LinkDef& def, const Contents& contents) {
    const auto area = find_area(contents, def.area);
    if (!area) return area.error();
    Link link{def, hash_fields(def), *area, {}, {}};
    find_crossings(link, contents);
    return link;
}

bool has_new_ground(const Link& link, const std::vector<bool>& new_tiles, const TileGrid& grid) {
    bool is_new = false;
    for (const Block& tiles : link.tiles) {
        tiles.for_each(grid.columns, [&](std::uint32_t tile) { is_new = is_new || new_tiles[tile]; });
    }
    return is_new;
}

void add_ends(const Link& link, LinkId id, Mesh& mesh) {
    const auto is_open = [&](const Location& place) {
        return place.polygon != PolygonId::none && !mesh.is_closed(mesh.face(place.polygon));
    };
    for (std::size_t i = 0; i < link.crossings.size(); ++i) {
        const Link::Crossing& crossing = link.crossings[i];
        if (!is_open(crossing.from) || !is_open(crossing.to) || crossing.from == crossing.to) continue;
        const float saving = mesh.metres(length(crossing.to.point - crossing.from.point)) - crossing.length;
        LinkEnd end{.here = crossing.from,
                    .there = crossing.to,
                    .key = mix(link.hash, i),
                    .cost = mesh.units(std::max(crossing.length * mesh.cost(link.area), min_cost)),
                    .rate = mesh.cost(link.area),
                    .link = id,
                    .leads_out = true,
                    .leads_in = link.def.two_way,
                    .is_shortcut = saving > min_saving};
        mesh.link_ends.push_back(end);
        std::swap(end.here, end.there);
        std::swap(end.leads_out, end.leads_in);
        mesh.link_ends.push_back(end);
    }
}

} // namespace

Result<void> edit_links(const NavMeshEdit& edit, const std::vector<bool>& new_tiles, Contents& contents) {
    for (auto& link : contents.links) {
        if (!has_new_ground(*link, new_tiles, contents.grid)) continue;
        Link moved = *link;
        find_crossings(moved, contents);
        link = std::make_shared<const Link>(std::move(moved));
    }
    const auto make = [&](const LinkDef& def) { return lay_link(def, contents); };
    if (auto done = edit_features("link", edit.remove_links, edit.links, contents.links, make, [](const Link&) {});
        !done) {
        return done;
    }
    for (const LinkSwitch& change : edit.switches) {
        const auto index = find_feature(contents.links, change.link);
        if (!index) return unknown_name("link", change.link, contents.links, name_of_feature);
        Link switched = *contents.links[*index];
        switched.def.open = change.open;
        switched.hash = hash_fields(switched.def);
        contents.links[*index] = std::make_shared<const Link>(std::move(switched));
    }
    return {};
}

void list_link_ends(Mesh& mesh) {
    const Features<Link>& links = mesh.ground->links;
    for (std::uint32_t index = 0; index < links.size(); ++index) {
        if (links[index]->def.open && !has(mesh.closed, links[index]->area))
            add_ends(*links[index], LinkId{index}, mesh);
    }
    if (mesh.link_ends.empty()) return;
    mesh.link_ends.shrink_to_fit();
    std::ranges::sort(mesh.link_ends, {}, [](const LinkEnd& end) {
        return std::tuple{end.here.polygon, end.key, end.here.point.x, end.here.point.z};
    });
    mesh.first_link_end.resize(mesh.grid.size() + 1);
    for (std::uint32_t index = 0; index < mesh.link_ends.size(); ++index) {
        const LinkEnd& end = mesh.link_ends[index];
        ++mesh.first_link_end[mesh.grid.tile_of(end.here.polygon) + 1];
        if (end.is_shortcut && end.leads_out) mesh.shortcuts.push_back(index);
    }
    std::partial_sum(mesh.first_link_end.begin(), mesh.first_link_end.end(), mesh.first_link_end.begin());
}

} // namespace troupe::nav

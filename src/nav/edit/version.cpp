// Derives a mesh for each profile from a version's contents.
#include "edit/editing.h"
#include "edit/tile_draft.h"

#include <troupe/core/archive.h>

#include <bit>

namespace troupe::nav {
namespace {

template <class Visit>
void for_each_area(AreaSet areas, const Visit& visit) {
    for (; areas != 0; areas &= areas - 1) visit(static_cast<AreaId>(std::countr_zero(areas)));
}

void survey_costs(Mesh& mesh) {
    const Ground& ground = *mesh.ground;
    Costs& costs = mesh.costs;
    costs.min_in_tile.assign(ground.slots.size(), infinity);
    float min_ground = infinity;
    float max_ground = 0;
    for (std::size_t tile = 0; tile < ground.slots.size(); ++tile) {
        for_each_area(ground.slots[tile].areas & ~mesh.closed, [&](AreaId area) {
            costs.min_in_tile[tile] = std::min(costs.min_in_tile[tile], mesh.cost(area));
            max_ground = std::max(max_ground, mesh.cost(area));
        });
        min_ground = std::min(min_ground, costs.min_in_tile[tile]);
    }
    if (min_ground == infinity) min_ground = max_ground = 1;
    costs.is_even = min_ground == max_ground;
    costs.least = costs.even = min_ground;
    for (const LinkEnd& end : mesh.link_ends) {
        float& in_tile = costs.min_in_tile[mesh.grid.tile_of(end.here.polygon)];
        in_tile = std::min(in_tile, end.rate);
        costs.least = std::min(costs.least, in_tile);
    }
    if (costs.least == max_ground) costs.min_in_tile = std::vector<float>{};
}

// For each tile, a hash of all that a cell of the hierarchy reads in it.
std::vector<std::uint64_t> sign_tiles(const Mesh& mesh) {
    std::vector<std::uint64_t> signatures;
    signatures.reserve(mesh.tiles.size());
    for (const TileSlot& slot : mesh.ground->slots) {
        std::uint64_t& signature = signatures.emplace_back(slot.shape_hash);
        for_each_area(slot.areas,
                      [&](AreaId area) { signature = mix(signature, std::bit_cast<std::uint32_t>(mesh.cost(area))); });
    }
    for (const LinkEnd& end : mesh.link_ends) {
        std::uint64_t& signature = signatures[mesh.grid.tile_of(end.here.polygon)];
        for (const std::uint64_t value :
             {end.key, std::bit_cast<std::uint64_t>(end.here.point), std::bit_cast<std::uint64_t>(end.there.point),
              std::bit_cast<std::uint64_t>(Vec2{end.cost, end.rate}),
              std::uint64_t{mesh.grid.tile_of(end.there.polygon)}}) {
            signature = mix(signature, value);
        }
    }
    return signatures;
}

Topology gather_topology(const Contents& contents, const Ground* earlier) {
    Topology all;
    for (std::uint32_t index = 0; index < contents.tiles.size(); ++index) {
        if (const auto& tile = contents.tiles[index]) {
            const bool is_known = earlier != nullptr && earlier->tiles[index] == tile;
            const auto parts = is_known ? earlier->topology.parts_of(index) : tile->parts;
            const auto touches = is_known ? earlier->topology.touches_of(index) : tile->touches;
            std::ranges::copy(parts, std::back_inserter(all.parts));
            std::ranges::copy(touches, std::back_inserter(all.touches));
        }
        all.first_part.push_back(static_cast<std::uint32_t>(all.parts.size()));
        all.first_touch.push_back(static_cast<std::uint32_t>(all.touches.size()));
    }
    all.parts.shrink_to_fit();
    all.touches.shrink_to_fit();
    return all;
}

// All but its hierarchy and its figures.
Mesh mesh_at(const Ground& ground, const std::array<float, max_areas>& costs) {
    Mesh mesh;
    static_cast<Surface&>(mesh) = ground.surface();
    mesh.ground = &ground;
    mesh.costs.of_area = costs;
    for (std::size_t area = 0; area < ground.areas.size(); ++area) {
        if (costs[area] == infinity) mesh.closed |= only(static_cast<AreaId>(area));
    }
    list_link_ends(mesh);
    survey_costs(mesh);
    mesh.islands = label_islands(mesh);
    return mesh;
}

NavMeshStats with_islands(NavMeshStats stats, const Islands& islands) {
    stats.islands = islands.sizes.size();
    for (const double size : islands.sizes) stats.area += size;
    return stats;
}

std::size_t bytes_of(const auto&... lists) { return (std::span{lists}.size_bytes() + ...); }

// All but the islands, which differ between profiles.
NavMeshStats measure(const Ground& ground) {
    NavMeshStats stats;
    stats.memory =
        sizeof ground + bytes_of(ground.tiles, ground.slots, ground.links, ground.obstacles, ground.cover->items());
    const Topology& topology = ground.topology;
    stats.memory += bytes_of(topology.first_part, topology.first_touch, topology.parts, topology.touches);
    for (const TileSlot& slot : ground.slots) {
        if (slot.polygons > 0) {
            ++stats.tiles;
            stats.polygons += slot.polygons;
            stats.memory += slot.bytes;
            stats.bounds.include(slot.bounds.min);
            stats.bounds.include(slot.bounds.max);
        }
        if (const TileDef* def = slot.uncut.get()) {
            stats.memory +=
                bytes_of(def->x, def->z, def->heights, def->sides, def->patch_of, def->corners, def->patches);
        }
    }
    for (const auto& link : ground.links) stats.memory += sizeof *link + bytes_of(link->crossings);
    for (const auto& obstacle : ground.obstacles) {
        stats.memory += sizeof *obstacle + bytes_of(obstacle->def.corners, obstacle->footprint.outline);
    }
    return stats;
}

std::size_t memory_of_meshes(std::span<const Mesh> meshes) {
    std::size_t bytes = meshes.size_bytes();
    for (const Mesh& mesh : meshes) {
        const bool shares = mesh.profile != ProfileId::standard && mesh.ground == meshes.front().ground;
        bytes += memory_of(mesh.hierarchy, shares ? &meshes.front().hierarchy : nullptr) +
                 bytes_of(mesh.costs.min_in_tile, mesh.link_ends, mesh.first_link_end, mesh.islands.of_part,
                          mesh.islands.sizes);
    }
    return bytes;
}

// The memory is that of the whole version; all else is of a mesh's own ground.
void fill_in_stats(Version& version) {
    std::vector<NavMeshStats> by_size(version.grounds.size());
    std::ranges::transform(version.grounds, by_size.begin(), measure);
    std::size_t memory = sizeof version + memory_of_meshes(version.meshes);
    for (const NavMeshStats& stats : by_size) memory += stats.memory;
    const auto fill = [&](Mesh& mesh) {
        mesh.stats = with_islands(by_size[mesh.ground->size], mesh.islands);
        mesh.stats.memory = memory;
    };
    std::ranges::for_each(version.meshes, fill);
    if (version.all_open) fill(*version.all_open);
}

std::uint64_t fingerprint_of(const Contents& contents) {
    std::uint64_t hash = mix(contents.layout_hash(), contents.cover_hash);
    for (const TileSlot& slot : contents.slots) hash = mix(hash, slot.is_loaded ? slot.source_hash : 2);
    for (const AreaDef& area : contents.areas) hash = mix(hash, hash_fields(area));
    for (const ProfileDef& profile : contents.profiles) hash = mix(hash, hash_fields(profile));
    for (const auto& link : contents.links) hash = mix(hash, link->hash);
    for (const auto& obstacle : contents.obstacles) hash = mix(hash, obstacle->hash);
    return hash;
}

} // namespace

std::uint64_t Contents::layout_hash() const {
    return mix(mix(hash_fields(lattice), hash_fields(agent)), hash_fields(grid));
}

TileDef Contents::source_of(std::uint32_t tile) const {
    if (slots[tile].uncut) return *slots[tile].uncut;
    TileDef source = tiles[tile] ? unpack_tile(*tiles[tile], grid)
                                 : TileDef{.column = grid.place(tile).column, .row = grid.place(tile).row};
    source.size = size;
    return source;
}

bool Contents::is_loaded(LatticePoint point) const {
    const Block tile = grid.around(point, point);
    return tile.size() == 0 || slots[grid.index(tile.first_column, tile.first_row)].is_loaded;
}

std::uint64_t Version::layout_hash() const {
    std::uint64_t hash = 0;
    for (const Ground& ground : grounds) hash = mix(hash, ground.layout_hash());
    return hash;
}

Version::Version(std::vector<Contents> contents, const Version* earlier, Scheduler* scheduler) {
    grounds.reserve(contents.size());
    for (Contents& one : contents) {
        fingerprint = mix(fingerprint, fingerprint_of(one));
        Topology topology = gather_topology(one, earlier != nullptr ? &earlier->grounds[one.size] : nullptr);
        grounds.push_back({std::move(one), std::move(topology), this});
    }
    const Ground& own = grounds.front();
    meshes.resize(own.profiles.size());
    for (std::size_t profile = 0; profile < meshes.size(); ++profile) {
        const Ground& ground = *std::ranges::find(grounds, own.agent.of(own.profiles[profile]), &Ground::agent);
        Mesh& mesh = meshes[profile] = mesh_at(ground, costs_for(ground, own.profiles[profile]));
        mesh.profile = static_cast<ProfileId>(profile);
        std::vector<const Hierarchy*> donors;
        if (profile > 0 && ground.size == 0) donors.push_back(&meshes.front().hierarchy);
        if (earlier != nullptr && profile < earlier->meshes.size() &&
            earlier->meshes[profile].ground->size == ground.size)
            donors.push_back(&earlier->meshes[profile].hierarchy);
        mesh.hierarchy = build_hierarchy(mesh, sign_tiles(mesh), donors, scheduler);
    }
    if (meshes.front().closed != 0) {
        std::array<float, max_areas> costs{};
        costs.fill(1);
        all_open = mesh_at(own, costs);
    }
    fill_in_stats(*this);
}

} // namespace troupe::nav

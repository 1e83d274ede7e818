// From a NavMeshDef to a NavMesh.
#include "tile_draft.h"

#include <troupe/core/archive.h>
#include <troupe/core/validate.h>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace troupe {
namespace {

using nav::Mesh;
using nav::TileDraft;

Result<void> check_header(const NavMeshDef& def) {
    if (auto valid = validate(def.agent); !valid) return valid;
    if (!is_finite(def.lattice.origin) || !(def.lattice.unit >= 1e-9 && def.lattice.unit <= 1)) {
        return Error{"the lattice needs a finite origin and a unit from 1e-9 to 1 m"};
    }
    if (def.tile_size < 1 || def.columns < 0 || def.rows < 0) return Error{"the grid of tiles has no size"};
    const auto tiles = static_cast<std::size_t>(def.columns) * static_cast<std::size_t>(def.rows);
    if (tiles > NavMeshDef::max_grid_tiles ||
        std::int64_t{std::max(def.columns, def.rows)} * def.tile_size > lattice_limit) {
        return Error{fmt::format("a grid of {} by {} tiles is too large", def.columns, def.rows)};
    }
    for (const Marker& marker : def.markers) {
        if (!validate(marker)) return Error{fmt::format("the marker '{}' is not at a finite place", marker.name)};
    }
    return def.geometry ? def.geometry->check() : Result<void>{};
}

Error in_tile(std::int32_t column, std::int32_t row, const Error& error) {
    return Error{fmt::format("the tile in column {}, row {} is not valid: {}", column, row, error.cause())};
}

// In the order of the grid. The definitions are emptied on the way, which halves the peak of memory.
Result<std::vector<TileDraft>> draft_tiles(std::vector<TileDef>& defs, Mesh& mesh) {
    std::erase_if(defs, [](const TileDef& def) { return def.sides.empty(); });
    std::ranges::sort(defs, {}, [](const TileDef& def) { return std::pair{def.row, def.column}; });
    std::vector<TileDraft> drafts;
    for (TileDef& def : defs) {
        auto draft = draft_tile(def, mesh.grid);
        if (draft && !drafts.empty() && drafts.back().index == draft->index) draft = Error{"it is given twice"};
        if (!draft) return in_tile(def.column, def.row, draft.error());
        drafts.push_back(std::move(*draft));
        mesh.fingerprint = std::rotl(mesh.fingerprint, 7) ^ hash_fields(def);
        def = {};
    }
    return drafts;
}

Result<void> add_tiles(std::vector<TileDraft> drafts, Mesh& mesh) {
    const auto columns = static_cast<std::uint32_t>(mesh.grid.columns);
    const auto join_with = [&](TileDraft& low, std::uint32_t index) {
        const auto high = std::ranges::lower_bound(drafts, index, {}, &TileDraft::index);
        if (high != drafts.end() && high->index == index) join_tiles(low, *high, mesh);
    };
    mesh.tiles.resize(mesh.grid.size());
    for (TileDraft& draft : drafts) {
        const std::uint32_t index = draft.index;
        if ((index + 1) % columns != 0) join_with(draft, index + 1);
        join_with(draft, index + columns);
        auto tile = pack_tile(std::move(draft), mesh);
        if (!tile) return in_tile(static_cast<int>(index % columns), static_cast<int>(index / columns), tile.error());
        mesh.tiles[index] = std::move(*tile);
    }
    return {};
}

NavMeshStats measure(const Mesh& mesh) {
    const auto bytes_of = [](const auto& list) { return std::span{list}.size_bytes(); };
    NavMeshStats stats{.islands = mesh.island_areas.size()};
    for (const double area : mesh.island_areas) stats.area += area;
    stats.memory = sizeof mesh + bytes_of(mesh.tiles) + bytes_of(mesh.first_part) + bytes_of(mesh.part_islands) +
                   bytes_of(mesh.island_areas) + memory_of(mesh.hierarchy);
    for (const auto& tile : mesh.tiles) {
        if (!tile) continue;
        ++stats.tiles;
        stats.polygons += tile->polygons.size();
        stats.memory += sizeof *tile + tile->storage_size;
        for (const nav::Edge& edge : tile->edges) {
            stats.bounds.include(mesh.lattice.to_world(tile->points[edge.vertex], tile->heights[edge.vertex]));
        }
    }
    return stats;
}

} // namespace

Result<NavMesh> NavMesh::build(NavMeshDef def, Scheduler* scheduler) {
    if (const auto checked = check_header(def); !checked) return checked.error();
    auto mesh = std::make_shared<Mesh>();
    mesh->grid = {def.tile_size, def.columns, def.rows};
    mesh->grid.polygon_bits = std::min(15, 32 - static_cast<int>(std::bit_width(mesh->grid.size())));
    mesh->lattice = def.lattice;
    mesh->agent = def.agent;
    mesh->markers = std::move(def.markers);
    mesh->geometry = std::move(def.geometry);
    mesh->fingerprint = hash_fields(def.lattice) + hash_fields(def.agent) + hash_fields(mesh->grid);

    auto drafts = draft_tiles(def.tiles, *mesh);
    if (!drafts) return drafts.error();
    if (const auto added = add_tiles(std::move(*drafts), *mesh); !added) return added.error();
    label_islands(*mesh);
    mesh->hierarchy = build_hierarchy(*mesh, scheduler);
    mesh->stats = measure(*mesh);
    return NavMesh{std::move(mesh)};
}

} // namespace troupe

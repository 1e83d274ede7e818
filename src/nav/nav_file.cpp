// The `.nav` and `.tiles` files. They hold definitions, so loading checks everything that building does.
#include "edit/editing.h"

#include <troupe/core/archive.h>
#include <troupe/core/detail/sealed_file.h>
#include <troupe/core/files.h>

namespace troupe {
namespace {

constexpr FileKind nav_file{"NAVM", "navmesh", 1};
constexpr FileKind tiles_file{"TILE", "file of tiles", 1};

// Bare coordinates, because a record for each vertex would be nearly three times the size.
void write_geometry(Writer& writer, const Geometry& geometry) {
    std::vector<float> coordinates;
    coordinates.reserve(3 * geometry.vertices.size());
    for (const Vec3 vertex : geometry.vertices) coordinates.insert(coordinates.end(), {vertex.x, vertex.y, vertex.z});
    writer("coordinates", coordinates);
    writer("indices", geometry.indices);
}

Geometry read_geometry(Reader& reader) {
    Geometry geometry;
    std::vector<float> coordinates;
    reader("coordinates", coordinates);
    reader("indices", geometry.indices);
    geometry.vertices.reserve(coordinates.size() / 3);
    for (std::size_t i = 0; i + 2 < coordinates.size(); i += 3) {
        geometry.vertices.push_back({coordinates[i], coordinates[i + 1], coordinates[i + 2]});
    }
    return geometry;
}

Result<NavMeshDef> read_def(ByteView file) {
    const auto unsealed = unseal(nav_file, file);
    if (!unsealed) return unsealed.error();
    Reader reader{unsealed->content};
    NavMeshDef def;
    nav::TileGrid grid;
    reader("lattice", def.lattice);
    reader("agent", def.agent);
    reader("other_sizes", def.other_sizes);
    reader("grid", grid);
    reader.groups("tiles", [&](std::size_t) {
        def.tiles.emplace_back().fields(reader);
        reader.require(!def.tiles.back().sides.empty(), "a tile is empty");
    });
    reader("unloaded", def.unloaded);
    reader("areas", def.areas);
    reader("profiles", def.profiles);
    reader("links", def.links);
    reader("obstacles", def.obstacles);
    reader("cover", def.cover);
    reader("markers", def.markers);
    reader.group("geometry", [&] { def.geometry = std::make_shared<const Geometry>(read_geometry(reader)); });
    if (const auto read = reader.result(); !read) return Error{"the navmesh is malformed: " + read.error().cause()};
    def.tile_size = grid.tile_size;
    def.columns = grid.columns;
    def.rows = grid.rows;
    return def;
}

} // namespace

Bytes NavMesh::save() const {
    const std::span<const nav::Ground> grounds = mesh_->ground->whole->grounds;
    const nav::Contents& contents = grounds.front();
    std::vector<std::pair<const nav::Ground*, std::uint32_t>> tiles;
    std::vector<TilePlace> unloaded;
    for (std::uint32_t tile = 0; tile < contents.slots.size(); ++tile) {
        for (const nav::Ground& ground : grounds) {
            if (ground.slots[tile].source_hash != 0) tiles.emplace_back(&ground, tile);
        }
        if (!contents.slots[tile].is_loaded) unloaded.push_back(contents.grid.place(tile));
    }
    std::vector<AgentSize> other_sizes(grounds.size() - 1);
    std::ranges::transform(grounds.subspan(1), other_sizes.begin(), &nav::Ground::agent);
    Writer writer;
    writer("lattice", contents.lattice);
    writer("agent", contents.agent);
    writer("other_sizes", other_sizes);
    writer("grid", contents.grid);
    writer.groups("tiles", tiles.size(),
                  [&](std::size_t i) { read_fields(tiles[i].first->source_of(tiles[i].second), writer); });
    writer("unloaded", unloaded);
    writer("areas", contents.areas);
    writer("profiles", contents.profiles);
    writer.groups("links", contents.links.size(), [&](std::size_t i) { read_fields(contents.links[i]->def, writer); });
    writer.groups("obstacles", contents.obstacles.size(),
                  [&](std::size_t i) { read_fields(contents.obstacles[i]->def, writer); });
    writer("cover", contents.cover->items());
    writer("markers", contents.markers->items());
    if (contents.geometry) writer.group("geometry", [&] { write_geometry(writer, *contents.geometry); });
    return seal(nav_file, writer.bytes());
}

Result<NavMesh> NavMesh::load(ByteView file, Scheduler* scheduler) {
    auto def = read_def(file);
    if (!def) return def.error();
    return build(std::move(*def), scheduler);
}

Result<NavMesh> NavMesh::open(std::string_view path, Scheduler* scheduler) {
    const auto file = read_file(path);
    if (!file) return file.error();
    auto mesh = load(*file, scheduler);
    if (!mesh) return mesh.error().at(path);
    return mesh;
}

bool NavMesh::recognizes(ByteView file) { return is_sealed_as(nav_file, file); }

Bytes NavMesh::save_tiles(std::span<const TilePlace> places) const {
    const nav::Version& version = *mesh_->ground->whole;
    std::vector<TileDef> tiles;
    for (const TilePlace place : places) {
        if (!mesh_->grid.has(place)) continue;
        const std::uint32_t index = mesh_->grid.index(place.column, place.row);
        for (const nav::Ground& ground : version.grounds) {
            if (ground.slots[index].is_loaded) tiles.push_back(ground.source_of(index));
        }
    }
    Writer writer;
    writer("layout", version.layout_hash());
    writer("tiles", tiles);
    return seal(tiles_file, writer.bytes());
}

Result<NavMeshEdit> NavMesh::load_tiles(ByteView file) const {
    const auto unsealed = unseal(tiles_file, file);
    if (!unsealed) return unsealed.error();
    Reader reader{unsealed->content};
    std::uint64_t layout = 0;
    NavMeshEdit edit;
    reader("layout", layout);
    reader("tiles", edit.tiles);
    if (const auto read = reader.result(); !read) return Error{"the tiles are malformed: " + read.error().cause()};
    if (layout != mesh_->ground->whole->layout_hash()) {
        return Error{"the tiles belong to another navmesh: the level's extent or the bake's options differ"};
    }
    return edit;
}

bool NavMesh::recognizes_tiles(ByteView file) { return is_sealed_as(tiles_file, file); }

} // namespace troupe

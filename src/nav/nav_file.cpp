// The `.nav` file. It holds the definition, so loading checks everything that building does.
#include "tile_draft.h"

#include <troupe/core/archive.h>
#include <troupe/core/files.h>
#include <troupe/core/sealed_file.h>

namespace troupe {
namespace {

constexpr FileKind nav_file{"NAVM", "navmesh", 1};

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
    reader("grid", grid);
    reader.groups("tiles", [&](std::size_t) {
        def.tiles.emplace_back().fields(reader);
        reader.require(!def.tiles.back().sides.empty(), "a tile is empty");
    });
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
    std::vector<const nav::Tile*> tiles;
    for (const auto& tile : mesh_->tiles) {
        if (tile) tiles.push_back(tile.get());
    }
    Writer writer;
    writer("lattice", mesh_->lattice);
    writer("agent", mesh_->agent);
    writer("grid", mesh_->grid);
    writer.groups("tiles", tiles.size(),
                  [&](std::size_t i) { read_fields(unpack_tile(*tiles[i], mesh_->grid), writer); });
    writer("markers", mesh_->markers);
    if (mesh_->geometry) writer.group("geometry", [&] { write_geometry(writer, *mesh_->geometry); });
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

} // namespace troupe

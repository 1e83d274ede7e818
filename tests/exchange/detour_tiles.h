// Small tiles that Detour makes. Link Recast::Detour.
#pragma once

#include <troupe/core/math.h>

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <array>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

namespace troupe::test {

using Short = unsigned short;

constexpr float cell = 0.3f;
constexpr int tile_cells = 30; // 9 m.
constexpr Vec3 origin{-25.01f, 0, 100.7f};
constexpr Short wall = 0xffff;
constexpr Short west = 0x8000, south = 0x8001, east = 0x8002, north = 0x8003; // Portals, as Recast marks them.

// A level rectangle, in cells of its tile.
struct Slab {
    Short left = 0, top = 0, right = tile_cells, bottom = tile_cells;
    Short height = 0;
    std::array<Short, 4> beyond{west, south, east, north};
    Short flags = 1;
    float peak = 0; // Metres by which the detail mesh lifts its middle.
    unsigned char area = 0;
};

struct Connection {
    Vec3 from = origin + Vec3{1, 0, 1}, to = origin + Vec3{2, 0, 2};
    unsigned char direction = 0, area = 0;
    Short flags = 1;
    unsigned id = 0;
};

struct TilePlan {
    int column = 0, row = 0, layer = 0;
    std::vector<Slab> slabs{{}};
    std::vector<Connection> connections{};
    int depth = tile_cells;
};

inline Vec3 at(float x, float y, float z) { return origin + Vec3{x, y, z}; }

struct TileArrays {
    std::vector<Short> vertices, polygons, flags;
    std::vector<unsigned> details;
    std::vector<float> detail_vertices;
    std::vector<unsigned char> triangles, areas;

    void add(const Slab& slab, Vec3 corner) {
        const auto first = static_cast<Short>(vertices.size() / 3);
        details.insert(details.end(), {5U * first / 4, 5, first, 4});
        for (const auto& [x, z] : {std::pair{slab.left, slab.top},
                                   {slab.left, slab.bottom},
                                   {slab.right, slab.bottom},
                                   {slab.right, slab.top}}) {
            polygons.push_back(static_cast<Short>(vertices.size() / 3));
            vertices.insert(vertices.end(), {x, slab.height, z});
            detail_vertices.insert(detail_vertices.end(),
                                   {corner.x + cell * x, cell * slab.height, corner.z + cell * z});
        }
        detail_vertices.insert(detail_vertices.end(),
                               {corner.x + cell / 2 * static_cast<float>(slab.left + slab.right),
                                cell * slab.height + slab.peak,
                                corner.z + cell / 2 * static_cast<float>(slab.top + slab.bottom)});
        triangles.insert(triangles.end(), {0, 1, 4, 0, 1, 2, 4, 0, 2, 3, 4, 0, 3, 0, 4, 0});
        polygons.insert(polygons.end(), slab.beyond.begin(), slab.beyond.end());
        flags.push_back(slab.flags);
        areas.push_back(slab.area);
    }
};

struct ConnectionArrays {
    std::vector<float> ends, radii;
    std::vector<unsigned char> directions, areas;
    std::vector<Short> flags;
    std::vector<unsigned> ids;

    void give(const std::vector<Connection>& connections, dtNavMeshCreateParams& params) {
        for (const Connection& one : connections) {
            ends.insert(ends.end(), {one.from.x, one.from.y, one.from.z, one.to.x, one.to.y, one.to.z});
            radii.push_back(0.6f);
            directions.push_back(one.direction);
            areas.push_back(one.area);
            flags.push_back(one.flags);
            ids.push_back(one.id);
        }
        params.offMeshConVerts = ends.data();
        params.offMeshConRad = radii.data();
        params.offMeshConDir = directions.data();
        params.offMeshConAreas = areas.data();
        params.offMeshConFlags = flags.data();
        params.offMeshConUserID = ids.data();
        params.offMeshConCount = static_cast<int>(connections.size());
    }
};

inline std::string make_tile(const TilePlan& plan) {
    const Vec3 corner =
        at(cell * static_cast<float>(plan.column * tile_cells), 0, cell * static_cast<float>(plan.row * plan.depth));
    TileArrays arrays;
    for (const Slab& slab : plan.slabs) arrays.add(slab, corner);

    dtNavMeshCreateParams params{};
    params.verts = arrays.vertices.data();
    params.vertCount = static_cast<int>(arrays.vertices.size() / 3);
    params.polys = arrays.polygons.data();
    params.polyFlags = arrays.flags.data();
    params.polyAreas = arrays.areas.data();
    params.polyCount = static_cast<int>(plan.slabs.size());
    params.nvp = 4;
    params.detailMeshes = arrays.details.data();
    params.detailVerts = arrays.detail_vertices.data();
    params.detailVertsCount = 5 * params.polyCount;
    params.detailTris = arrays.triangles.data();
    params.detailTriCount = 4 * params.polyCount;
    ConnectionArrays connections;
    connections.give(plan.connections, params);
    params.tileX = plan.column;
    params.tileY = plan.row;
    params.tileLayer = plan.layer;
    const Vec3 far = corner + Vec3{cell * tile_cells, 20, cell * static_cast<float>(plan.depth)};
    std::memcpy(params.bmin, &corner, sizeof corner);
    std::memcpy(params.bmax, &far, sizeof far);
    params.walkableHeight = 2;
    params.walkableRadius = 0.6f;
    params.walkableClimb = 0.5f;
    params.cs = params.ch = cell;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) throw std::runtime_error("Detour refuses the tile");
    std::string bytes(data, data + size);
    dtFree(data);
    return bytes;
}

} // namespace troupe::test

// The peer's navmesh: Recast's standard tiled pipeline, feeding Detour.
#include "support/recast_peer.h"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <bit>
#include <stdexcept>
#include <string>

namespace troupe::bench {
namespace {

constexpr float tile_metres = 32;

void expect(bool succeeded, const char* stage) {
    if (!succeeded) throw std::runtime_error(std::string{"the peer failed at "} + stage);
}

rcConfig config_for(const bake::BakeDef& def) {
    rcConfig config{};
    config.cs = def.cell.value_or(def.agent.radius / 2);
    config.ch = config.cs / 2;
    config.walkableSlopeAngle = def.agent.slope;
    config.walkableHeight = static_cast<int>(std::ceil(def.agent.height / config.ch));
    config.walkableClimb = static_cast<int>(std::floor(def.agent.climb / config.ch));
    config.walkableRadius = static_cast<int>(std::ceil(def.agent.radius / config.cs));
    config.maxEdgeLen = static_cast<int>(12 / config.cs);
    config.maxSimplificationError = 1.3f;
    config.minRegionArea = 8 * 8;
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    config.tileSize = static_cast<int>(std::lround(tile_metres / config.cs));
    config.borderSize = config.walkableRadius + 3;
    config.width = config.height = config.tileSize + 2 * config.borderSize;
    return config;
}

class Pipeline {
public:
    Pipeline(const Geometry& geometry, const bake::BakeDef& def)
        : geometry_(geometry),
          agent_(def.agent),
          areas_(def.areas),
          config_(config_for(def)),
          bounds_(geometry.bounds()),
          tile_(static_cast<float>(config_.tileSize) * config_.cs),
          border_(static_cast<float>(config_.borderSize) * config_.cs),
          columns_(static_cast<int>(std::ceil(bounds_.size().x / tile_))),
          rows_(static_cast<int>(std::ceil(bounds_.size().z / tile_))) {}

    PeerMesh run() {
        const auto tiles = std::bit_ceil(static_cast<unsigned>(columns_ * rows_));
        const dtNavMeshParams params{.orig = {bounds_.min.x, bounds_.min.y, bounds_.min.z},
                                     .tileWidth = tile_,
                                     .tileHeight = tile_,
                                     .maxTiles = static_cast<int>(tiles),
                                     .maxPolys = static_cast<int>((1U << 22) / tiles)};
        PeerMesh mesh{dtAllocNavMesh()};
        expect(dtStatusSucceed(mesh->init(&params)), "making the mesh");
        const std::vector<std::vector<int>> bins = bin_triangles();
        for (int row = 0; row < rows_; ++row) {
            for (int column = 0; column < columns_; ++column)
                bake_tile(bins[row * columns_ + column], column, row, *mesh);
        }
        return mesh;
    }

private:
    /// For each tile, the corners of the triangles that reach it.
    std::vector<std::vector<int>> bin_triangles() const {
        std::vector<std::vector<int>> bins(static_cast<std::size_t>(columns_) * rows_);
        const auto tile_at = [&](float offset, int count) {
            return std::clamp(static_cast<int>(offset / tile_), 0, count - 1);
        };
        for (std::size_t first = 0; first < geometry_.indices.size(); first += 3) {
            const std::span corners{&geometry_.indices[first], 3};
            Bounds box;
            for (const std::uint32_t corner : corners) box.include(geometry_.vertices[corner] - bounds_.min);
            for (int z = tile_at(box.min.z - border_, rows_); z <= tile_at(box.max.z + border_, rows_); ++z) {
                for (int x = tile_at(box.min.x - border_, columns_); x <= tile_at(box.max.x + border_, columns_); ++x) {
                    std::vector<int>& bin = bins[z * columns_ + x];
                    bin.insert(bin.end(), corners.begin(), corners.end());
                }
            }
        }
        return bins;
    }

    void voxelize(const std::vector<int>& corners, int column, int row, rcCompactHeightfield& compact) {
        const Vec3 low = bounds_.min + Vec3{static_cast<float>(column) * tile_ - border_, 0,
                                            static_cast<float>(row) * tile_ - border_};
        const Vec3 high{low.x + tile_ + 2 * border_, bounds_.max.y, low.z + tile_ + 2 * border_};
        const float* vertices = &geometry_.vertices.front().x;
        const auto vertex_count = static_cast<int>(geometry_.vertices.size());
        const auto count = static_cast<int>(corners.size() / 3);
        const rcConfig& c = config_;
        std::vector<unsigned char> areas(count);
        rcHeightfield solid;
        expect(rcCreateHeightfield(&context_, solid, c.width, c.height, &low.x, &high.x, c.cs, c.ch),
               "the heightfield");
        rcMarkWalkableTriangles(&context_, c.walkableSlopeAngle, vertices, vertex_count, corners.data(), count,
                                areas.data());
        expect(rcRasterizeTriangles(&context_, vertices, vertex_count, corners.data(), areas.data(), count, solid,
                                    c.walkableClimb),
               "rasterising");
        rcFilterLowHangingWalkableObstacles(&context_, c.walkableClimb, solid);
        rcFilterLedgeSpans(&context_, c.walkableHeight, c.walkableClimb, solid);
        rcFilterWalkableLowHeightSpans(&context_, c.walkableHeight, solid);
        expect(rcBuildCompactHeightfield(&context_, c.walkableHeight, c.walkableClimb, solid, compact), "compacting");
        expect(rcErodeWalkableArea(&context_, c.walkableRadius, compact), "eroding");
        for (std::size_t area = 0; area < areas_.size(); ++area) {
            for (const Volume& volume : areas_[area].volumes) {
                const auto [bottom, top] = std::ranges::minmax(volume.corners, {}, &Vec3::y);
                rcMarkConvexPolyArea(&context_, &volume.corners.front().x, static_cast<int>(volume.corners.size()),
                                     bottom.y, top.y, static_cast<unsigned char>(area + 1), compact);
            }
        }
    }

    void bake_tile(const std::vector<int>& corners, int column, int row, dtNavMesh& mesh) {
        const rcConfig& c = config_;
        rcCompactHeightfield compact;
        voxelize(corners, column, row, compact);
        expect(rcBuildDistanceField(&context_, compact), "the distance field");
        expect(rcBuildRegions(&context_, compact, c.borderSize, c.minRegionArea, c.mergeRegionArea), "regions");
        rcContourSet contours;
        expect(rcBuildContours(&context_, compact, c.maxSimplificationError, c.maxEdgeLen, contours), "contours");
        if (contours.nconts == 0) return;
        rcPolyMesh polygons;
        expect(rcBuildPolyMesh(&context_, contours, c.maxVertsPerPoly, polygons), "polygons");
        const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail{rcAllocPolyMeshDetail(),
                                                                                    rcFreePolyMeshDetail};
        expect(rcBuildPolyMeshDetail(&context_, polygons, compact, c.detailSampleDist, c.detailSampleMaxError, *detail),
               "the detail mesh");
        if (polygons.npolys == 0) return;
        for (int polygon = 0; polygon < polygons.npolys; ++polygon) {
            const unsigned char area = polygons.areas[polygon];
            polygons.flags[polygon] = area != RC_WALKABLE_AREA && areas_[area - 1].area.closed ? peer_closed_flag : 1;
        }
        dtNavMeshCreateParams params = tile_params(polygons, *detail);
        params.tileX = column;
        params.tileY = row;
        unsigned char* data = nullptr;
        int size = 0;
        expect(dtCreateNavMeshData(&params, &data, &size), "the tile's data");
        expect(dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)), "adding a tile");
    }

    dtNavMeshCreateParams tile_params(const rcPolyMesh& polygons, const rcPolyMeshDetail& detail) const {
        dtNavMeshCreateParams params{};
        params.verts = polygons.verts;
        params.vertCount = polygons.nverts;
        params.polys = polygons.polys;
        params.polyFlags = polygons.flags;
        params.polyAreas = polygons.areas;
        params.polyCount = polygons.npolys;
        params.nvp = polygons.nvp;
        params.detailMeshes = detail.meshes;
        params.detailVerts = detail.verts;
        params.detailVertsCount = detail.nverts;
        params.detailTris = detail.tris;
        params.detailTriCount = detail.ntris;
        rcVcopy(params.bmin, polygons.bmin);
        rcVcopy(params.bmax, polygons.bmax);
        params.walkableHeight = agent_.height;
        params.walkableRadius = agent_.radius;
        params.walkableClimb = agent_.climb;
        params.cs = config_.cs;
        params.ch = config_.ch;
        params.buildBvTree = true;
        return params;
    }

    const Geometry& geometry_;
    AgentSize agent_;
    std::span<const bake::AreaMarking> areas_;
    rcConfig config_;
    Bounds bounds_;
    float tile_; ///< Metres.
    float border_;
    int columns_;
    int rows_;
    rcContext context_{false};
};

} // namespace

PeerMesh bake_with_recast(const Geometry& geometry, const bake::BakeDef& def) { return Pipeline{geometry, def}.run(); }

} // namespace troupe::bench

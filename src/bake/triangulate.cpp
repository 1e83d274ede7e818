// Clear floors to triangles, through Recast's regions, contours and triangulation.
#include "triangulate.h"

#include <recastnavigation/Recast.h>
#include <recastnavigation/RecastAlloc.h>

#include <memory>

namespace troupe::bake {
namespace {

/// Regions end every so many rows, since triangulating one takes the square of its corners.
constexpr int band_rows = 16;
/// Recast needs only to know what lies just across the tile's border.
constexpr int rim_cells = 1;

template <class T>
T* recast_array(std::size_t count) {
    return static_cast<T*>(rcAlloc(sizeof(T) * std::max<std::size_t>(count, 1), RC_ALLOC_PERM));
}

/// Recast's 16-bit heights serve only to tell storeys apart, so they are stretched over the tile's range.
struct HeightScale {
    float base = infinity;
    float step = 0;

    explicit HeightScale(const Floors& floors) {
        float top = -infinity;
        for (std::uint32_t floor = 0; floor < floors.count(); ++floor) {
            base = std::min(base, floors[floor].height);
            top = std::max(top, floors[floor].height);
        }
        step = std::max(0.002f, (top - base) / 65'000);
    }
};

/// Copies the clear floors into Recast's form.
class FieldCopier {
public:
    FieldCopier(const Floors& floors, const Grid& grid, rcCompactHeightfield& field)
        : floors_(floors), field_(field), skipped_(grid.border_cells - rim_cells), layers_(floors.count(), absent) {
        field.width = field.height = grid.tile_cells + 2 * rim_cells;
        field.borderSize = rim_cells;
        field.cs = field.ch = 1;
        field.cells = recast_array<rcCompactCell>(static_cast<std::size_t>(field.width) * field.height);
        field.spans = recast_array<rcCompactSpan>(floors.count());
        field.areas = recast_array<unsigned char>(floors.count());
    }

    Result<void> copy(const HeightScale& scale) {
        if (field_.cells == nullptr || field_.spans == nullptr || field_.areas == nullptr) {
            return Error{"there is not enough memory"};
        }
        for (int z = 0; z < field_.height; ++z) {
            for (int x = 0; x < field_.width; ++x) {
                if (!copy_cell(x, z, scale)) return Error{"more than 62 storeys lie above one another"};
            }
        }
        if (field_.spanCount >= 1 << 24) return Error{"the ground is too intricate for one tile; lower --tile"};
        return {};
    }

private:
    static constexpr std::uint8_t absent = RC_NOT_CONNECTED;

    bool copy_cell(int x, int z, const HeightScale& scale) {
        const int source = (z + skipped_) * floors_.size() + x + skipped_;
        const int cell = z * field_.width + x;
        const auto first = static_cast<unsigned>(field_.spanCount);
        const float per_step = 1 / scale.step;
        unsigned layer = 0;
        for (std::uint32_t index = floors_.start(source); index < floors_.start(source + 1); ++index) {
            const Floor& floor = floors_[index];
            if (!floors_.is_clear(floor)) continue;
            if (layer == absent) return false;
            // Links to the two cells already copied are set now, from both ends.
            const unsigned west = layer_of(floor.links[0]);
            const unsigned south = layer_of(floor.links[3]);
            const unsigned links = west | absent << 6 | absent << 12 | south << 18;
            if (west != absent) link_back(cell - 1, west, 2, layer);
            if (south != absent) link_back(cell - field_.width, south, 1, layer);
            const auto y = static_cast<unsigned short>((floor.height - scale.base) * per_step);
            field_.spans[first + layer] = {y, 0, links & 0xffffff, 255};
            field_.areas[first + layer] = static_cast<unsigned char>(1 + (z + band_rows - rim_cells) / band_rows % 2);
            layers_[index] = static_cast<std::uint8_t>(layer++);
        }
        field_.cells[cell] = {first & 0xffffff, layer & 0xff};
        field_.spanCount += static_cast<int>(layer);
        return true;
    }
    unsigned layer_of(std::uint32_t floor) const { return floor == none ? absent : layers_[floor]; }
    void link_back(int cell, unsigned layer, int direction, unsigned to) {
        rcSetCon(field_.spans[field_.cells[cell].index + layer], direction, static_cast<int>(to));
    }

    const Floors& floors_;
    rcCompactHeightfield& field_;
    int skipped_;
    std::vector<std::uint8_t> layers_; ///< Each floor's place among its cell's spans.
};

TriangleMesh from_recast(const rcPolyMesh& source, const Grid& grid, const HeightScale& scale) {
    TriangleMesh mesh;
    for (int vertex = 0; vertex < source.nverts; ++vertex) {
        const unsigned short* xyz = &source.verts[std::ptrdiff_t{3} * vertex];
        mesh.vertices.push_back(
            {.point = {(xyz[0] + grid.border_cells) * units_per_cell, (xyz[2] + grid.border_cells) * units_per_cell},
             .height = scale.base + static_cast<float>(xyz[1]) * scale.step});
    }
    // Recast lists three corners, which turn the other way, then the triangle beyond each edge.
    const auto listed = [&](std::uint32_t edge, std::uint32_t place) { return source.polys[edge / 3 * 6 + place]; };
    mesh.edges.resize(std::size_t{3} * source.npolys);
    for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) mesh.edges[edge].from = listed(edge, 2 - edge % 3);
    for (std::uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
        const std::uint32_t beyond = listed(edge, 3 + (4 - edge % 3) % 3);
        if (beyond >= static_cast<std::uint32_t>(source.npolys)) continue;
        for (std::uint32_t twin = 3 * beyond; twin < 3 * beyond + 3; ++twin) {
            if (mesh.edges[twin].from == mesh.end_of(edge)) mesh.edges[edge].twin = twin;
        }
    }
    mesh.find_rims();
    return mesh;
}

/// Recast would remove the corners on the tile's border, which the outline does more safely.
void keep_border_corners(rcContourSet& contours) {
    for (const rcContour& contour : std::span{contours.conts, static_cast<std::size_t>(contours.nconts)}) {
        for (int corner = 0; corner < contour.nverts; ++corner) contour.verts[4 * corner + 3] &= ~RC_BORDER_VERTEX;
    }
}

} // namespace

Result<TriangleMesh> triangulate(const Floors& floors, const Grid& grid) {
    if (floors.count() == 0) return TriangleMesh{};
    const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> field{rcAllocCompactHeightfield(),
                                                                                       rcFreeCompactHeightfield};
    const HeightScale scale{floors};
    if (const auto copied = FieldCopier{floors, grid, *field}.copy(scale); !copied) return copied.error();

    // Monotone regions are the quickest, and their thin shapes do not last: the triangles are flipped afterwards. The
    // contours keep every corner, since Recast's own simplification can close a narrow passage.
    constexpr float exact = 1e-4f;
    rcContext context{false};
    rcContourSet contours;
    rcPolyMesh triangles;
    const Error too_intricate{"the ground is too intricate for one tile; lower --tile"};
    if (!rcBuildRegionsMonotone(&context, *field, rim_cells, 0, 0)) return too_intricate;
    if (!rcBuildContours(&context, *field, exact, 0, contours)) return too_intricate;
    if (contours.nconts == 0) return TriangleMesh{};
    keep_border_corners(contours);
    if (!rcBuildPolyMesh(&context, contours, 3, triangles) || triangles.npolys >= 0x8000) return too_intricate;
    return from_recast(triangles, grid, scale);
}

} // namespace troupe::bake

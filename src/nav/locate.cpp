// From points in space to places on the mesh.
#include "mesh.h"

#include <troupe/core/random.h>
#include <troupe/core/text.h>

namespace troupe {
namespace nav {
namespace {

// The nearest place found so far, among the parts for which `accepts(tile, part)`.
template <class Filter>
class Nearest {
public:
    Nearest(const Surface& surface, LatticePoint point, float height, float reach, Filter accepts)
        : surface_(surface),
          point_(point),
          height_(height),
          accepts_(accepts),
          unit_(static_cast<float>(surface.lattice.unit)),
          distance_squared_(square(reach)) {}

    bool found() const { return best_.polygon != PolygonId::none; }
    const Location& best() const { return best_; }
    float distance_squared() const { return distance_squared_; }

    // Only the ground directly under and over the point.
    void search_column() {
        const TileGrid& grid = surface_.grid;
        if (point_.x < 0 || point_.z < 0) return;
        const std::int32_t column = point_.x / grid.tile_size;
        const std::int32_t row = point_.z / grid.tile_size;
        if (column >= grid.columns || row >= grid.rows) return;
        const std::uint32_t index = grid.index(column, row);
        const Tile* tile = surface_.tiles[index].get();
        if (tile == nullptr) return;
        for (const std::uint16_t polygon : tile->polygons_in((point_.x - tile->corner.x) / tile->cell_size,
                                                             (point_.z - tile->corner.z) / tile->cell_size)) {
            const Face face{*tile, grid.first_id(index), polygon};
            if (face.contains(point_) && accepts_(index, face.part())) offer(face, point_);
        }
    }

    // Rings of tiles, outwards, until none can hold anything nearer.
    void search_around() {
        const TileGrid& grid = surface_.grid;
        if (grid.size() == 0) return;
        const std::int32_t column = std::clamp(point_.x / grid.tile_size, 0, grid.columns - 1);
        const std::int32_t row = std::clamp(point_.z / grid.tile_size, 0, grid.rows - 1);
        for (std::int32_t ring = 0, in_reach = 1; in_reach > 0; ++ring) {
            in_reach = 0;
            for (std::int32_t z = std::max(row - ring, 0); z <= std::min(row + ring, grid.rows - 1); ++z) {
                const std::int32_t stride = std::abs(z - row) == ring ? 1 : 2 * ring;
                for (std::int32_t x = column - ring; x <= column + ring; x += stride) {
                    if (x < 0 || x >= grid.columns) continue;
                    if (!reaches({x * grid.tile_size, z * grid.tile_size}, grid.tile_size)) continue;
                    ++in_reach;
                    search_tile(grid.index(x, z));
                }
            }
        }
    }

private:
    bool reaches(LatticePoint corner, std::int32_t size) const {
        const LatticePoint nearest{std::clamp(point_.x, corner.x, corner.x + size),
                                   std::clamp(point_.z, corner.z, corner.z + size)};
        return length_squared((nearest - point_) * unit_) <= distance_squared_;
    }

    // Along one axis, and generously.
    std::pair<std::int32_t, std::int32_t> cells_in_reach(const Tile& tile, double offset) const {
        const double reach = 1.001 * std::sqrt(distance_squared_) / unit_ + 2;
        const auto cell = [&](double units) {
            return static_cast<std::int32_t>(std::clamp(units / tile.cell_size, 0.0, tile.cells_across - 1.0));
        };
        if (!std::isfinite(reach)) return {0, tile.cells_across - 1};
        return {cell(offset - reach), cell(offset + reach)};
    }

    void search_tile(std::uint32_t index) {
        const Tile* tile = surface_.tiles[index].get();
        if (tile == nullptr) return;
        std::uint32_t part = 0;
        while (part < tile->parts.size() && !accepts_(index, part)) ++part;
        if (part == tile->parts.size()) return;
        const auto [first_row, last_row] = cells_in_reach(*tile, point_.z - static_cast<double>(tile->corner.z));
        const auto [first_column, last_column] = cells_in_reach(*tile, point_.x - static_cast<double>(tile->corner.x));
        for (std::int32_t row = first_row; row <= last_row; ++row) {
            for (std::int32_t column = first_column; column <= last_column; ++column) {
                const LatticePoint corner{tile->corner.x + column * tile->cell_size,
                                          tile->corner.z + row * tile->cell_size};
                if (!reaches(corner, tile->cell_size)) continue;
                for (const std::uint16_t polygon : tile->polygons_in(column, row)) {
                    const Face face{*tile, surface_.grid.first_id(index), polygon};
                    if (accepts_(index, face.part())) offer(face, face.nearest(point_));
                }
            }
        }
    }

    void offer(const Face& face, LatticePoint at) {
        const float across = length_squared((at - point_) * unit_);
        if (across > distance_squared_) return;
        const float distance_squared = across + square(face.height(at) - height_);
        if (found() ? distance_squared >= distance_squared_ : distance_squared > distance_squared_) return;
        distance_squared_ = distance_squared;
        best_ = {face.id(), at};
    }

    const Surface& surface_;
    LatticePoint point_;
    float height_;
    Filter accepts_;
    float unit_;
    float distance_squared_;
    Location best_;
};

auto open_ground(const Surface& surface) {
    return [&surface](std::uint32_t tile, std::uint32_t part) {
        return surface.closed == 0 || !has(surface.closed, surface.tiles[tile]->parts[part].area);
    };
}

LatticePoint random_point_in(const Face& face, Random& random) {
    const LatticePoint hub = face.point(0);
    double twice_area = 2 * face.size() * random.unit();
    int corner = 1;
    for (; corner + 2 < face.sides(); ++corner) {
        twice_area -= static_cast<double>(side(hub, face.point(corner), face.point(corner + 1)));
        if (twice_area < 0) break;
    }
    const LatticePoint on_rim = between(face.point(corner), face.point(corner + 1), random.unit());
    return face.nearest(between(hub, on_rim, std::sqrt(random.unit())));
}

} // namespace

Location nearest_on(const Mesh& mesh, LatticePoint point, float height, FunctionRef<bool(std::uint32_t)> accepts) {
    const auto is_on = [&](std::uint32_t tile, std::uint32_t part) { return accepts(mesh.island(tile, part)); };
    Nearest nearest{mesh, point, height, infinity, is_on};
    nearest.search_column();
    nearest.search_around();
    return nearest.best(); // NOLINT(clang-analyzer-core.StackAddressEscape): a Location holds no pointer.
}

std::optional<Location> locate(const Surface& surface, Vec3 point, float reach) {
    if (!is_finite(point) || !(reach >= 0)) return std::nullopt;
    Nearest nearest{surface, surface.lattice.to_lattice(point), point.y - surface.lattice.origin.y, reach,
                    open_ground(surface)};
    nearest.search_column();
    if (!nearest.found() || nearest.distance_squared() > square(surface.agent.climb)) nearest.search_around();
    return nearest.found() ? std::optional{nearest.best()} : std::nullopt;
}

} // namespace nav

std::optional<Location> NavMesh::locate(Vec3 point, float reach) const { return nav::locate(*mesh_, point, reach); }

std::optional<Location> NavMesh::carry_over(const NavMesh& other, const Location& place) const {
    // Cuts and joins move the rim by a hair, and the heights a little.
    constexpr float max_aside = 0.02f;
    constexpr float max_rise = 0.3f;
    if (!other.mesh_->has_polygon(place.polygon)) return std::nullopt;
    const float before = other.height(place);
    if (holds(place) && std::abs(height(place) - before) <= max_rise) return place;
    nav::Nearest nearest{*mesh_, place.point, before, max_rise, nav::open_ground(*mesh_)};
    nearest.search_column();
    if (!nearest.found()) nearest.search_around();
    const bool is_same = nearest.found() && length(nearest.best().point - place.point) <= mesh_->units(max_aside);
    return is_same ? std::optional{nearest.best()} : std::nullopt;
}

Result<Location> NavMesh::snap(Vec3 point) const {
    if (const auto location = locate(point)) return *location;
    std::string cause = "the position " + to_text(point) + " is not on the navmesh";
    if (const auto nearest = locate(point, infinity)) {
        const Vec3 ground = position(*nearest);
        cause += ": the nearest ground is " + to_text(distance(ground, point)) + " m away, at " + to_text(ground);
    }
    return Error{cause};
}

std::optional<Location> NavMesh::random_location(std::uint32_t island, Random& random) const {
    if (island_area(island) == 0) return std::nullopt;
    double area_before = island_area(island) / (lattice().unit * lattice().unit) * random.unit();
    std::optional<nav::Face> chosen;
    mesh_->for_each_face([&](const nav::Face& face) {
        if (area_before < 0 || mesh_->island(face) != island) return;
        chosen = face;
        area_before -= face.size();
    });
    if (!chosen) return std::nullopt;
    return Location{chosen->id(), nav::random_point_in(*chosen, random)};
}

Location NavMesh::random_location_near(const Location& centre, float radius, Random& random) const {
    constexpr int tries = 24;
    if (!mesh_->has_place(centre)) return centre;
    const float centre_height = height(centre);
    const auto is_on_island = [&, own = island(centre)](std::uint32_t tile, std::uint32_t part) {
        return mesh_->island(tile, part) == own;
    };
    LatticePoint point = centre.point;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const Vec2 direction = random.direction();
        point = centre.point + direction * mesh_->units(radius * std::sqrt(random.unit()));
        nav::Nearest nearest{*mesh_, point, centre_height, infinity, is_on_island};
        nearest.search_column();
        if (nearest.found()) return nearest.best();
    }
    return ray_cast(centre, point).end;
}

} // namespace troupe

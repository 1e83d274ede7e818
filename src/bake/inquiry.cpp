// Finds out why a spot is walkable or not, by baking its tile again and looking at each stage.
#include "inquiry.h"

#include "column.h"
#include "outline.h"
#include "tile_baker.h"

namespace troupe::bake {
namespace {

/// The mesh directly under or over a point, within `reach` metres.
std::optional<Location> mesh_at(const NavMesh& mesh, Vec3 point, float reach) {
    const auto nearest = mesh.locate(point, reach);
    if (!nearest) return std::nullopt;
    const LatticePoint wanted = mesh.lattice().to_lattice(point);
    if (nearest->point == wanted) return nearest;
    // On a slope, a neighbour's edge can be nearer than the ground that is right there.
    const WalkHit walk = mesh.ray_cast(*nearest, wanted);
    if (walk.blocked || std::abs(mesh.position(walk.end).y - point.y) > reach) return std::nullopt;
    return walk.end;
}

const std::string& area_name(const NavMesh& mesh, const Location& place) {
    return mesh.areas()[static_cast<std::size_t>(mesh.area(place))].name;
}

float distance_to_largest(const NavMesh& mesh, Vec3 point) {
    float least = infinity;
    mesh.for_each_polygon([&](const PolygonView& polygon) {
        if (polygon.island != 0) return;
        if (const Location under{polygon.id, mesh.lattice().to_lattice(point)}; mesh.holds(under)) {
            least = std::min(least, distance(point, mesh.position(under)));
        }
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            const Vec3 start = polygon.corners[i];
            const Vec3 edge = polygon.corners[(i + 1) % polygon.corners.size()] - start;
            const float part = dot(point - start, edge) / std::max(length_squared(edge), 1e-12f);
            least = std::min(least, distance(point, start + edge * std::clamp(part, 0.0f, 1.0f)));
        }
    });
    return least;
}

/// The cells that can be walked to from a clear floor, counted no further than `enough`.
std::size_t patch_cells(const Floors& floors, const Floor& start, std::size_t enough) {
    std::vector<const Floor*> patch{&start};
    for (std::size_t next = 0; next < patch.size() && patch.size() < enough; ++next) {
        for (const std::uint32_t link : patch[next]->links) {
            if (link == none || !floors.is_clear(floors[link])) continue;
            if (std::ranges::find(patch, &floors[link]) == patch.end()) patch.push_back(&floors[link]);
        }
    }
    return patch.size();
}

class Inquiry {
public:
    Inquiry(const TiledLevel& level, float wade, const NavMesh& mesh, Vec3 point)
        : level_(level),
          grid_(level.grid()),
          mesh_(mesh),
          wade_(wade),
          point_(point),
          ground_(point),
          at_(grid_.lattice.to_lattice(point)),
          column_(at_.x / (grid_.tile_cells * units_per_cell)),
          row_(at_.z / (grid_.tile_cells * units_per_cell)),
          tolerance_(std::min(grid_.agent.climb + grid_.cell + 0.125f, grid_.agent.height / 2)) {}

    Explanation answer() {
        if (at_.x < 0 || at_.z < 0 || column_ >= grid_.columns || row_ >= grid_.rows) {
            return because(Reason::no_ground, 0, snap_reach);
        }
        const Column line{level_, level_.triangles_near(column_, row_), at_};
        const float asked = height();
        const auto surface = line.ground_for(asked, std::max(grid_.agent.climb, 0.05f));
        const float gap = surface ? std::abs(surface->height - asked) : infinity;
        if (surface) ground_.y = grid_.lattice.origin.y + surface->height;
        if (const auto place = find_on(mesh_, gap)) return walkable(*place);
        const NavMesh all_open = mesh_.with_all_open();
        if (const auto place = find_on(all_open, gap)) {
            Explanation answer = because(Reason::closed_area, line.headroom(height()), grid_.agent.height);
            answer.area = area_name(all_open, *place);
            return answer;
        }
        if (const auto tile = bake_tile(); tile && find_on(*tile, gap)) {
            const auto kept = mesh_.locate(ground_, infinity);
            return because(Reason::unseeded, kept ? distance(ground_, mesh_.position(*kept)) : 0);
        }
        const float probe = gap <= tolerance_ ? std::max(asked, height()) : asked;
        if (const auto depth = line.depth_in_solid(probe)) {
            ground_.y = grid_.lattice.origin.y + probe;
            return because(Reason::inside_solid, *depth);
        }
        if (!surface || gap > snap_reach) return because(Reason::no_ground, surface ? gap : 0, snap_reach);
        return judge(line, *surface);
    }

private:
    float height() const { return ground_.y - grid_.lattice.origin.y; }
    Vec2 in_field() const { return (at_ - grid_.field_corner(column_, row_)) * (1.0f / units_per_cell); }

    Explanation because(Reason reason, float measured = 0, float limit = 0, const Ban* ban = nullptr) const {
        return {.reason = reason,
                .ground = ground_,
                .measured = measured,
                .limit = limit,
                .volume = ban != nullptr ? ban->name : std::string{}};
    }

    Explanation walkable(const Location& place) const {
        const std::uint32_t island = mesh_.island(place);
        Explanation answer = because(Reason::walkable, island == 0 ? 0 : distance_to_largest(mesh_, ground_));
        answer.island = island;
        answer.area = area_name(mesh_, place);
        return answer;
    }

    /// The spot on a mesh. `gap` is the height from the point to its surface.
    std::optional<Location> find_on(const NavMesh& mesh, float gap) {
        // A mesh spans cracks, in which there is no surface.
        if (const auto place = mesh_at(mesh, point_, tolerance_); place && gap > tolerance_) {
            ground_.y = mesh.position(*place).y;
            return place;
        }
        return gap <= snap_reach ? mesh_at(mesh, ground_, tolerance_) : std::nullopt;
    }

    /// The spot's tile alone, as it is before seed points thin it out, and all open.
    Result<NavMesh> bake_tile() {
        auto tile = baker_.bake(level_, column_, row_);
        if (!tile) return tile.error();
        tile->area_of.clear();
        NavMeshDef def = grid_.empty_mesh();
        def.tiles.push_back(std::move(*tile));
        return NavMesh::build(std::move(def));
    }

    Explanation judge(const Column& line, const Column::Surface& surface) const {
        const Floors& floors = baker_.floors();
        const Vec2 point = in_field();
        if (const Ban* ban = floors.bans().at(point, height(), 0)) {
            return ban->is_water ? because(Reason::under_water, ban->prism.top() - height(), wade_, ban)
                                 : because(Reason::excluded, 0, grid_.agent.radius, ban);
        }
        const Floor* floor = floors.near(round_down(point.x), round_down(point.z), height());
        if (floor != nullptr && std::abs(floor->height - height()) > grid_.agent.climb + floor->rise) floor = nullptr;
        // What is steep, flipped or covered does no harm where the agent can step over it.
        const float headroom = line.headroom(height());
        if (headroom < grid_.agent.height - rounding && (floor == nullptr || headroom > grid_.agent.climb)) {
            return because(Reason::low_ceiling, headroom, grid_.agent.height);
        }
        if (floor == nullptr && !surface.faces_up) return because(Reason::faces_down);
        if (floor == nullptr && surface.slope > grid_.agent.slope + slope_allowance) {
            return because(Reason::too_steep, surface.slope, grid_.agent.slope);
        }
        if (floor != nullptr && floors.is_clear(*floor)) {
            const std::size_t cells = patch_cells(floors, *floor, min_island_cells);
            if (cells < min_island_cells) {
                return because(Reason::too_small, static_cast<float>(cells) * square(grid_.cell),
                               min_island_cells * square(grid_.cell));
            }
        }
        return too_near();
    }

    /// Names the nearest of the obstacles that the floors around know of.
    Explanation too_near() const {
        const Floors& floors = baker_.floors();
        const Vec2 point = in_field();
        const Floors::Obstacle* nearest = nullptr;
        for (int z = round_down(point.z) - 2; z <= round_down(point.z) + 2; ++z) {
            for (int x = round_down(point.x) - 2; x <= round_down(point.x) + 2; ++x) {
                const Floor* floor = floors.near(x, z, height());
                if (floor == nullptr || floor->obstacle == none) continue;
                if (std::abs(floor->height - height()) > grid_.agent.climb + 2 * floor->rise) continue;
                const Floors::Obstacle& obstacle = floors.obstacle(*floor);
                if (nearest == nullptr || length(obstacle.offset_of(point)) < length(nearest->offset_of(point))) {
                    nearest = &obstacle;
                }
            }
        }
        // With no floor around, walls fill the very cells.
        if (nearest == nullptr) return because(Reason::near_wall, 0, grid_.agent.radius);
        const Ban* ban = nearest->ban;
        Reason reason = nearest->is_drop ? Reason::near_drop : Reason::near_wall;
        if (ban != nullptr) reason = ban->is_water ? Reason::near_water : Reason::excluded;
        return because(reason, length(nearest->offset_of(point)) * grid_.cell, grid_.agent.radius, ban);
    }

    const TiledLevel& level_;
    const Grid& grid_;
    const NavMesh& mesh_;
    float wade_;
    Vec3 point_;
    Vec3 ground_;
    LatticePoint at_;
    int column_;
    int row_;
    float tolerance_; ///< Metres by which the mesh can lie off the surface that it stands for.
    TileBaker baker_;
};

} // namespace

Explanation inquire(const TiledLevel& level, float wade, const NavMesh& mesh, Vec3 point) {
    return Inquiry{level, wade, mesh, point}.answer();
}

} // namespace troupe::bake

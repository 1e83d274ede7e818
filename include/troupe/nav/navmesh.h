// The walkable surface of a level, and the questions that need no search.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/geometry.h>
#include <troupe/core/result.h>
#include <troupe/nav/lattice.h>
#include <troupe/nav/navmesh_def.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace troupe {

class Random;
class Scheduler;
struct NavMeshEdit;
namespace nav {
struct Mesh;
}

/// How far a point may lie from the mesh and still snap to it, in metres.
inline constexpr float snap_reach = 2;

/// The island of ground that is closed to a profile.
inline constexpr std::uint32_t no_island = ~0U;

/// A polygon of one navmesh.
enum class PolygonId : std::uint32_t { none = ~0U };

/// An exact place on a navmesh. It means something only to the version that gave it: see carry_over().
struct Location {
    PolygonId polygon = PolygonId::none;
    LatticePoint point{};

    bool operator==(const Location&) const = default;
    void fields(auto& f) {
        f("polygon", polygon);
        f("point", point);
    }
};

/// The outcome of walking in a straight line.
struct WalkHit {
    Location end{}; ///< At the target, or where a wall was met.
    bool blocked = false;
    float fraction = 1; ///< Of the way that was walked.
    Vec2 normal{};      ///< The wall's unit normal, towards the walker; zero if not blocked.
};

/// An edge of the mesh that cannot be crossed. The ground is to the right of it.
struct Wall {
    LatticePoint from{};
    LatticePoint to{};
};

/// The nearest point of a wall.
struct WallDistance {
    float distance = 0; ///< Metres, horizontally, from where the agent's centre is to where it would have to stop.
    Location place{};
    Vec2 normal{}; ///< A unit vector from the wall towards the open ground.
};

/// The ground round a place, as far as its polygon goes.
struct Footing {
    float radius = 0;      ///< Metres to the polygon's rim, or a little less.
    bool is_level = false; ///< All of the polygon has the same height.
};

/// One of the places at which a link can be taken.
struct Crossing {
    LinkId link = LinkId::none;
    Location from{};
    Location to{};
};

struct TileLayout {
    std::int32_t tile_size = 0; ///< Lattice units.
    std::int32_t columns = 0;
    std::int32_t rows = 0;
};

struct NavMeshStats {
    std::size_t tiles = 0; ///< That hold polygons.
    std::size_t polygons = 0;
    std::size_t islands = 0;
    double area = 0;        ///< Square metres, seen from above.
    std::size_t memory = 0; ///< Bytes when loaded, without the level's geometry.
    Bounds bounds{};
};

/// One polygon, for drawing and tools. The spans are valid during the call only.
struct PolygonView {
    PolygonId id = PolygonId::none;
    std::uint32_t island = 0; ///< `no_island` if it is closed.
    AreaId area = AreaId::ground;
    std::span<const Vec3> corners{};
    /// What lies beyond the edge from each corner to the next: `none` for a wall, or for ground that is closed.
    std::span<const PolygonId> neighbours{};
};

/// One version of a mesh as one profile sees it: ground that is closed to the profile is as good as a wall.
/// Immutable, cheap to copy, and safe to use from any number of threads. No query allocates, unless it returns a
/// vector. A Location for which holds() is false, such as one of another version, does no harm: walks from it are
/// blocked, and other answers mean nothing.
class NavMesh {
public:
    /// A mesh with no ground.
    NavMesh();

    /// Checks every count and index, joins the tiles, labels the islands and builds the search hierarchy, on the
    /// scheduler if there is one.
    static Result<NavMesh> build(NavMeshDef def, Scheduler* scheduler = nullptr);
    /// From the bytes of a `.nav` file.
    static Result<NavMesh> load(ByteView file, Scheduler* scheduler = nullptr);
    /// Reads a `.nav` file.
    static Result<NavMesh> open(std::string_view path, Scheduler* scheduler = nullptr);
    /// Whether a file begins like a `.nav` file. It may still be damaged.
    static bool recognizes(ByteView file);
    /// The bytes of a `.nav` file: always the same for the same mesh.
    Bytes save() const;

    /// A new version, with the same profile. It shares all tiles and cells of the hierarchy that the edit leaves alone,
    /// and equals one that was built with the changes in place. Include <troupe/nav/edit.h>.
    Result<NavMesh> edited(const NavMeshEdit& edit, Scheduler* scheduler = nullptr) const;
    /// The edit that turns an earlier version, or the mesh that it came from, into this one.
    NavMeshEdit changes_since(const NavMesh& earlier) const;
    /// Boxes around everything that can bear differently on a path in the two versions. The ends of a link have one
    /// each.
    std::vector<Bounds> differences(const NavMesh& other) const;
    /// The same spot as a place of another version or profile, if there still is open ground.
    std::optional<Location> carry_over(const NavMesh& other, const Location& place) const;

    /// The same version as another profile sees it, on the ground of its size. An unknown id gives the standard one.
    NavMesh with_profile(ProfileId profile) const;
    /// The same version with no area closed, for sight and for drawing. Long searches on it can be slow.
    NavMesh with_all_open() const;
    ProfileId profile() const;
    /// Fails with a suggestion. No name means "standard".
    Result<ProfileId> find_profile(std::string_view name) const;
    std::span<const ProfileDef> profiles() const;
    std::span<const AreaDef> areas() const;
    AreaId area(const Location& location) const;
    /// What a metre of an area counts as; infinite if it is closed.
    float cost(AreaId area) const;

    /// Links are numbered from 0 in the order of their names.
    std::size_t link_count() const;
    /// One with no name for an unknown id.
    const LinkDef& link(LinkId id) const;
    /// `none` if there is no such link.
    LinkId find_link(std::string_view name) const;
    /// Every way in which the profile can now take a link. A two-way link gives both directions.
    void for_each_crossing(FunctionRef<void(const Crossing&)> visit) const;
    /// The cheapest link that the profile can now take from exactly one place to exactly another, or `none`.
    LinkId link_between(const Location& from, const Location& to) const;
    /// In the order of their names.
    void for_each_obstacle(FunctionRef<void(const ObstacleDef&)> visit) const;
    std::span<const CoverPoint> cover() const;
    /// Those within some metres, from the lowest x to the highest.
    void for_each_cover(Vec3 centre, float radius, FunctionRef<void(const CoverPoint&)> visit) const;

    TileLayout layout() const;
    /// The places of the grid that a box overlaps, seen from above, row after row.
    std::vector<TilePlace> tiles_in(const Bounds& box) const;
    /// A tile of the profile's size as it was given, without what obstacles did to it. It has no polygons if it is bare
    /// or not loaded.
    TileDef tile(TilePlace place) const;
    /// Some tiles as the bytes of a `.tiles` file, to stream in later. Places that are not loaded are left out.
    Bytes save_tiles(std::span<const TilePlace> places) const;
    /// The edit that puts them in. It fails for the tiles of a mesh that was laid out differently.
    Result<NavMeshEdit> load_tiles(ByteView file) const;
    /// Whether a file begins like a `.tiles` file. It may still be damaged.
    static bool recognizes_tiles(ByteView file);
    /// False only over a tile that has been unloaded.
    bool is_loaded(Vec3 point) const;

    bool empty() const { return stats().polygons == 0; }
    const NavMeshStats& stats() const;
    const Lattice& lattice() const;
    /// The profile's.
    const AgentSize& agent_size() const;
    /// Differs between versions whose ground, costs, links or obstacles differ.
    std::uint64_t fingerprint() const;
    /// The level's solids; null if the mesh was made without them.
    const std::shared_ptr<const Geometry>& geometry() const;
    std::span<const Marker> markers() const;
    /// The first marker of that name, or null.
    const Marker* find_marker(std::string_view name) const;
    void for_each_polygon(FunctionRef<void(const PolygonView&)> visit) const;

    /// The place nearest to a point, within `reach` metres in 3D. Ground directly under or over the point, within the
    /// agent's climb, wins over nearer ground beside it.
    std::optional<Location> locate(Vec3 point, float reach = snap_reach) const;
    /// Like locate(), with an error that tells where the nearest ground is.
    Result<Location> snap(Vec3 point) const;
    /// Whether the location names a polygon of this mesh and lies in it.
    bool holds(const Location& location) const;
    /// Metres above the lattice's origin.
    float height(const Location& location) const;
    Vec3 position(const Location& location) const { return lattice().to_world(location.point, height(location)); }

    /// Walks straight towards a point, ignoring its height, until a wall is met.
    WalkHit ray_cast(const Location& from, LatticePoint to) const;
    WalkHit ray_cast(const Location& from, Vec3 to) const { return ray_cast(from, lattice().to_lattice(to)); }
    /// Whether a straight walk from one place ends at the other, on the same floor, and over no area that costs more
    /// than `max_cost`.
    bool is_straight(const Location& from, const Location& to, float max_cost = infinity) const;
    /// The horizontal metres of that walk, each times its area's cost; infinite if it does not get there.
    float walk_cost(const Location& from, const Location& to) const;
    /// Where a short move ends if it glides along the walls that it meets.
    Location slide(const Location& from, LatticePoint to) const;
    /// Lets something that moves in small steps do without slide() and height() for most of them.
    Footing footing(const Location& place) const;
    /// Fills `walls` with those within `radius` metres on the same floor, as many as fit, and returns their number.
    std::size_t walls_near(const Location& centre, float radius, std::span<Wall> walls) const;
    /// The nearest wall within `radius` metres on the same floor, if there is one.
    std::optional<WallDistance> nearest_wall(const Location& centre, float radius) const;

    /// Places share an island if ground and two-way links connect them; only one-way links lead off it. Islands are
    /// numbered by area, from 0 for the largest.
    std::uint32_t island(const Location& location) const;
    /// Square metres; 0 if there is no such island.
    double island_area(std::uint32_t island) const;
    /// A place on an island, evenly by area; none if there is no such island. It visits every polygon, so it suits
    /// setting a scene up.
    std::optional<Location> random_location(std::uint32_t island, Random& random) const;
    /// A place within `radius` metres, horizontally, that can be reached from `centre`, which is itself the answer
    /// if a few tries find no other.
    Location random_location_near(const Location& centre, float radius, Random& random) const;

private:
    friend class PathFinder;
    explicit NavMesh(std::shared_ptr<const nav::Mesh> mesh) : mesh_(std::move(mesh)) {}

    std::shared_ptr<const nav::Mesh> mesh_;
};

} // namespace troupe

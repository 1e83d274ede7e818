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

namespace troupe {

class Random;
class Scheduler;
namespace nav {
struct Mesh;
}

/// How far a point may lie from the mesh and still snap to it, in metres.
inline constexpr float snap_reach = 2;

/// A polygon of one navmesh.
enum class PolygonId : std::uint32_t { none = ~0U };

/// An exact place on a navmesh. It means something only to the mesh that gave it.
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
    std::uint32_t island = 0;
    std::span<const Vec3> corners{};
    /// What lies beyond the edge from each corner to the next: `none` for a wall.
    std::span<const PolygonId> neighbours{};
};

/// Immutable, cheap to copy, and safe to use from any number of threads. No query allocates.
/// Every Location passed in must be one for which holds() is true.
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

    bool empty() const { return stats().polygons == 0; }
    const NavMeshStats& stats() const;
    const Lattice& lattice() const;
    const AgentSize& agent_size() const;
    /// Differs between meshes whose ground differs.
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
    /// Whether a straight walk from one place ends at the other, on the same floor.
    bool is_straight(const Location& from, const Location& to) const;
    /// Where a short move ends if it glides along the walls that it meets.
    Location slide(const Location& from, LatticePoint to) const;
    /// Fills `walls` with those within `radius` metres on the same floor, as many as fit, and returns their number.
    std::size_t walls_near(const Location& centre, float radius, std::span<Wall> walls) const;

    /// Places are connected exactly if they share an island. Islands are numbered by area, from 0 for the largest.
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

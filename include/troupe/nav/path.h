// Finding paths over a navmesh.
#pragma once

#include <troupe/nav/navmesh.h>

#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

namespace troupe {

enum class PathStatus : std::uint8_t {
    complete,
    partial,  ///< The goal cannot be reached: the path ends at the reachable point nearest to it.
    off_mesh, ///< An end is further than `snap_reach` from the mesh: there is no path.
};

constexpr std::array<std::string_view, 3> enum_names(PathStatus /*unused*/) {
    return {"complete", "partial", "off_mesh"};
}

struct PathOptions {
    /// The exactly shortest path, measured horizontally. It can take a hundred times as long as the usual one, which is
    /// within a fraction of a percent of it on average.
    bool shortest = false;
};

/// The spans belong to the PathFinder, and are valid until its next search.
struct Path {
    PathStatus status = PathStatus::off_mesh;
    std::span<const Vec3> points{};        ///< The start, every turn, and the end.
    std::span<const Location> locations{}; ///< The same places, exactly.
    std::uint32_t work = 0;                ///< Polygons that the search visited.

    /// Metres along the points, in 3D.
    float length() const;
};

/// The scratch memory of searches on one mesh. Use one for each thread. It allocates only when a search is larger than
/// any before it.
class PathFinder {
public:
    explicit PathFinder(NavMesh mesh, std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    PathFinder(PathFinder&&) noexcept;
    PathFinder& operator=(PathFinder&&) noexcept;
    ~PathFinder();

    /// Snaps both ends to the mesh, and finds a short way between them.
    Path find(Vec3 from, Vec3 to, const PathOptions& options = {});
    /// Both ends must be held by the mesh.
    Path find(const Location& from, const Location& to, const PathOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe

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
    /// The search is paused, and there is no path yet: resume() goes on.
    out_of_budget,
    /// As `partial`, but the goal or the way to it may lie on tiles that are not loaded. If the start does, there is no
    /// path.
    not_loaded,
};

constexpr std::array<std::string_view, 5> enum_names(PathStatus /*unused*/) {
    return {"complete", "partial", "off_mesh", "out_of_budget", "not_loaded"};
}

/// A budget that no search can spend.
inline constexpr std::uint32_t unlimited_work = ~0U;

struct PathOptions {
    /// The exactly shortest path, measured horizontally, whatever the open areas and links cost. It can take a hundred
    /// times as long as the usual one, which is within a fraction of a percent of it on average.
    bool shortest = false;
    /// The work after which the search pauses. A step through the hierarchy is not divided, and can overdraw it; the
    /// debt comes out of the next slice. So a search's state depends only on the sum of its budgets, and its path on
    /// none.
    std::uint32_t budget = unlimited_work;
    /// For those whom nobody watches: about a quarter less work, for a path that costs about half a percent more.
    bool rough = false;
};

/// The spans belong to the PathFinder, and are valid until its next search.
struct Path {
    PathStatus status = PathStatus::off_mesh;
    std::span<const Vec3> points{};        ///< The start, every turn, and the end.
    std::span<const Location> locations{}; ///< The same places, exactly.
    /// For each point, the link that leads to it from the one before; `none` where that stretch is walked.
    std::span<const LinkId> links{};
    std::uint32_t work = 0; ///< Polygons, and cells of the hierarchy, that the search has visited.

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

    /// Turns to another version, profile or mesh, and keeps its memory. A paused search is dropped.
    void use(NavMesh mesh);
    const NavMesh& mesh() const;

    /// Snaps both ends to the mesh, and finds a cheap way between them for the mesh's profile.
    Path find(Vec3 from, Vec3 to, const PathOptions& options = {});
    /// In these two, a place that is not of the mesh is `off_mesh`.
    Path find(const Location& from, Vec3 to, const PathOptions& options = {});
    Path find(const Location& from, const Location& to, const PathOptions& options = {});
    /// Gives a search that is `out_of_budget` more work to spend. After any other outcome it returns that again.
    Path resume(std::uint32_t budget);
    /// Of a path from this finder: its horizontal metres, each times its area's cost, and its links.
    float cost(const Path& path) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe

// The way that a leader has come.
#pragma once

#include <troupe/motion/crowd.h>

#include <vector>

namespace troupe::motion {

/// A point of a leader's way, and the metres that are free on each side of it.
struct Crumb {
    Location location;
    float elevation = 0;
    float left = 0;
    float right = 0;
    bool is_landing = false; ///< A link leads here from the one before.

    void fields(auto& f) {
        f("location", location);
        f("elevation", elevation, Range{-1e9f, 1e9f});
        f("left", left, Range{0.0f, infinity});
        f("right", right, Range{0.0f, infinity});
        f("is_landing", is_landing);
    }
};

/// Metres between crumbs: less than any wall is thick on a mesh, which keeps a body clear of both its faces.
inline constexpr float crumb_stride = 0.4f;
/// The cosine of the angle beyond which a turn is an about-turn.
inline constexpr float about_turn = -0.4f;

inline Vec2 metres_between(const NavMesh& mesh, const Location& from, const Location& to) {
    return (to.point - from.point) * static_cast<float>(mesh.lattice().unit);
}

inline WalkHit walk_by(const NavMesh& mesh, const Location& from, Vec2 metres) {
    return mesh.ray_cast(from, from.point + metres * static_cast<float>(1 / mesh.lattice().unit));
}

/// Casts a ray to each side of one who walks this way. A side that is free for `reach` metres has no limit.
Crumb survey_sides(const NavMesh& mesh, const Location& location, Vec2 way, float reach);

/// A leader at one tick.
struct Leading {
    const NavMesh& mesh;
    Location location;
    Pose pose;
    std::span<const Location> path; ///< Empty if there is no telling where it will go.
    bool is_willing = false;        ///< If it moves, that is not because it is pushed.

    /// Where its path leads next; zero if it has none.
    Vec2 intent() const;
};

/// The most ground that a formation can cover, in metres.
struct FormationExtent {
    float length = 0;
    float half_width = 0;
};

struct LeaderTrail {
    explicit LeaderTrail(std::pmr::memory_resource* memory) : crumbs(memory) {}

    /// Lays and drops crumbs. True if it has begun anew, as it does when the leader turns about or is teleported.
    bool follow(const Leading& leader, FormationExtent extent, float step);
    /// Makes it long enough for a formation, as if the leader had come straight, and measures its sides again.
    void fit(const NavMesh& mesh, FormationExtent extent);

    std::pmr::vector<Crumb> crumbs; ///< The oldest first.
    Vec2 heading{0, 1};             ///< From the last crumb but one to the last.
    float speed = 0;                ///< At which the leader advances, smoothed.
    std::uint64_t mesh_version = 0; ///< On which the sides were measured.
    bool was_on_link = false;
    bool is_parked = false; ///< The leader has halted at the last crumb, and only shuffled about since.

    void fields(auto& f) {
        f("heading", heading);
        f("speed", speed, Range{0.0f, 1000.0f});
        f("mesh_version", mesh_version);
        f("was_on_link", was_on_link);
        f("is_parked", is_parked);
        f("crumbs", crumbs);
    }

private:
    void keep_on_mesh(const NavMesh& mesh);
    std::optional<Vec2> fresh_start(const Leading& leader, float step) const;
    void extend(const Leading& leader, FormationExtent extent);
    void park(const Leading& leader, FormationExtent extent);
    void lay(const Crumb& crumb, FormationExtent extent);
};

} // namespace troupe::motion

// Says why a spot is walkable or not.
#pragma once

#include <troupe/bake/bake.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::bake {

/// Each says what an Explanation's `measured` and `limit` are. Lengths are metres.
enum class Reason : std::uint8_t {
    walkable,     ///< The distance to the largest island, which is 0 on it.
    no_ground,    ///< The height to the nearest surface over or under the point, or 0 if there is none; `snap_reach`.
    inside_solid, ///< The depth under the closed body's top.
    faces_down,   ///< No figures.
    too_steep,    ///< Degrees; the agent's slope.
    low_ceiling,  ///< The headroom; the agent's height.
    near_wall,    ///< The distance to a wall, a high step, a steep rise or a low ceiling; the agent's radius.
    near_drop,    ///< The distance to where the ground ends or falls away; the agent's radius.
    excluded,     ///< The distance to an exclusion volume, which is 0 inside it; the agent's radius.
    under_water,  ///< The depth; the wading depth.
    near_water,   ///< The distance to water that is too deep; the agent's radius.
    too_small,    ///< Square metres of the patch on which the agent fits; the least that are kept.
    unseeded,     ///< The distance to the nearest ground that a seed point keeps.
    closed_area,  ///< The headroom, which is infinite under the sky; the agent's height.
};

constexpr std::array<std::string_view, 14> enum_names(Reason /*unused*/) {
    return {"walkable",  "no_ground", "inside_solid", "faces_down", "too_steep", "low_ceiling", "near_wall",
            "near_drop", "excluded",  "under_water",  "near_water", "too_small", "unseeded",    "closed_area"};
}

struct Explanation {
    Reason reason = Reason::no_ground;
    Vec3 ground{}; ///< The spot that was judged: the point, moved up or down to the surface there.
    float measured = 0;
    float limit = 0;
    std::uint32_t island = 0; ///< If walkable.
    std::string area{};       ///< If walkable, or closed.
    std::string volume{};     ///< The name of the volume or water that is the cause, if it has one.
    /// For people, without a capital or a full stop: "the ground is 52 degrees steep, and --slope is 45".
    std::string text{};
};

/// Judges the ground at a point. `mesh` is what bake() gave for this level and def, and the answer is `walkable`
/// exactly where it has ground that is open to its profile. Where several things are wrong, one is named. It sorts the
/// level's triangles and bakes one tile again, so it suits a click and not a loop. Safe on any thread.
Result<Explanation> explain(const Level& level, const BakeDef& def, const NavMesh& mesh, Vec3 point);

} // namespace troupe::bake

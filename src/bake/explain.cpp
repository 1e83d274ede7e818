// Says why a spot is walkable or not.
#include "inquiry.h"
#include "survey.h"

#include <troupe/core/archive.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <new>

namespace troupe::bake {
namespace {

/// To two decimals, or as many more as tell it from the limit.
std::string figure(double value, double limit = infinity) {
    const double scale = std::abs(value - limit) < 0.01 ? 1000 : 100;
    return to_text(std::round(value * scale) / scale);
}

std::string named(std::string_view kind, const Explanation& answer) {
    return answer.volume.empty() ? std::string{kind} : fmt::format("{} ('{}')", kind, answer.volume);
}

std::string too_near(std::string_view what, const Explanation& answer) {
    const std::string start = fmt::format("it is {} m from {}", figure(answer.measured, answer.limit), what);
    if (answer.measured < answer.limit) return fmt::format("{}, and --radius is {}", start, to_text(answer.limit));
    return fmt::format("{}, which is just beyond the --radius of {}, but the mesh's edge is only as fine as --cell",
                       start, to_text(answer.limit));
}

std::string on_island(const Explanation& answer, const NavMesh& mesh) {
    const std::string area = figure(mesh.island_area(answer.island));
    if (answer.island == 0) return fmt::format("it is on the largest island, of {} square metres", area);
    return fmt::format("it is on island {}, of {} square metres, which is cut off from the largest, {} m away; a step "
                       "over --climb {} or a way too narrow for --radius {} may part them",
                       answer.island, area, figure(answer.measured), to_text(mesh.agent_size().climb),
                       to_text(mesh.agent_size().radius));
}

AreaId area_named(std::string_view name, const NavMesh& mesh) {
    return static_cast<AreaId>(std::ranges::find(mesh.areas(), name, &AreaDef::name) - mesh.areas().begin());
}

std::string in_area(const Explanation& answer, const NavMesh& mesh) {
    const AreaId area = area_named(answer.area, mesh);
    if (area == AreaId::ground) return {};
    return fmt::format("; its area is '{}', which costs {}", answer.area, to_text(mesh.cost(area)));
}

std::string closed(const Explanation& answer, const NavMesh& mesh) {
    std::string text = fmt::format("its area, '{}', is closed", answer.area);
    if (answer.area == "low") {
        text = "its area, 'low', is for crouching agents only";
        if (answer.measured < answer.limit) {
            text += fmt::format(": there is {} m of headroom, and --height is {}",
                                figure(answer.measured, answer.limit), to_text(answer.limit));
        }
    }
    for (std::size_t i = 0; i < mesh.profiles().size(); ++i) {
        if (mesh.with_profile(static_cast<ProfileId>(i)).cost(area_named(answer.area, mesh)) == infinity) continue;
        return fmt::format("{}; the profile '{}' may enter it", text, mesh.profiles()[i].name);
    }
    return text + "; no profile may enter it";
}

std::string without_ground(const Explanation& answer, const Bounds& ground, Vec3 point) {
    if (answer.measured == 0) {
        return fmt::format(
            "the level has nothing under or over it; after --up and --scale, the ground lies between {} and {}",
            to_text(ground.min), to_text(ground.max));
    }
    return fmt::format("there is no ground within {} m of its height: the surface is {} m {}, at y = {}",
                       to_text(answer.limit), figure(answer.measured, answer.limit),
                       answer.ground.y > point.y ? "above" : "below", figure(answer.ground.y));
}

} // namespace

std::string put_in_words(const Explanation& answer, const NavMesh& mesh, Vec3 point) {
    const std::string measured = figure(answer.measured, answer.limit);
    const std::string limit = to_text(answer.limit);
    switch (answer.reason) {
    case Reason::walkable: return on_island(answer, mesh) + in_area(answer, mesh);
    case Reason::closed_area: return closed(answer, mesh);
    case Reason::no_ground: return without_ground(answer, mesh.stats().bounds, point);
    case Reason::inside_solid:
        return fmt::format("it is inside a closed body, {} m under its top; if that is not solid, begin its name with "
                           "nav_ignore",
                           measured);
    case Reason::faces_down: return "the surface faces down; flip its normals, or check --up";
    case Reason::too_steep:
        return fmt::format("the ground is {} degrees steep, and --slope is {}",
                           to_text(std::round(answer.measured * 10.0) / 10), limit);
    case Reason::low_ceiling: return fmt::format("there is {} m of headroom, and --height is {}", measured, limit);
    case Reason::near_wall: return too_near("a wall or something else in the way", answer);
    case Reason::near_drop: return too_near("a drop", answer);
    case Reason::excluded:
        return answer.measured > 0 ? too_near(named("an exclusion volume", answer), answer)
                                   : fmt::format("it is in {}; see --exclude", named("an exclusion volume", answer));
    case Reason::under_water:
        return fmt::format("{} is {} m deep, and --wade is {}", named("the water", answer), measured, limit);
    case Reason::near_water: return too_near(named("water deeper than --wade", answer), answer);
    case Reason::too_small:
        return fmt::format("the agent fits on only {:.2g} square metres here, and a patch under {:.2g} is dropped; "
                           "lower --radius or --cell",
                           answer.measured, answer.limit);
    case Reason::unseeded: break;
    }
    return fmt::format("no seed point is connected to it, and the nearest ground that is kept is {} m away; add a "
                       "--seed-point here",
                       measured);
}

Result<Explanation> explain(const Level& level, const BakeDef& def, const NavMesh& mesh, Vec3 point) {
    if (!is_finite(point)) return Error{"the point to explain is not finite"};
    try {
        const auto marks = gather_marks(level, def, nullptr);
        if (!marks) return marks.error();
        const Survey survey{level.geometry, def};
        Report unheard;
        const auto grid = survey.plan_grid(unheard);
        if (!grid) return grid.error();
        if (mesh.lattice().origin != grid->lattice.origin || mesh.lattice().unit != grid->lattice.unit ||
            hash_fields(mesh.agent_size()) != hash_fields(def.agent)) {
            return Error{"the navmesh was not baked from this level with these options"};
        }
        const TiledLevel tiled{level, survey.bounds(), *grid, *marks, def};
        Explanation answer = inquire(tiled, def.wade, mesh, point);
        answer.text = put_in_words(answer, mesh, point);
        return answer;
    } catch (const std::bad_alloc&) {
        return Error{"there is not enough memory to examine the level"};
    }
}

} // namespace troupe::bake

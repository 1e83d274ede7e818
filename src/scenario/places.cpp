#include "places.h"

#include <troupe/core/text.h>
#include <troupe/nav/path.h>

#include <fmt/core.h>

namespace troupe::scenario {

std::string whereabouts(const NavMesh& mesh, Vec3 point) {
    const Bounds& bounds = mesh.stats().bounds;
    // Widening by steps keeps a near miss cheap on a large mesh.
    const float enough = distance(point, bounds.min) + length(bounds.size());
    for (float reach = 4 * snap_reach; std::isfinite(enough) && reach < 8 * enough; reach *= 4) {
        const auto nearest = mesh.locate(point, reach);
        if (!nearest) continue;
        const Vec3 ground = mesh.position(*nearest);
        return fmt::format("the nearest ground is {:.1f} m away, at [{:.2f}, {:.2f}, {:.2f}]", distance(point, ground),
                           ground.x, ground.y, ground.z);
    }
    return "there is no ground near it";
}

std::vector<std::string_view> marker_names(const NavMesh& mesh) {
    std::vector<std::string_view> names;
    for (const Marker& marker : mesh.markers()) names.push_back(marker.name);
    return names;
}

NavMesh with_links_open(const NavMesh& mesh) {
    NavMeshEdit edit;
    for (std::size_t index = 0; index < mesh.link_count(); ++index) {
        const LinkDef& link = mesh.link(static_cast<LinkId>(index));
        if (!link.open) edit.switches.push_back({link.name, true});
    }
    if (edit.switches.empty()) return mesh;
    const auto opened = mesh.edited(edit);
    return opened ? *opened : mesh;
}

Places::Places(const NavMesh& mesh, const NavMesh& unlocked, FlightVolume air, const Role& role, Problems& problems)
    : air_(std::move(air)), role_(&role), problems_(&problems) {
    const auto profile = mesh.find_profile(role.profile.value);
    if (!profile) problems.error(role.profile.origin, profile.error().cause());
    mesh_ = mesh.with_profile(profile ? *profile : ProfileId::standard);
    unlocked_ = unlocked.with_profile(mesh_.profile());
    const auto point = resolve(role.position);
    if (!point) return;
    if (role.flying) {
        const auto room = air_.snap(*point);
        if (room) start_in_air_ = point;
        if (!room)
            problems.error(role.position.origin,
                           fmt::format("'{}' cannot start there: {}", role.name, room.error().cause()));
        return;
    }
    start_ = mesh_.locate(*point);
    if (start_) return;
    problems.error(role.position.origin, fmt::format("the agent '{}' at {} is {}: {}", role.name, to_text(*point),
                                                     misplacement(*point), whereabouts(mesh_, *point)));
}

std::string_view Places::misplacement(Vec3 point) const {
    return mesh_.with_all_open().locate(point) ? "on ground that is closed to it" : "off the navmesh";
}

// Only one-way links lead from one island to another.
bool Places::can_reach(const Location& start, const Location& goal) const {
    const auto from = unlocked_.carry_over(mesh_, start);
    const auto to = unlocked_.carry_over(mesh_, goal);
    if (!from || !to || unlocked_.island(*from) == unlocked_.island(*to)) return from && to;
    return unlocked_.link_count() > 0 && PathFinder{unlocked_}.find(*from, *to).status == PathStatus::complete;
}

std::optional<Vec3> Places::resolve(const Spot& spot) {
    if (spot.point) return spot.point;
    const Marker* marker = find_marker(mesh_.markers(), spot, *problems_);
    return marker != nullptr ? std::optional{marker->position} : std::nullopt;
}

Vec3 Places::facing() const {
    if (role_->facing) return role_->facing->value.vector;
    const Marker* marker = role_->position.point ? nullptr : mesh_.find_marker(role_->position.marker);
    const Vec2 usual = flat(AgentDef{}.facing);
    return lift(marker != nullptr ? normalized(flat(marker->facing), usual) : usual);
}

std::string Places::hindrance_on_ground(Vec3 goal) const {
    const auto location = mesh_.locate(goal);
    if (!location) return fmt::format("it is {}, and {}", misplacement(goal), whereabouts(mesh_, goal));
    return start_ && !can_reach(*start_, *location) ? "no ground joins it to where the agent starts" : "";
}

std::string Places::hindrance_in_air(Vec3 goal) const {
    if (const auto room = air_.snap(goal); !room) return room.error().cause();
    const bool is_cut_off = start_in_air_ && air_.island(*start_in_air_) != air_.island(goal);
    return is_cut_off ? "no air that is wide enough joins it to where the agent starts" : "";
}

Vec3 Places::goal(const Spot& spot) {
    const auto point = resolve(spot);
    if (!point) return {};
    const std::string cause = role_->flying ? hindrance_in_air(*point) : hindrance_on_ground(*point);
    if (!cause.empty())
        problems_->warning(spot.origin, fmt::format("'{}' cannot reach {}: {}", role_->name, to_text(*point), cause));
    return *point;
}

} // namespace troupe::scenario

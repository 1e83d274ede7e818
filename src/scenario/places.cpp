#include "places.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

namespace troupe::scenario {
namespace {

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

} // namespace

std::vector<std::string_view> marker_names(const NavMesh& mesh) {
    std::vector<std::string_view> names;
    for (const Marker& marker : mesh.markers()) names.push_back(marker.name);
    return names;
}

Places::Places(const NavMesh& mesh, const Role& role, Problems& problems)
    : mesh_(&mesh), role_(&role), problems_(&problems) {
    const auto point = resolve(role.position);
    if (!point) return;
    start_ = mesh.locate(*point);
    if (start_) return;
    problems.error(role.position.origin, fmt::format("the agent '{}' at {} is off the navmesh: {}", role.name,
                                                     to_text(*point), whereabouts(mesh, *point)));
}

std::optional<Vec3> Places::resolve(const Spot& spot) {
    if (spot.point) return spot.point;
    if (const Marker* marker = mesh_->find_marker(spot.marker)) return marker->position;
    std::string advice = mesh_->markers().empty() ? ", nor any other" : did_you_mean(spot.marker, marker_names(*mesh_));
    if (parse_point(spot.marker)) advice = "; a point is [x, y, z], with no quotes";
    problems_->error(spot.origin, fmt::format("the level has no marker '{}'{}", spot.marker, advice));
    return std::nullopt;
}

Vec3 Places::facing() const {
    if (role_->facing) return role_->facing->value;
    const Marker* marker = role_->position.point ? nullptr : mesh_->find_marker(role_->position.marker);
    const Vec2 usual = flat(AgentDef{}.facing);
    return lift(marker != nullptr ? normalized(flat(marker->facing), usual) : usual);
}

Vec3 Places::goal(const Spot& spot) {
    const auto point = resolve(spot);
    if (!point) return {};
    const auto location = mesh_->locate(*point);
    const auto warn = [&](std::string_view cause) {
        problems_->warning(spot.origin, fmt::format("'{}' cannot reach {}: {}", role_->name, to_text(*point), cause));
    };
    if (!location) {
        warn("it is off the navmesh, and " + whereabouts(*mesh_, *point));
    } else if (start_ && mesh_->island(*location) != mesh_->island(*start_)) {
        warn("no ground joins it to where the agent starts");
    }
    return *point;
}

} // namespace troupe::scenario

#include "resettling.h"

namespace troupe::motion {
namespace {

constexpr float dearer = 1.001f; // Above the rounding of a walk that crosses other polygons than before.

std::optional<Location> nearest_ground(const NavMesh& mesh, Vec3 position) {
    if (mesh.empty()) return std::nullopt;
    const Bounds& bounds = mesh.stats().bounds;
    const float enough = distance(position, bounds.min) + length(bounds.size());
    // Widening by steps keeps a near miss cheap on a large mesh.
    for (float reach = snap_reach; std::isfinite(enough) && reach < 4 * (enough + snap_reach); reach *= 4) {
        if (const auto ground = mesh.locate(position, reach)) return ground;
    }
    return std::nullopt;
}

// About the nearest open ground to which it could have walked straight before.
std::optional<Location> ground_in_view(const Location& place, const NavMesh& before, const NavMesh& now) {
    constexpr int directions = 16;
    constexpr int rings = 22;
    constexpr float ring_growth = 1.25f;
    auto radius = static_cast<float>(0.25 / before.lattice().unit);
    for (int ring = 0; ring < rings; ++ring, radius *= ring_growth) {
        for (int i = 0; i < directions; ++i) {
            const Vec2 way = unit_vector(2 * pi * static_cast<float>(i) / directions);
            const Location end = before.ray_cast(place, place.point + way * radius).end;
            if (const auto ground = now.carry_over(before, end)) return ground;
        }
    }
    return std::nullopt;
}

// The very nearest ground can lie beyond a wall, or on another floor.
std::optional<Location> refuge(const Body& body, const NavMesh& before, const NavMesh& now) {
    const Vec3 position = now.lattice().to_world(body.location.point, body.elevation);
    if (!now.is_loaded(position)) return std::nullopt;
    const auto nearest = nearest_ground(now, position);
    if (!nearest || !body.has_ground()) return nearest;
    const auto as_it_was = before.carry_over(now, *nearest);
    if (as_it_was && before.is_straight(body.location, *as_it_was)) return nearest;
    return ground_in_view(body.location, before, now).value_or(*nearest);
}

} // namespace

bool resettle(Body& body, const NavMesh& before, const NavMesh& now) {
    const auto same = body.has_ground() ? now.carry_over(before, body.location) : std::nullopt;
    if (const auto ground = same ? same : refuge(body, before, now)) {
        body.location = *ground;
        body.elevation = now.height(*ground);
    } else {
        body.location.polygon = PolygonId::none;
    }
    return same.has_value();
}

float carry_trip_over(Trip& trip, const Location& origin, const Body& body, const Terrain& before, const Terrain& now) {
    const Trip old = trip;
    trip.keep_first(0);
    float total = old.cost_beyond;
    for (std::size_t i = old.next; i < old.waypoints.size(); ++i) {
        const bool is_first = i == old.next;
        const bool is_link = old.is_link_end(i);
        const auto place = now.mesh.carry_over(before.mesh, old.waypoints[i]);
        const float cost =
            place ? now.leg_cost(is_first ? body.location : trip.waypoints.back(), *place, is_link) : infinity;
        if (cost == infinity) {
            trip.wants_path = true;
            break;
        }
        const float old_cost = before.leg_cost(is_first ? origin : old.waypoints[i - 1], old.waypoints[i], is_link);
        trip.wants_path |= cost > old_cost * dearer + now.unit;
        trip.links |= static_cast<std::uint32_t>(is_link) << trip.waypoints.size();
        trip.waypoints.push_back(*place);
        total += cost;
    }
    return total;
}

} // namespace troupe::motion

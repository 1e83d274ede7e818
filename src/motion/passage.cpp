#include "passage.h"

#include "following.h"

namespace troupe::motion {

bool has_reached_link(const Trip& trip, const Body& body, const Avoidance& avoidance, float unit, float step) {
    const Vec2 ahead = (trip.waypoints[trip.next].point - body.location.point) * unit;
    // Those who close in on it shoulder to shoulder hold each other a radius or more away.
    const float reach = std::max(body.def.radius * (0.5f + 2 * body.impatience), length(body.velocity) * step);
    return length(ahead) <= reach || avoidance.is_kept_from(ahead);
}

bool enter_link(Passage& passage, Trip& trip, Body& body, const Terrain& terrain) {
    const Location start = trip.waypoints[trip.next];
    const Location end = trip.waypoints[trip.next + 1];
    const float speed = cruising_speed(trip, body);
    if (speed == 0 || !terrain.mesh.is_straight(body.location, start)) return false;
    const LinkId link = terrain.mesh.link_between(start, end);
    if (link == LinkId::none) {
        trip.keep_first(trip.next + 1);
        trip.wants_path = true;
        return false;
    }
    passage = {.link = link,
               .point = body.location.point,
               .elevation = body.elevation,
               .metres_left = terrain.link_length(link, body.location, end),
               .speed = speed};
    trip.head_for(trip.next + 1);
    body.is_on_link = true;
    body.location = end;
    body.elevation = terrain.mesh.height(end);
    body.intent = {};
    body.impatience = 0;
    body.claim = {};
    return true;
}

bool cross_link(Passage& passage, const Trip& trip, Body& body, float unit, float step) {
    const float stride = passage.speed * step;
    if (passage.metres_left <= stride) {
        // The way on may lie in any direction, and after a teleporter its own speed would only take it astray.
        Trip onward = trip;
        const bool is_at_waypoint = !trip.waypoints.empty() && trip.waypoints[trip.next] == body.location;
        if (is_at_waypoint && trip.next + 1 < trip.waypoints.size() && !trip.is_bound_for_link()) {
            onward.head_for(trip.next + 1);
        }
        body.intent = body.velocity = clamp_length(preferred_velocity(onward, body, unit, step), passage.speed);
        body.is_on_link = false;
        return true;
    }
    const float share = stride / passage.metres_left;
    const Vec2 move = (body.location.point - passage.point) * share;
    passage.point = passage.point + move;
    passage.elevation += (body.elevation - passage.elevation) * share;
    passage.metres_left -= stride;
    body.velocity = clamp_length(move * (unit / step), passage.speed);
    return false;
}

std::string_view LinkNames::name(const NavMesh& mesh, LinkId link) const {
    const auto index = static_cast<std::size_t>(link);
    if (index < mesh.link_count()) return mesh.link(link).name;
    return removed_[index - mesh.link_count()];
}

LinkId LinkNames::enrol(const NavMesh& mesh, std::string_view name) {
    if (const LinkId link = mesh.find_link(name); link != LinkId::none) return link;
    removed_.emplace_back(name);
    return static_cast<LinkId>(mesh.link_count() + removed_.size() - 1);
}

} // namespace troupe::motion

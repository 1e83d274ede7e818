#include "passage.h"

#include "following.h"

namespace troupe::motion {
namespace {

constexpr int landing_rings = 6;
constexpr float ring_spacing = 1.05f; // Radii: two rings out, it is just clear of its like.
constexpr int landing_directions = 12;

} // namespace

bool has_reached_link(const Trip& trip, const Body& body, const Company& company, float unit, float step) {
    const Vec2 ahead = (trip.waypoints[trip.next].point - body.location.point) * unit;
    // Those who close in on it shoulder to shoulder hold each other a radius or more away.
    const float reach = std::max(body.def.radius * (0.5f + 2 * body.impatience), length(body.velocity) * step);
    return length(ahead) <= reach || is_kept_from(company, ahead);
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
    if (terrain.mesh.link(link).capacity > 0 && passage.turn != Turn::called) return false;
    passage = {.link = link,
               .point = body.location.point,
               .elevation = body.elevation,
               .metres_left = terrain.link_length(link, body.location, end),
               .speed = speed,
               .origin = terrain.mesh.position(body.location),
               .is_animated = body.def.host_driven || body.def.animates_links,
               .middle = middle_of(start, end),
               .shuffle = {}};
    trip.head_for(trip.next + 1);
    body.is_on_link = true;
    body.location = end;
    body.elevation = terrain.mesh.height(end);
    body.intent = {};
    body.impatience = 0;
    body.claim = {};
    return true;
}

bool cross_link(Passage& passage, Body& body, float unit, float step) {
    const float stride = passage.speed * step;
    const bool waits = passage.is_animated || passage.is_held;
    if (waits || passage.metres_left <= stride) {
        passage.seconds_still += step;
        body.velocity = {};
        return !waits;
    }
    const float share = stride / passage.metres_left;
    const Vec2 move = (body.location.point - passage.point) * share;
    passage.point = passage.point + move;
    passage.elevation += (body.elevation - passage.elevation) * share;
    passage.metres_left -= stride;
    body.velocity = clamp_length(move * (unit / step), passage.speed);
    return false;
}

std::optional<Location> find_landing(const Trip& trip, const Body& body, const Terrain& terrain,
                                     std::span<const Body* const> others) {
    const auto is_free = [&](const Location& spot) {
        return std::ranges::none_of(others, [&](const Body* other) {
            return length(other->location.point - spot.point) * terrain.unit < body.def.radius + other->def.radius;
        });
    };
    if (!body.has_ground() || is_free(body.location)) return body.location;
    const bool goes_on = trip.next + 1 < trip.waypoints.size();
    const Vec2 way =
        normalized(goes_on ? trip.waypoints[trip.next + 1].point - body.location.point : Vec2{}, body.facing);
    for (int ring = 1; ring <= landing_rings; ++ring) {
        const Vec2 ahead = way * (static_cast<float>(ring) * ring_spacing * body.def.radius / terrain.unit);
        for (int i = 0; i < landing_directions; ++i) {
            const int turns = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
            const Vec2 offset = rotated(ahead, unit_vector(2 * pi * static_cast<float>(turns) / landing_directions));
            const Location spot = terrain.mesh.ray_cast(body.location, body.location.point + offset).end;
            if (is_free(spot)) return spot;
        }
    }
    return std::nullopt;
}

float landing_range(const Body& body, float largest_radius) {
    return (landing_rings * ring_spacing + 1) * body.def.radius + largest_radius;
}

void leave_link(const Passage& passage, const Trip& trip, Body& body, float unit, float step) {
    // The way on may lie in any direction, and after a teleporter its own speed would only take it astray.
    Trip onward = trip;
    const bool is_at_waypoint = !trip.waypoints.empty() && trip.waypoints[trip.next] == body.location;
    if (is_at_waypoint && trip.next + 1 < trip.waypoints.size() && !trip.is_bound_for_link()) {
        onward.head_for(trip.next + 1);
    }
    body.intent = body.velocity = clamp_length(preferred_velocity(onward, body, unit, step), passage.speed);
    body.is_on_link = false;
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

#include "charting.h"

#include <utility>

namespace troupe::motion::flight {
namespace {

constexpr float min_drift = 1.5f;   // Metres that a goal may move with no search,
constexpr float drift_share = 0.2f; // or this share of its distance.

void begin_path(Course& course) {
    course.status = MoveStatus::moving;
    course.next = 1;
    course.shortfall = course.out_of_air;
    course.drift = course.seconds_lost = 0;
    course.ticks_waiting = 0;
    course.wants_path = course.is_cut_short = false;
}

// Swings the last leg to the goal, or adds one. A path that falls short, or is only partly kept, needs neither.
bool bend_path(Course& course, const Flyer& flyer, const FlightVolume& volume) {
    const float most = std::max(min_drift, drift_share * distance(flyer.position, course.goal));
    if (course.status != MoveStatus::moving || !course.has_path() || course.drift > most) return false;
    if (course.is_cut_short) return true;
    auto& points = course.waypoints;
    if (course.shortfall > 0) {
        course.shortfall = distance(points.back(), course.goal) + course.out_of_air;
        return volume.island(course.goal) != volume.island(flyer.position);
    }
    const bool is_on_last_leg = course.next + 1 == points.size();
    if (!is_on_last_leg && volume.is_clear(points[points.size() - 2], course.goal)) {
        points.back() = course.goal;
    } else if (!points.full() && volume.is_clear(points.back(), course.goal)) {
        if (points.back() != course.goal) points.push_back(course.goal);
    } else {
        return false;
    }
    course.shortfall = course.out_of_air;
    return true;
}

// A shortest path grazes what it turns round, and a body with momentum cannot follow it so exactly. Each corner moves
// outwards, by up to half of the room there.
void widen_turns(std::span<Vec3> points, const FlightVolume& volume) {
    Vec3 way_in = normalized(points[1] - points[0]);
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const Vec3 corner = points[i];
        const Vec3 way_out = normalized(points[i + 1] - corner);
        const Vec3 outwards = normalized(std::exchange(way_in, way_out) - way_out);
        Vec3 shift = volume.ray_cast(corner, corner + outwards * (2 * leeway(volume))).end - corner;
        for (int attempt = 0; attempt < 3; ++attempt) {
            shift = shift * 0.5f;
            if (!volume.is_clear(points[i - 1], corner + shift) || !volume.is_clear(corner + shift, points[i + 1]))
                continue;
            points[i] = corner + shift;
            break;
        }
    }
}

} // namespace

Vec3 raised(const FlightVolume& volume, Vec3 point, Vec3 air, float height) {
    if (height <= volume.radius()) return air;
    const FlightHit below = volume.ray_cast(air, air - up * height);
    if (!below.blocked) return air;
    // The ground lies up to a cell lower than the volume tells. A point that is on it tells exactly.
    float ground = below.end.y - volume.radius() - 1.1f * volume.cell();
    if (point.y < below.end.y - 0.5f * volume.radius()) ground = std::max(ground, point.y);
    if (ground + height <= air.y) return air;
    const FlightHit above = volume.ray_cast(air, {air.x, ground + height, air.z});
    return above.end;
}

void set_goal(Course& course, const Flyer& flyer, const FlightVolume& volume, Vec3 goal) {
    const std::optional<Vec3> near = volume.locate(goal);
    const Vec3 air = near ? *near : volume.locate(goal, infinity).value_or(flyer.position);
    const Vec3 place = raised(volume, goal, air, flyer.def.flying.height);
    course.out_of_air = near ? 0 : std::min(distance(air, goal), Course::farthest);
    course.drift += distance(std::exchange(course.goal, place), place);
    if (volume.is_clear(flyer.position, place)) {
        course.waypoints.clear();
        course.waypoints.push_back(flyer.position);
        course.waypoints.push_back(place);
        begin_path(course);
    } else if (!bend_path(course, flyer, volume)) {
        course.status = MoveStatus::planning;
        course.wants_path = true;
    }
}

void adopt_path(Course& course, const FlightVolume& volume, std::span<const Vec3> points) {
    begin_path(course);
    course.shortfall += distance(points.back(), course.goal);
    course.is_cut_short = points.size() > Course::max_waypoints;
    course.waypoints.resize(std::min(points.size(), Course::max_waypoints));
    std::ranges::copy(points.first(course.waypoints.size()), course.waypoints.begin());
    widen_turns(course.waypoints, volume);
}

} // namespace troupe::motion::flight

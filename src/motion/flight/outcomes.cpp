#include "outcomes.h"

#include "giving_way.h"
#include "piloting.h"

namespace troupe::motion::flight {
namespace {

constexpr float dead_end_tolerance = 0.1f;
constexpr float cosine_of_a_degree = 0.99985f;
constexpr float stuck_distance = 0.5f;
constexpr float stuck_time = 10;
constexpr float blocked_time = 2;
constexpr float settling_time = 0.8f; // Seconds without progress after which it joins a gathering.
constexpr float fretting_time = 0.5f; // Seconds in which it grows wholly impatient,
constexpr float calming_time = 3;     // and calm again.
constexpr float max_setback = 2;      // Metres of lost ground that it must make up before it counts as getting on.

// Whether it is within so many metres of the end of its path, and will still be once it has braked.
bool can_rest_within(const Course& course, const Flyer& flyer, float metres) {
    if (distance_left(course, flyer.position, metres) > metres) return false;
    const Vec3 rest = flyer.position + flyer.velocity * (length(flyer.velocity) / (2 * flyer.def.flying.thrust));
    return distance(rest, course.waypoints.back()) <= metres;
}

// Says whether the flyer already faces as its order asks.
bool turn_as_ordered(const Course& course, Flyer& flyer) {
    const Vec2 facing = normalized(flat(course.order.facing));
    if (facing == Vec2{}) return true;
    flyer.gaze = facing;
    return dot(facing, flyer.facing) >= cosine_of_a_degree;
}

// It can get no nearer for those who have arrived at its goal.
bool has_joined_gathering(const Surroundings& around, const Course& course, const Flyer& flyer) {
    if (course.advance.seconds < settling_time) return false;
    return std::ranges::any_of(around.others, [&](const Neighbour& other) {
        return other.gap < 0.6f * other.reach && other.blip->has_arrived_for(around.own) &&
               dot(other.way, course.waypoints[course.next] - flyer.position) > 0 &&
               around.volume.is_clear(flyer.position, other.blip->position);
    });
}

void measure_advance(const Surroundings& around, Advance& advance, Flyer& flyer, Vec3 wish, bool has_company) {
    const float step = around.step;
    const float wanted = length(wish);
    const float gained = dot(flyer.velocity, normalized(wish));
    // One that is gathering speed, or is fast and large, is not held up.
    const bool is_held_up = has_company && gained < std::min(0.4f * wanted, 3 * flyer.def.radius);
    flyer.impatience =
        std::clamp(flyer.impatience + (is_held_up ? step / fretting_time : -step / calming_time), 0.0f, 1.0f);

    advance.metres = std::max(advance.metres + gained * step, -max_setback);
    advance.seconds += step;
    for (const Neighbour& other : around.others) {
        if (is_close(other) && other.blip->is_going)
            advance.seconds_for_all = std::min(advance.seconds_for_all, other.blip->standstill);
    }
    advance.seconds_for_all += step;
    if (advance.metres >= std::min(flyer.def.radius, 0.4f * wanted)) {
        advance.metres = advance.seconds = advance.seconds_for_all = 0;
        advance.is_blocked = false;
    }
}

Outcome watch_for_trouble(Course& course, const Flyer& flyer, bool has_company, float step) {
    Advance& advance = course.advance;
    if (has_company && advance.seconds_for_all >= blocked_time && !advance.is_blocked) {
        advance.is_blocked = true;
        return Outcome::blockage;
    }
    const bool is_queueing = advance.seconds_for_all < std::min(advance.seconds, blocked_time);
    if (is_queueing || !course.has_path() || distance(flyer.position, advance.anchor) >= stuck_distance) {
        advance.anchor = flyer.position;
        advance.seconds_at_anchor = 0;
        advance.is_stuck = false;
        return Outcome::none;
    }
    advance.seconds_at_anchor += step;
    if (advance.seconds_at_anchor < stuck_time || advance.is_stuck) return Outcome::none;
    advance.is_stuck = true;
    return Outcome::stuck;
}

Outcome finish(Course& course, const Flyer& flyer, bool has_arrived) {
    course.end(has_arrived ? MoveStatus::arrived : MoveStatus::dead_end);
    course.is_hopeless = !has_arrived;
    course.advance.anchor = flyer.position;
    return has_arrived ? Outcome::arrival : Outcome::dead_end;
}

} // namespace

Outcome review_course(const Surroundings& around, Course& course, Flyer& flyer, Vec3 wish) {
    if (course.status == MoveStatus::moving && course.has_path() && !course.is_cut_short && course.seconds_lost == 0) {
        const float spare = course.tolerance() - course.shortfall;
        const bool can_arrive = course.shortfall == 0 || spare >= 0.01f;
        if (can_rest_within(course, flyer, can_arrive ? spare : dead_end_tolerance))
            return !can_arrive || turn_as_ordered(course, flyer) ? finish(course, flyer, can_arrive) : Outcome::none;
        if (has_joined_gathering(around, course, flyer)) return finish(course, flyer, can_arrive);
    }
    const bool has_company = std::ranges::any_of(around.others, is_close);
    measure_advance(around, course.advance, flyer, wish, has_company);
    return watch_for_trouble(course, flyer, has_company, around.step);
}

} // namespace troupe::motion::flight

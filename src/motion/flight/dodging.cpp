// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011) in three dimensions, with bounds
// that give a little, and behind it two rules that never do.
#include "dodging.h"

#include "giving_way.h"
#include "half_spaces.h"
#include "piloting.h"

namespace troupe::motion::flight {
namespace {

constexpr float margin_share = 0.25f;  // Of two radii: the room that a flyer likes to leave.
constexpr float resting_share = 0.12f; // Likewise, between two that hover.
constexpr float queueing_share = 0.4f; // Likewise, to one who goes first.
constexpr float parting_time = 0.3f;   // Seconds in which two that are too near make that room.
constexpr float give_of_others = 0.05f;
constexpr float give_of_walls = 0.01f;
constexpr float skin = 0.002f;      // Metres.
constexpr float min_nudge = 0.005f; // Metres a second. One that hovers ignores less, and so comes to rest.
constexpr int max_walls = 3;

// The side on which to pass when neither is better: to the right, and one of the two above. The other flyer gets the
// opposite.
Vec3 customary_side(const Blip& own, const Neighbour& other) {
    const Vec3 right = normalized(cross(other.way, up), normalized(cross(other.way, {1, 0, 0})));
    return normalized(right + across(up, other.way) * (own.slot < other.blip->slot ? 0.7f : -0.7f));
}

// A plane that touches the relative velocities that lead to a meeting, near the present one.
HalfSpace tangent_to_meetings(const Blip& own, const Neighbour& other, float reach) {
    const float apart = other.gap + other.reach;
    if (apart <= reach) return {-other.way, (reach - apart) / parting_time};
    const float horizon = std::max(own.horizon, other.blip->horizon);
    const Vec3 from_tip = own.velocity - other.blip->velocity - other.way * (apart / horizon) +
                          customary_side(own, other) * (0.3f * reach / horizon);
    const float sine = reach / apart;
    Vec3 normal = normalized(from_tip, -other.way);
    if (dot(normal, other.way) > -sine) {
        const Vec3 side = normalized(across(from_tip, other.way), customary_side(own, other));
        normal = side * std::sqrt(1 - square(sine)) - other.way * sine;
    }
    return {normal, (dot(normal, other.way) * apart + reach) / horizon};
}

HalfSpace share_of_dodging(const Blip& own, const Neighbour& other) {
    const Blip& blip = *other.blip;
    const float margin = (own.is_going || blip.is_going ? margin_share : resting_share) * other.reach;
    const HalfSpace relative = tangent_to_meetings(own, other, other.reach + margin);
    const float needed = relative.violation(own.velocity - blip.velocity);
    float share = (blip.avoids & own.layer) != 0 ? own.courtesy / (own.courtesy + blip.courtesy) : 1;
    if (needed < 0) share = std::max(share, 0.5f);
    return {relative.normal, dot(relative.normal, own.velocity) + share * needed, give_of_others};
}

// In a crush, the one who goes first only brakes in time, and the other keeps well clear of it.
HalfSpace bound_for(const Surroundings& around, const Flyer& flyer, const Neighbour& other) {
    const Turn turn = turn_of(around.own, other);
    if (turn == Turn::shared) return share_of_dodging(around.own, other);
    const float parting = dot(other.blip->velocity, other.way);
    if (turn == Turn::first)
        return {-other.way, -std::max(parting, 0.0f) - braking_speed(flyer, 0.5f * other.gap, around.step),
                give_of_others};
    const float spare = other.gap - queueing_share * other.reach;
    const float closing =
        std::min(spare / std::max(parting_time, 2 * around.step), braking_speed(flyer, 0.5f * spare, around.step));
    return {-other.way, -(parting + closing), give_of_others};
}

// Each may use half of the gap in a step, whatever the other does.
HalfSpace half_of_gap(const Neighbour& other, float step) {
    return {-other.way, -0.5f * std::max(other.gap - skin, 0.0f) / step};
}

// Walls face along the axes, so this leaves not even a rounding error that would lead into one.
Vec3 off_walls(Vec3 velocity, std::span<const HalfSpace> walls) {
    for (const HalfSpace& wall : walls) velocity = velocity + wall.normal * std::max(wall.violation(velocity), 0.0f);
    return velocity;
}

// The share of a velocity that keeps it out of those who are not among its nearest.
float share_for_the_rest(const Surroundings& around, Vec3 velocity) {
    const float range = 2 * length(velocity) * around.step + skin;
    const float known = around.others.full() ? around.others.back().gap : around.own.range;
    if (range < known) return 1;
    float share = 1;
    around.grid.for_each_near(around.own, range, [&](const Neighbour& other) {
        const bool is_minded = std::ranges::find(around.others, other.blip, &Neighbour::blip) != around.others.end();
        const HalfSpace bound = half_of_gap(other, around.step);
        if (!is_minded && other.is_apart() && bound.violation(velocity) > 0)
            share = std::min(share, bound.least / dot(bound.normal, velocity));
    });
    return share;
}

} // namespace

Vec3 dodge(const Surroundings& around, const Flyer& flyer, Vec3 wish) {
    HalfSpaces bounds;
    for (const Neighbour& other : around.others) bounds.push_back(bound_for(around, flyer, other));
    const std::size_t first_wall = bounds.size();
    Vec3 velocity = at_most(compromise(bounds, wish), flyer.def.max_speed);
    if (velocity == wish && flyer.precedence.borrowings == 0) return velocity; // Its path is clear.
    if (wish == Vec3{} && length(velocity) < min_nudge) return {};
    for (int wall = 0; wall < max_walls; ++wall) {
        const float seconds = length(velocity) / flyer.def.flying.thrust + around.step;
        const FlightHit hit = around.volume.ray_cast(flyer.position, flyer.position + velocity * seconds);
        if (!hit.blocked) break;
        const float room = dot(flyer.position - hit.end, hit.normal);
        bounds.push_back({hit.normal, -braking_speed(flyer, room, around.step), give_of_walls});
        velocity =
            at_most(off_walls(compromise(bounds, wish), std::span{bounds}.subspan(first_wall)), flyer.def.max_speed);
    }
    return velocity;
}

// A wall becomes one more bound, so that sliding along it cannot lead into a neighbour.
void fly(const Surroundings& around, Flyer& flyer, Vec3 velocity) {
    const float step = around.step;
    const Vec3 from = flyer.position;
    HalfSpaces bounds;
    for (const Neighbour& other : around.others) {
        if (other.is_apart()) bounds.push_back(half_of_gap(other, step));
    }
    const std::size_t first_wall = bounds.size();
    for (int walls = 0;; ++walls) {
        Vec3 allowed = off_walls(nearest_within(bounds, velocity), std::span{bounds}.subspan(first_wall));
        allowed = allowed * share_for_the_rest(around, allowed);
        const Vec3 move = allowed * step + (walls == 0 ? flyer.residue : Vec3{});
        const FlightHit hit = allowed == Vec3{} ? FlightHit{.end = from} : around.volume.ray_cast(from, from + move);
        if (!hit.blocked || walls == max_walls) {
            flyer.position = hit.end;
            flyer.velocity = allowed * hit.fraction;
            flyer.residue = hit.blocked || allowed == Vec3{} ? Vec3{} : move - (hit.end - from);
            return;
        }
        bounds.push_back({hit.normal, -std::max(dot(from - hit.end, hit.normal) - skin, 0.0f) / step});
    }
}

} // namespace troupe::motion::flight

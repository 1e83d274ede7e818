#include "air_grid.h"

#include "piloting.h"

#include <troupe/core/random.h>

#include <bit>
#include <numeric>

namespace troupe::motion::flight {
namespace {

constexpr float min_horizon = 0.4f; // Seconds.
constexpr float usual_horizon = 1;
constexpr float longest_horizon = 5;

// A heavy flyer looks further ahead, and none looks far beyond its goal.
float horizon_of(const Flyer& flyer, const Course& course) {
    const float speed = length(flyer.velocity);
    const float to_stop = speed / flyer.def.flying.thrust;
    float seconds = std::min(usual_horizon + to_stop, longest_horizon);
    if (!has_goal(course.status)) return std::min(min_horizon + to_stop, seconds);
    const float left = distance_left(course, flyer.position, speed * seconds);
    if (left < speed * seconds) seconds = left / speed;
    return std::max(seconds, min_horizon);
}

float range_of(const Flyer& flyer, float horizon, float fastest, float step) {
    const float closing = length(flyer.velocity) + fastest;
    const float wanted = closing * std::max(horizon, usual_horizon) + 4 * flyer.def.radius;
    // In a throng, those whom it minds are little further than they were.
    return std::min(wanted, 1.25f * flyer.lookout + closing * step + flyer.def.radius);
}

float courtesy_of(const Flyer& flyer, const Course& course) {
    if (flyer.def.max_speed == 0) return 1e-12f;
    // Each step of priority leaves an eighth.
    const auto humility = static_cast<float>(1ULL << 3 * (Manners::top_priority - flyer.def.manners.priority));
    // Whoever hovers expects those who fly to go round.
    return has_goal(course.status) ? humility : 0.02f * humility;
}

bool has_settled(const Flyer& flyer, const Course& course) {
    const bool is_done = course.status == MoveStatus::arrived || course.status == MoveStatus::dead_end;
    return is_done && length_squared(flyer.position - course.advance.anchor) < square(10 * flyer.def.radius);
}

Vec3 direction_by_lot(std::uint32_t slot) {
    Random random{slot};
    const float rise = random.between(-1, 1);
    return lift(random.direction() * std::sqrt(1 - square(rise)), rise);
}

} // namespace

Vec3 AirGrid::way_apart(const Blip& own, const Blip& other) {
    return normalized(direction_by_lot(other.slot) - direction_by_lot(own.slot), own.slot < other.slot ? up : -up);
}

AirGrid::Cell AirGrid::cell_of(Vec3 point) const {
    const Vec3 at = (point - corner_) * cells_per_metre_;
    const auto whole = [](float cells) { return static_cast<std::uint32_t>(std::clamp(cells, 0.0f, 65'535.0f)); };
    return {whole(at.x), whole(at.y), whole(at.z)};
}

void AirGrid::rebuild(std::span<const Flyer> flyers, std::span<const Course> courses, Vec3 corner, float step) {
    float fastest = 0;
    largest_radius_ = 0;
    for (const Flyer& flyer : flyers) {
        fastest = std::max(fastest, length(flyer.velocity));
        largest_radius_ = std::max(largest_radius_, flyer.def.radius);
    }
    double ranges = 0;
    for (const Flyer& flyer : flyers) ranges += range_of(flyer, usual_horizon, fastest, step) + 2 * largest_radius_;
    cells_per_metre_ = flyers.empty() ? 1 : static_cast<float>(static_cast<double>(flyers.size()) / ranges);
    corner_ = corner;
    mask_ = static_cast<std::uint32_t>(std::bit_ceil(4 * flyers.size() + 1)) - 1;

    // A counting sort. Filling each bucket from its end leaves `starts_` at the buckets' beginnings.
    blips_.resize(flyers.size());
    cells_.resize(flyers.size());
    starts_.assign(std::size_t{mask_} + 2, 0);
    for (std::size_t slot = 0; slot < flyers.size(); ++slot) {
        cells_[slot] = cell_of(flyers[slot].position);
        ++starts_[bucket_of(cells_[slot])];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t slot = 0; slot < flyers.size(); ++slot) {
        const Flyer& flyer = flyers[slot];
        const Course& course = courses[slot];
        const float horizon = horizon_of(flyer, course);
        blips_[--starts_[bucket_of(cells_[slot])]] = {.position = flyer.position,
                                                      .radius = flyer.def.radius,
                                                      .row = cells_[slot].row(),
                                                      .layer = 1U << flyer.def.manners.layer,
                                                      .avoids = flyer.def.manners.avoids,
                                                      .slot = slot,
                                                      .velocity = flyer.velocity,
                                                      .horizon = horizon,
                                                      .range = range_of(flyer, horizon, fastest, step),
                                                      .courtesy = courtesy_of(flyer, course),
                                                      .precedence = flyer.precedence,
                                                      .goal = course.goal,
                                                      .standstill = course.advance.seconds_for_all,
                                                      .can_move = flyer.def.max_speed > 0,
                                                      .is_going = has_goal(course.status) && flyer.def.max_speed > 0,
                                                      .is_on_last_leg = course.next + 1 == course.waypoints.size(),
                                                      .has_arrived = has_settled(flyer, course),
                                                      .wants_very_spot = course.order.facing != Vec3{}};
    }
}

Neighbours AirGrid::nearest(const Blip& own) const {
    Neighbours found;
    for_each_near(own, own.range, [&](const Neighbour& other) {
        if (found.full()) {
            if (other.gap >= found.back().gap) return;
            found.pop_back();
        }
        found.push_back(other);
        for (std::size_t i = found.size() - 1; i > 0 && found[i].gap < found[i - 1].gap; --i)
            std::swap(found[i], found[i - 1]);
    });
    return found;
}

} // namespace troupe::motion::flight

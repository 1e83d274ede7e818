// Rays against bodies, and aiming.
#include "combat_state.h"

#include <algorithm>

namespace troupe::combat {

float entry_into(const Body& body, const Ray& ray, float radius) {
    constexpr float misses = 2;
    const Vec3 way = ray.to - ray.from;
    const Vec2 offset = flat(ray.from - body.feet);
    const float run = length_squared(flat(way));
    const float gap = length_squared(offset) - square(body.radius + radius);
    float first = 0;
    float last = 1;
    if (run > 1e-12f) {
        const float nearest = -dot(offset, flat(way)) / run;
        const float half = (square(body.radius + radius) - length_squared(offset + flat(way) * nearest)) / run;
        if (half < 0) return misses;
        first = std::max(first, nearest - std::sqrt(half));
        last = std::min(last, nearest + std::sqrt(half));
    } else if (gap > 0) {
        return misses;
    }
    const float below = body.feet.y - radius - ray.from.y;
    const float above = body.feet.y + body.height + radius - ray.from.y;
    if (std::abs(way.y) > 1e-6f) {
        first = std::max(first, std::min(below / way.y, above / way.y));
        last = std::min(last, std::max(below / way.y, above / way.y));
    } else if (below > 0 || above < 0) {
        return misses;
    }
    return first <= last ? first : misses;
}

float distance_to_axis(const Body& body, Vec3 point) {
    return distance(point, {body.feet.x, std::clamp(point.y, body.feet.y, body.feet.y + body.height), body.feet.z});
}

namespace {

/// One of the two arcs through a point.
std::optional<Vec3> lob(Vec3 offset, float speed, float gravity, bool is_high) {
    const float run = length(flat(offset));
    if (gravity == 0 || run < 1e-3f) return normalized(offset);
    const double squared = square(speed);
    const double room =
        squared * squared - gravity * (gravity * static_cast<double>(square(run)) + 2 * offset.y * squared);
    if (room < 0) return std::nullopt;
    return normalized(
        lift(flat(offset), static_cast<float>((squared + (is_high ? 1 : -1) * std::sqrt(room)) / gravity)));
}

} // namespace

std::optional<Vec3> aim_of(const WeaponDef& weapon, float speed, Vec3 offset, Vec3 velocity) {
    if (length(offset) > (weapon.aura > 0 ? weapon.aura : weapon.range)) return std::nullopt;
    if (speed == 0) return normalized(offset);
    Vec3 led = offset;
    for (int refinement = 0; refinement < 3; ++refinement)
        led = offset + velocity * (std::min(length(led), weapon.range) / speed);
    return lob(led, speed, weapon.gravity, weapon.lobs);
}

void Combat::State::sort_bodies() {
    by_x.clear();
    widest = 0;
    for (const std::uint32_t slot : present) {
        by_x.emplace_back(fighters[slot].body.feet.x, slot);
        widest = std::max(widest, fighters[slot].body.radius);
    }
    std::ranges::sort(by_x);
    is_sorted = true;
}

void Combat::State::for_each_near(Vec3 corner, Vec3 other_corner, float reach,
                                  FunctionRef<void(std::uint32_t)> visit) const {
    const float west = std::min(corner.x, other_corner.x);
    const float east = std::max(corner.x, other_corner.x);
    const float north = std::min(corner.z, other_corner.z);
    const float south = std::max(corner.z, other_corner.z);
    const auto consider = [&](std::uint32_t slot) {
        const Body& body = fighters[slot].body;
        const float rim = reach + body.radius;
        if (body.feet.x >= west - rim && body.feet.x <= east + rim && body.feet.z >= north - rim &&
            body.feet.z <= south + rim && fighters[slot].is_alive())
            visit(slot);
    };
    if (!is_sorted.load(std::memory_order_relaxed)) {
        std::ranges::for_each(present, consider);
        return;
    }
    for (auto entry = std::ranges::lower_bound(by_x, std::pair{west - (reach + widest), 0U});
         entry != by_x.end() && entry->first <= east + (reach + widest); ++entry)
        consider(entry->second);
}

std::pair<std::uint32_t, float> Combat::State::first_body(const Ray& ray, float radius,
                                                          FunctionRef<bool(std::uint32_t)> counts) const {
    std::pair<float, std::uint32_t> first{1, nobody};
    for_each_near(ray.from, ray.to, radius, [&](std::uint32_t slot) {
        const float entry = entry_into(fighters[slot].raised_body(), ray, radius);
        if (entry <= 1 && counts(slot)) first = std::min(first, {entry, slot});
    });
    return {first.second, first.first};
}

std::optional<Vec3> Combat::aim(AgentId agent, Vec3 point, Vec3 velocity) const {
    const Fighter* const fighter = state_->find(agent);
    const WeaponDef* const weapon = fighter != nullptr ? state_->drawn_weapon(*fighter) : nullptr;
    if (weapon == nullptr) return std::nullopt;
    return aim_of(*weapon, state_->speed_of(*fighter), point - fighter->raised_body().muzzle(), velocity);
}

} // namespace troupe::combat

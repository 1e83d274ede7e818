// A flock under watch: every step checks what must always hold.
#pragma once

#include "support/scenes.h"

#include <troupe/bake/flight.h>
#include <troupe/core/archive.h>
#include <troupe/core/entities.h>
#include <troupe/motion/flock.h>

namespace troupe::test {

inline FlightVolume air_over(const Level& level, const bake::FlightDef& def = {}) {
    return must(bake::bake_flight(level, def));
}

/// A floor 40 m wide, under 20 m of air.
inline const FlightVolume& open_air() {
    static const FlightVolume volume = air_over(floor_with({}), {.ceiling = 20});
    return volume;
}

/// A wall that parts the air at x = 0, with a square window around y = 5 and z = 0.
inline FlightVolume air_with_window(float width, float depth = 0.4f) {
    Level level = floor_with({});
    const float half = width / 2;
    const float x = depth / 2;
    level.geometry.add_box({-x, 0, -20}, {x, 10, -half});
    level.geometry.add_box({-x, 0, half}, {x, 10, 20});
    level.geometry.add_box({-x, 0, -half}, {x, 5 - half, half});
    level.geometry.add_box({-x, 5 + half, -half}, {x, 10, half});
    return air_over(level, {.cell = 0.15f, .ceiling = 0});
}

/// Boxes that stand and float, under 3 m of air.
inline FlightVolume cluttered_air(std::uint64_t seed) {
    Level level = floor_with(random_blocks(seed, 25));
    Random random{seed};
    for (const Block& block : random_blocks(seed + 1000, 50)) {
        const float y = random.between(0, 5);
        level.geometry.add_box({block.x0, y, block.z0}, {block.x1, y + random.between(1, 4), block.z1});
    }
    return air_over(level, {.ceiling = 0});
}

inline Vec3 somewhere(const FlightVolume& volume, Random& random) {
    const auto [low, high] = volume.stats().bounds;
    for (;;) {
        const Vec3 point{random.between(low.x, high.x), random.between(low.y, high.y), random.between(low.z, high.z)};
        if (volume.is_clear(point) && volume.island(point) == 0U) return point;
    }
}

struct Flight {
    explicit Flight(const FlightVolume& volume, int tick_rate = 30, Scheduler* scheduler = nullptr)
        : flock(volume, scheduler), clock{.tick_rate = tick_rate} {}

    EntityId hover(Vec3 position, const motion::FlyerDef& def = {}) {
        const EntityId id = must(entities.create(""));
        must(flock.add(id, position, {0, 0, 1}, def));
        return id;
    }

    EntityId send(Vec3 from, Vec3 to, const motion::FlyerDef& def = {}) {
        const EntityId id = hover(from, def);
        flock.move_to(id, {.goal = to});
        return id;
    }

    Vec3 position(EntityId id) const { return flock.pose(id).position; }
    float speed(EntityId id) const { return length(flock.pose(id).velocity); }

    void step() {
        std::vector<motion::Pose> poses;
        poses.reserve(flock.members().size());
        for (const EntityId id : flock.members()) poses.push_back(flock.pose(id));
        ++clock.now;
        flock.plan(budget);
        flock.move(clock);
        searches += flock.search_stats().started;
        arrivals += flock.events().arrivals.size();
        dead_ends += flock.events().dead_ends.size();
        stuck += flock.events().stuck.size();
        blockages += flock.events().blockages.size();
        for (std::size_t slot = 0; slot < poses.size(); ++slot) {
            const EntityId id = flock.members()[slot];
            check_move(flock.def(id), poses[slot], flock.pose(id));
            poses[slot] = flock.pose(id);
            for (std::size_t other = 0; other < slot; ++other) {
                const float apart = distance(poses[slot].position, poses[other].position);
                if (apart > 4) continue;
                min_gap = std::min(min_gap, apart - flock.def(id).radius - flock.def(flock.members()[other]).radius);
            }
        }
    }

    void check_move(const motion::FlyerDef& def, const motion::Pose& before, const motion::Pose& after) {
        if (!flock.volume().is_clear(after.position)) throw std::runtime_error("a flyer left the free air");
        if (length(after.velocity) > def.max_speed * 1.001f + 1e-3f) throw std::runtime_error("a flyer is too fast");
        const Vec3 thrust =
            (after.velocity - before.velocity) * (1 / clock.step()) + after.velocity * def.flying.damping;
        ++moves;
        if (length(thrust) > 1.02f * def.flying.thrust) ++bumps;
        metres += distance(before.position, after.position);
    }

    void run(float seconds) {
        for (Tick left = clock.ticks(seconds); left > 0; --left) step();
    }

    /// Seconds until nobody has a goal, or infinity if that takes more than `limit`.
    float finish(float limit) {
        for (Tick tick = 1; tick <= clock.ticks(limit); ++tick) {
            step();
            const auto is_flying = [&](EntityId id) { return has_goal(flock.status(id)); };
            if (std::ranges::none_of(flock.members(), is_flying)) return static_cast<float>(clock.seconds(tick));
        }
        return infinity;
    }

    std::uint64_t hash() const {
        Writer writer;
        flock.save(writer);
        return writer.hash();
    }

    Entities entities;
    motion::Flock flock;
    Clock clock;
    motion::SearchBudget budget;
    int searches = 0;
    std::size_t arrivals = 0;
    std::size_t dead_ends = 0;
    std::size_t stuck = 0;
    std::size_t blockages = 0;
    int moves = 0;
    int bumps = 0; ///< Moves in which a velocity changed by more than thrust and damping can do.
    float metres = 0;
    float min_gap = infinity; ///< Between two bodies.
};

/// Sends flyers through the window of air_with_window(), from random places on each side.
inline void send_through_window(Flight& flight, float depth, std::size_t from_left, std::size_t from_right,
                                std::uint64_t seed, const motion::FlyerDef& def = {}) {
    Random random{seed};
    for (std::size_t sent = 0; sent < from_left + from_right;) {
        const float side = sent < from_left ? -1 : 1;
        const Vec3 start{side * (depth / 2 + random.between(2, 7)), random.between(2, 8), random.between(-4, 4)};
        const auto is_near = [&](EntityId id) { return distance(flight.position(id), start) < 0.8f; };
        if (std::ranges::any_of(flight.flock.members(), is_near)) continue;
        flight.send(start, {-1.5f * start.x, start.y, 2 * start.z}, def);
        ++sent;
    }
}

} // namespace troupe::test

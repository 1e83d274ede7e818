// A crowd under watch: every step checks what must always hold.
#pragma once

#include "support/scenes.h"

#include <troupe/core/archive.h>
#include <troupe/core/entities.h>
#include <troupe/motion/crowd.h>

namespace troupe::test {

struct Walk {
    explicit Walk(const NavMesh& navmesh, int tick_rate = 30, Scheduler* scheduler = nullptr)
        : mesh(navmesh), crowd(navmesh, scheduler), clock{.tick_rate = tick_rate} {}

    EntityId stand(Vec3 position, const motion::WalkerDef& def = {}) {
        const EntityId id = must(entities.create(""));
        must(crowd.add(id, position, {0, 0, 1}, def));
        return id;
    }

    EntityId send(Vec3 from, Vec3 to, const motion::WalkerDef& def = {}) {
        const EntityId id = stand(from, def);
        crowd.move_to(id, {.goal = to});
        return id;
    }

    Vec3 position(EntityId id) const { return crowd.pose(id).position; }

    void step() {
        std::vector<Vec3> before;
        for (const EntityId id : crowd.members()) before.push_back(position(id));
        ++clock.now;
        crowd.plan(budget);
        crowd.move(clock);
        arrivals += crowd.events().arrivals.size();
        dead_ends += crowd.events().dead_ends.size();
        stuck += crowd.events().stuck.size();
        blockages += crowd.events().blockages.size();
        std::vector<Vec3> after;
        for (const EntityId id : crowd.members()) {
            const auto place = crowd.location(id);
            if (!place || !crowd.mesh_of(id).holds(*place)) throw std::runtime_error("a walker left the mesh");
            const Vec3 here = position(id);
            top_speed = std::max(top_speed, length(flat(here - before[after.size()])) / clock.step());
            for (const Vec3 other : after) min_gap = std::min(min_gap, distance(here, other));
            after.push_back(here);
            watch_manner(id);
        }
    }

    void run(float seconds) {
        for (Tick left = clock.ticks(seconds); left > 0; --left) step();
    }

    /// Seconds until nobody has a goal, or infinity if that takes more than `limit`.
    float finish(float limit) {
        for (Tick tick = 1; tick <= clock.ticks(limit); ++tick) {
            step();
            const auto is_walking = [&](EntityId id) { return has_goal(crowd.status(id)); };
            if (std::ranges::none_of(crowd.members(), is_walking)) return static_cast<float>(clock.seconds(tick));
        }
        return infinity;
    }

    std::uint64_t hash() const {
        Writer writer;
        crowd.save(writer);
        return writer.hash();
    }

    NavMesh mesh;
    Entities entities;
    motion::Crowd crowd;
    Clock clock;
    motion::SearchBudget budget;
    std::size_t arrivals = 0;
    std::size_t dead_ends = 0;
    std::size_t stuck = 0;
    std::size_t blockages = 0;
    float min_gap = infinity;
    float top_speed = 0;
    float metres_back = 0; ///< That all together have walked away from their next waypoints.
    /// Swings of the sideways speed from 0.15 m/s one way to as much the other, within a third of a second.
    int zigzags = 0;

private:
    struct Sway {
        float side = 0;
        Tick seen = 0;
    };

    void watch_manner(EntityId id) {
        if (crowd.path(id).empty()) return;
        const motion::Pose pose = crowd.pose(id);
        const Vec2 ahead = normalized(flat(crowd.mesh_of(id).position(crowd.path(id).front()) - pose.position));
        metres_back += std::max(-dot(ahead, flat(pose.velocity)), 0.0f) * clock.step();
        const float side = cross(ahead, flat(pose.velocity));
        if (std::abs(side) < 0.15f) return;
        if (id.index >= sways_.size()) sways_.resize(id.index + 1);
        const Sway last = std::exchange(sways_[id.index], {side, clock.now});
        zigzags += static_cast<int>(side * last.side < 0 && clock.seconds(clock.now - last.seen) < 1 / 3.0);
    }

    std::vector<Sway> sways_;
};

} // namespace troupe::test

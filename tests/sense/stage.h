// A small world for perception tests: members, walls, a clock and a log of percepts.
#pragma once

#include "support/results.h"

#include <troupe/core/archive.h>
#include <troupe/core/collision.h>
#include <troupe/core/entities.h>
#include <troupe/core/jobs.h>
#include <troupe/sense/perception.h>

#include <atomic>
#include <string>
#include <vector>

namespace troupe::sense {

/// A wall along the x axis.
struct Wall {
    float z = 0;
    float min_x = -1000;
    float max_x = 1000;
    float bottom = 0;
    float top = 3;
};

class Walls final : public Collision {
public:
    void cast(std::span<const Ray> rays, std::span<RayHit> hits) const override {
        rays_cast += static_cast<int>(rays.size());
        for (std::size_t index = 0; index < rays.size(); ++index) hits[index] = first_hit(rays[index]);
    }

    std::vector<Wall> walls;
    mutable std::atomic<int> rays_cast = 0;

private:
    RayHit first_hit(const Ray& ray) const {
        RayHit hit;
        for (const Wall& wall : walls) {
            if ((ray.from.z < wall.z) == (ray.to.z < wall.z)) continue;
            const float fraction = (wall.z - ray.from.z) / (ray.to.z - ray.from.z);
            const Vec3 point = ray.from + (ray.to - ray.from) * fraction;
            if (point.x < wall.min_x || point.x > wall.max_x || point.y < wall.bottom || point.y > wall.top) continue;
            hit.fraction = std::min(hit.fraction, fraction);
        }
        return hit;
    }
};

using Log = std::vector<std::string>;

inline constexpr SensesDef senseless{.sight_range = 0, .hearing = 0};

/// Everybody faces +z unless told otherwise.
struct Stage {
    explicit Stage(std::pmr::memory_resource* memory = std::pmr::get_default_resource()) : perception(memory) {}

    AgentId add(std::string_view name, std::string_view faction, Vec3 position, const SensesDef& senses = senseless) {
        const AgentId agent = test::must(entities.create(name));
        perception.add(agent, perception.factions().add(faction), 1.8f, senses);
        move(agent, position);
        return agent;
    }
    AgentId add_guard(const SensesDef& senses = {}) { return add("guard", "watch", {}, senses); }
    AgentId add_thief(Vec3 position, std::string_view name = "thief") { return add(name, "thieves", position); }
    void move(AgentId agent, Vec3 position) { perception.set_pose(agent, {.position = position}); }
    void remove(AgentId agent) {
        perception.remove(agent);
        entities.destroy(agent);
    }

    void step() {
        perception.step(clock, collision, scheduler, ray_budget);
        ++clock.now;
    }
    /// Steps, and returns each percept as its kind and its target's name.
    Log run(float seconds) {
        Log log;
        const auto note = [&](const std::string& kind, std::span<const Percept> percepts) {
            for (const Percept& percept : percepts) {
                log.push_back(entities.alive(percept.target) ? kind + " " + std::string{entities.name(percept.target)}
                                                             : kind);
            }
        };
        for (Tick tick = clock.ticks(seconds); tick > 0; --tick) {
            step();
            note("seen", perception.percepts().seen);
            note("heard", perception.percepts().heard);
            note("lost", perception.percepts().lost);
            note("forgot", perception.percepts().forgot);
        }
        return log;
    }

    Bytes save() const {
        Writer writer;
        perception.save(writer);
        return {writer.bytes().begin(), writer.bytes().end()};
    }
    /// Replaces the perception with a new one, loaded from `bytes`.
    Result<void> load(ByteView bytes) {
        perception = Perception{};
        Reader reader{bytes};
        perception.load(reader, entities);
        return reader.result();
    }

    Entities entities;
    Perception perception;
    Walls collision;
    Clock clock;
    Scheduler* scheduler = nullptr;
    int ray_budget = 2048;
};

} // namespace troupe::sense

// A world on a small baked level, and a record of its events. Link troupe::world, troupe::bake and troupe::collision.
#pragma once

#include "support/scenes.h"

#include <troupe/collision/level_collision.h>
#include <troupe/troupe.h>

#include <string>
#include <vector>

namespace troupe::test {

inline brain::Tree tree_of(std::string_view body, const brain::Registry& registry = nodes::standard_nodes()) {
    const std::string source =
        R"(<root BTCPP_format="4"><BehaviorTree ID="Main">)" + std::string{body} + "</BehaviorTree></root>";
    return must(brain::compile(source, registry));
}

struct Stage {
    explicit Stage(const NavMesh& mesh, WorldDef def = {})
        : collision(must(collision::LevelCollision::create(mesh.geometry()))), world(create(mesh, def)) {}
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    AgentId spawn(const AgentDef& def) { return must(world.spawn(def)); }
    AgentId send(const AgentDef& def, Vec3 goal) {
        const AgentId id = spawn(def);
        world.move_to(id, goal);
        return id;
    }
    AgentView view(AgentId id) const { return world.agent(id).value_or(AgentView{}); }

    void step() {
        world.step();
        const Events events = world.events();
        const auto note = [&](AgentId agent, std::string_view what) {
            story.push_back(std::string{world.name(agent)} + ' ' + std::string{what});
        };
        for (const auto& event : events.sightings) note(event.observer, "sees");
        for (const auto& event : events.hearings) note(event.observer, "hears");
        for (const auto& event : events.losses) note(event.observer, "loses");
        for (const auto& event : events.forgettings) note(event.observer, "forgets");
        for (const auto& event : events.states) note(event.agent, event.text);
        for (const auto& event : events.logs) note(event.agent, event.text);
        for (const auto& event : events.link_entries) note(event.agent, "enters " + std::string{event.link});
        for (const auto& event : events.link_exits) note(event.agent, "leaves " + std::string{event.link});
        for (const auto& event : events.arrivals) note(event.agent, "arrives");
        for (const auto& event : events.dead_ends) note(event.agent, "stops short");
        for (const auto& event : events.stuck) note(event.agent, "stuck");
    }

    void run(float seconds) {
        for (Tick left = Clock{.tick_rate = world.tick_rate()}.ticks(seconds); left > 0; --left) step();
    }

    /// Steps until the next time that `line` is noted. False if that takes more than `seconds`.
    bool run_until(std::string_view line, double seconds) {
        for (const double end = world.time() + seconds; world.time() < end;) {
            const auto before = count(line);
            step();
            if (count(line) > before) return true;
        }
        return false;
    }

    /// Steps until nobody has a goal, and returns the searches that began. It must not take more than `seconds`.
    int finish(double seconds) {
        int searches = 0;
        const auto is_walking = [&](AgentId id) { return has_goal(view(id).move_status); };
        for (const double end = world.time() + seconds; std::ranges::any_of(world.agents(), is_walking);) {
            if (world.time() >= end) throw std::runtime_error("somebody is still walking");
            step();
            searches += world.search_stats().started;
        }
        return searches;
    }

    std::ptrdiff_t count(std::string_view line) const { return std::ranges::count(story, line); }

    collision::LevelCollision collision;
    World world;
    std::vector<std::string> story; ///< Such as "guard sees".

private:
    World create(const NavMesh& mesh, WorldDef& def) const {
        def.navmesh = mesh;
        def.collision = &collision;
        return must(World::create(def));
    }
};

} // namespace troupe::test

// An engine that owns the threads, the memory, the rays, the bodies and the drawing, and has neither exceptions nor
// RTTI. A guard spots a thief, who slips behind a cart that only the engine's physics knows of.
#include "character.h"
#include "heap.h"
#include "job_system.h"
#include "overlay.h"
#include "physics.h"

#include <troupe/bake/bake.h>
#include <troupe/troupe.h>

#include <cstdlib>
#include <iostream>

namespace {

void must(const troupe::Result<void>& result) {
    if (result) return;
    std::cerr << result.error().text() << '\n';
    std::abort();
}

template <class T>
T must(troupe::Result<T> result) {
    if (!result) must(troupe::Result<void>{result.error()});
    return std::move(*result);
}

class Game {
public:
    Game() : world_(create_world()) {
        physics_.boxes.push_back({{-2, 0, 3}, {2, 2.5f, 4}}); // The cart.
        add({.name = "guard", .position = {0, 0, -4}, .faction = "watch"});
        add({.name = "thief",
             .position = {-8, 0, 7},
             .max_speed = 2,
             .faction = "thieves",
             .senses = {.sight_range = 0}});
        world_.move_to(characters_.back().agent, {8, 0, 7});
        for (int i = 0; i < 240; ++i) { // A crowd, so that there is work to share out.
            const float x = -12 + 0.1f * static_cast<float>(i);
            add({.position = {x, 0, -7 - static_cast<float>(i % 6)}});
            world_.move_to(characters_.back().agent, {-x, 0, -12 + static_cast<float>(i % 6)});
        }
    }

    void tick() {
        must(world_.answer_rays(physics_.collect())); // Those that were submitted in the last tick.
        world_.step();
        physics_.submit(world_.open_rays());

        for (Character& character : characters_) {
            character.animate(world_.agent(character.agent)->desired_velocity, 1.0f / 30);
            must(world_.report(character.agent, character.position));
        }
        for (const auto& seen : world_.events().sightings) tell(seen.observer, "sees", seen.target);
        for (const auto& lost : world_.events().losses) tell(lost.observer, "loses", lost.target);
    }

    void draw(const char* path) {
        Overlay overlay{path};
        troupe::draw(world_, overlay, {.centre = {0, 0, 0}, .range = 30});
        std::cout << overlay.lines << " lines, " << jobs_.jobs_run << " jobs, " << physics_.rays_collected
                  << " late rays, " << heap_.bytes_in_use << " bytes\n";
    }

    void save_and_load() {
        const troupe::Bytes save = world_.save(); // Put it into your own save file.

        must(world_.load(save));
        physics_.collect();
        physics_.submit(world_.open_rays()); // A save holds the questions, but not their answers.
    }

private:
    troupe::World create_world() {
        troupe::Level level;
        level.geometry.add_box({-15, -1, -15}, {15, 0, 15});
        const troupe::NavMesh mesh = must(troupe::bake::bake(level, {}, &jobs_));
        return must(troupe::World::create({.navmesh = mesh,
                                           .tick_rate = 30,
                                           .late_rays = true,
                                           .scheduler = &jobs_,
                                           .collision = &physics_,
                                           .memory = &heap_}));
    }
    void add(troupe::AgentDef def) {
        def.host_driven = true;
        characters_.push_back({.agent = must(world_.spawn(def)), .position = def.position});
    }
    void tell(troupe::AgentId who, const char* deed, troupe::AgentId whom) const {
        std::cout << world_.time() << " s: " << world_.name(who) << ' ' << deed << ' ' << world_.name(whom) << '\n';
    }

    // The world borrows these, so they come before it.
    JobSystem jobs_{3};
    Heap heap_;
    Physics physics_;
    troupe::World world_;
    std::vector<Character> characters_;
};

} // namespace

int main(int argc, char** argv) {
    Game game;
    for (int tick = 0; tick < 210; ++tick) {
        game.tick();
        if (tick == 120) game.save_and_load();
    }
    game.draw(argc > 1 ? argv[1] : "host.svg");
}

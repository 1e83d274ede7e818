// A whole program: bake a level, send a guard round a wall, and read what happens.
#include <troupe/bake/bake.h>
#include <troupe/troupe.h>

#include <iostream>

int main() {
    const auto fail = [](const troupe::Error& error) {
        std::cerr << error.text() << '\n';
        return 1;
    };
    troupe::Level level; // Or troupe::level::load("castle.glb").
    level.geometry.add_box({-10, -1, -10}, {10, 0, 10});
    level.geometry.add_box({-1, 0, -4}, {1, 3, 4});

    const auto mesh = troupe::bake::bake(level); // Or troupe::NavMesh::open("castle.nav").
    if (!mesh) return fail(mesh.error());
    auto world = troupe::World::create({.navmesh = *mesh, .seed = 7, .tick_rate = 30});
    if (!world) return fail(world.error());
    const auto guard = world->spawn({.name = "guard", .position = {-6, 0, 0}, .faction = "watch"});
    if (!guard) return fail(guard.error());
    const auto thief = world->spawn({.name = "thief", .position = {6, 0, 0}, .faction = "thieves"});
    if (!thief) return fail(thief.error());

    world->move_to(*guard, {5, 0, 1});
    while (world->time() < 20) {
        world->step();
        const troupe::Events events = world->events(); // Valid until the next step.
        for (const auto& seen : events.sightings) {
            std::cout << world->time() << " s: " << world->name(seen.observer) << " sees " << world->name(seen.target)
                      << '\n';
        }
        for (const auto& arrival : events.arrivals) {
            std::cout << world->time() << " s: " << world->name(arrival.agent) << " arrives\n";
        }
    }
}

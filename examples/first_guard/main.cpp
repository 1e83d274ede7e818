// A guard patrols your own level:
//
//     first_guard castle.nav guard.xml
#include <troupe/core/text.h>
#include <troupe/troupe.h>

#include <iostream>

namespace {

int fail(const troupe::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

// In a game, these would be the places that a designer has marked.
std::vector<troupe::Vec3> some_places(const troupe::NavMesh& mesh) {
    troupe::Random random{1};
    std::vector<troupe::Vec3> places(3);
    for (troupe::Vec3& place : places) place = mesh.position(*mesh.random_location(0, random));
    return places;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) return fail(troupe::Error{"usage: first_guard NAVMESH BEHAVIOR"});
    const auto mesh = troupe::NavMesh::open(argv[1]);
    if (!mesh) return fail(mesh.error());
    const auto behavior = troupe::brain::compile_file(argv[2], troupe::nodes::standard_nodes());
    if (!behavior) return fail(behavior.error());
    auto world = troupe::World::create({.navmesh = *mesh, .tick_rate = 30});
    if (!world) return fail(world.error());

    const std::vector<troupe::Vec3> route = some_places(*mesh);
    const auto guard = world->spawn({.name = "guard", .position = route[0], .behavior = *behavior, .route = route});
    if (!guard) return fail(guard.error());

    while (world->time() < 90) {
        world->step();
        const troupe::AgentView view = *world->agent(*guard); // Put your character at view.position.
        for (const troupe::AgentEvent& arrival : world->events().arrivals)
            std::cout << view.name << " (" << view.state << ") reaches " << troupe::to_text(arrival.position) << '\n';
    }
}

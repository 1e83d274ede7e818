// Navigation with no world: a path between two random places of a navmesh.
#include <troupe/core/random.h>
#include <troupe/nav/path.h>

#include <iostream>

int main(int argc, char** argv) {
    const auto mesh = troupe::NavMesh::open(argc > 1 ? argv[1] : "level.nav");
    if (!mesh) {
        std::cerr << mesh.error().text() << '\n';
        return 1;
    }
    troupe::Random random{1};
    const troupe::Location from = *mesh->random_location(0, random);
    const troupe::Location to = *mesh->random_location(0, random);

    troupe::PathFinder finder{*mesh};
    const troupe::Path path = finder.find(from, to);
    std::cout << troupe::name_of(path.status) << ": " << path.length() << " m\n";
}


#include "families.h"

#include <troupe/nodes/nodes.h>

namespace troupe::nodes {

brain::Registry standard_nodes() {
    brain::Registry registry;
    const auto add_family = [&](std::string_view family, auto... add) {
        registry.begin_family(family);
        (add(registry), ...);
    };
    add_family("Moving", add_walking_nodes, add_turning_nodes, add_navmesh_nodes);
    add_family("Formations", add_formation_nodes);
    add_family("Sensing", add_sensing_nodes);
    add_family("Telling", add_telling_nodes, add_task_nodes);
    add_family("Taking turns", add_turn_taking_nodes);
    registry.begin_family(brain::Registry::custom_family);
    return registry;
}

} // namespace troupe::nodes

#include "families.h"

#include <troupe/nodes/nodes.h>

namespace troupe::nodes {

brain::Registry standard_nodes() {
    brain::Registry registry;
    add_walking_nodes(registry);
    add_formation_nodes(registry);
    add_navmesh_nodes(registry);
    add_turning_nodes(registry);
    add_sensing_nodes(registry);
    add_telling_nodes(registry);
    return registry;
}

} // namespace troupe::nodes

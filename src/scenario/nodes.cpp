#include <troupe/nodes/nodes.h>
#include <troupe/scenario/nodes.h>
#include <troupe/scenario/queries.h>
#include <troupe/script/lua.h>
#include <troupe/world/level_logic.h>

namespace troupe::scenario {

brain::Registry all_nodes() {
    brain::Registry registry = nodes::standard_nodes();
    add_level_nodes(registry);
    script::add_lua(registry);
    add_query_files(registry);
    return registry;
}

} // namespace troupe::scenario

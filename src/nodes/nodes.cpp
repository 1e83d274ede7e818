
#include "families.h"

#include <troupe/nodes/nodes.h>

namespace troupe::nodes {

brain::Registry standard_nodes() {
    brain::Registry registry;
    const auto add_family = [&](std::string_view family, auto... add) {
        registry.begin_family(family);
        (add(registry), ...);
    };
    add_family("Moving", add_walking_nodes, add_turning_nodes, add_teleport_nodes, add_navmesh_nodes);
    add_family("Formations", add_formation_nodes);
    add_family("Sensing", add_sensing_nodes, add_query_nodes);
    add_family("Fighting", add_combat_nodes, add_melee_nodes);
    add_family("Telling", add_telling_nodes, add_task_nodes);
    add_family("Taking turns", add_turn_taking_nodes, add_squad_nodes);
    add_family("A living world", add_object_nodes, add_relation_nodes, add_knowledge_nodes, add_detail_nodes);
    registry.begin_family(brain::Registry::custom_family);
    return registry;
}

void add_queries(brain::Registry& registry, std::span<const query::QueryDef> defs, Report& report) {
    const auto* const known = registry.asset<query::Library>();
    query::Library library = known != nullptr ? *known : query::Library{};
    for (const query::QueryDef& def : defs) {
        const Result<query::Query> query = query::Query::compile(def, library.toolbox);
        if (!query) {
            report.add(query.error());
            continue;
        }
        // A file can come twice, from a scenario and from a tree.
        const auto [entry, is_new] = library.queries.try_emplace(def.name, *query);
        if (const query::QueryDef& first = entry->second.def();
            !is_new && entry->second.fingerprint() != query->fingerprint())
            report.error(def.file, def.line,
                         "there is already a query '" + def.name + "', at " + first.file + ":" +
                             std::to_string(first.line));
    }
    registry.set_asset(std::move(library));
}

} // namespace troupe::nodes

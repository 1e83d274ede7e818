// The standard nodes, by what they do.
#pragma once

#include <troupe/brain/registry.h>
#include <troupe/nodes/actor.h>

namespace troupe::nodes {

using brain::Context;
using brain::In;
using brain::Out;
using brain::Place;
using brain::Status;

inline constexpr Range any_distance{0.0f, 10'000.0f};

void add_walking_nodes(brain::Registry& registry);
void add_formation_nodes(brain::Registry& registry);
void add_navmesh_nodes(brain::Registry& registry);
void add_turning_nodes(brain::Registry& registry);
void add_sensing_nodes(brain::Registry& registry);
void add_telling_nodes(brain::Registry& registry);
void add_task_nodes(brain::Registry& registry);
void add_query_nodes(brain::Registry& registry);
void add_combat_nodes(brain::Registry& registry);
void add_melee_nodes(brain::Registry& registry);
void add_teleport_nodes(brain::Registry& registry);
void add_squad_nodes(brain::Registry& registry);
void add_turn_taking_nodes(brain::Registry& registry);
void add_object_nodes(brain::Registry& registry);
void add_relation_nodes(brain::Registry& registry);
void add_knowledge_nodes(brain::Registry& registry);
void add_detail_nodes(brain::Registry& registry);

} // namespace troupe::nodes

// Reads relations, routines, knowledge and claims out of a world.
#pragma once

#include "life.h"
#include "names.h"

namespace troupe::inspect {

/// Of any entity. One that is no agent has only its relations.
Life life_of(World& world, EntityId entity, const Names& names);
/// The outermost first. `name_tree` is given the tree of each, and returns its id.
std::vector<Loan> loans_of(World& world, AgentId agent, FunctionRef<std::string(const brain::Tree&)> name_tree);

} // namespace troupe::inspect

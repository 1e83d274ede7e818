// What the editor tries on the running world, which none of these changes.
#pragma once

#include "commands/match.h"
#include "io/json.h"

namespace troupe::cli {

/// Every point of a query, as it is for an agent now.
Result<JsonObject> try_query(World& world, AgentId agent, const query::Query& query);
JsonObject try_path(const World& world, Vec3 from, Vec3 to);
/// Why a spot is walkable or not.
Result<JsonObject> try_spot(const Match& match, Vec3 point);

} // namespace troupe::cli

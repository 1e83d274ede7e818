// CryEngine's tactical point queries, as Troupe's own.
#pragma once

#include "machine.h"

#include <troupe/query/defs.h>

namespace troupe::script {

/// From the table on top of the stack, which AI.RegisterTacticalPointQuery was given at that place.
query::QueryDef read_tactical_query(lua_State* state, const Source& place, Report& report);

} // namespace troupe::script

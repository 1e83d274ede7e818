// Opening a map whose options depend on its level.
#pragma once

#include <troupe/scenario/map.h>

namespace troupe::scenario {

/// As open_map(). If there is a level to bake, `options_for` may change it, and its answer replaces `def.bake`.
Result<NavMesh> open_map(std::string_view path, const MapDef& def, const JobHooks& hooks,
                         FunctionRef<Result<bake::BakeDef>(Level&)> options_for);

} // namespace troupe::scenario

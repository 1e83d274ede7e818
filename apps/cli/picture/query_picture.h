// The picture of a spatial query: each point by its score, or by the test that dropped it.
#pragma once

#include "picture/map_pictures.h"

#include <troupe/query/query.h>

namespace troupe::cli {

Result<Bytes> draw_query(const Caption& caption, const NavMesh& mesh, const query::Query& query, const query::Run& run);

} // namespace troupe::cli

// A run of a query as people read it.
#pragma once

#include <troupe/query/query.h>

namespace troupe::query {

/// Such as "distance to target".
std::string title_of(const TestDef& test);
bool is_picked(const Run& run, std::size_t candidate);
/// Places among the candidates: the picked, then the rest by score, then the dropped.
std::vector<std::size_t> ranking(const Run& run);

} // namespace troupe::query

// Spatial queries in TOML. docs/queries.md describes the file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace troupe::brain {
class Registry;
} // namespace troupe::brain

namespace troupe::scenario {

/// Lets trees include .toml files of queries. Each override, such as `queries.patrol.pick=best`, changes the file that
/// has that query.
void add_query_files(brain::Registry& registry, std::vector<std::string> overrides = {});

/// Whether a TOML file has queries, and no level.
bool is_query_file(std::string_view path);

} // namespace troupe::scenario

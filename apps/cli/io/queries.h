// Reads a table of path queries.
#pragma once

#include <troupe/core/math.h>
#include <troupe/core/result.h>

#include <string_view>
#include <vector>

namespace troupe::cli {

struct Query {
    Vec3 from{};
    Vec3 to{};
};

/// From a CSV file with the columns `from_x` ... `to_z`, in any order and among any others, or from a
/// Moving AI `.scen` file.
Result<std::vector<Query>> read_queries(std::string_view path);

} // namespace troupe::cli

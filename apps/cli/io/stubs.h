// The file that gives the leaves of `troupe tree` their results.
#pragma once

#include <troupe/brain/context.h>
#include <troupe/core/result.h>

#include <string>
#include <vector>

namespace troupe::cli {

struct StubResults {
    std::string leaf{};
    int line = 0;
    std::vector<brain::Status> by_tick{}; ///< At least one.
};

Result<std::vector<StubResults>> read_stubs(const std::string& path);

} // namespace troupe::cli

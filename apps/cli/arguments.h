// Parses the command line.
#pragma once

#include "options.h"

#include <variant>

namespace troupe::cli {

/// Text that answers the command line by itself: help, the version, or a shell's completions.
struct Reply {
    std::string text;
};

struct BadUsage {
    std::string text;
};

using Request = std::variant<Reply, BadUsage, BakeOptions, PathOptions, ExportOptions, SimOptions, PlayOptions,
                             EditOptions, ViewOptions, QueryOptions, TreeOptions, PlanOptions, NodesOptions,
                             CheckOptions, NewOptions, BatchOptions, ReportOptions>;

Request parse_arguments(int count, const char* const* arguments);

} // namespace troupe::cli

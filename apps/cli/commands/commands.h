// The commands. Each prints its own results and warnings, and returns its errors.
#pragma once

#include "options.h"

#include <troupe/core/result.h>

namespace troupe::cli {

Result<void> run(const BakeOptions& options);
Result<void> run(const PathOptions& options);
Result<void> run(const ExportOptions& options);
Result<void> run(const SimOptions& options);
Result<void> run(const PlayOptions& options);
Result<void> run(const EditOptions& options);
Result<void> run(const ViewOptions& options);
Result<void> run(const QueryOptions& options);
Result<void> run(const TreeOptions& options);
Result<void> run(const PlanOptions& options);
Result<void> run(const NodesOptions& options);
Result<void> run(const CheckOptions& options);
Result<void> run(const NewOptions& options);
Result<void> run(const BatchOptions& options);
Result<void> run(const ReportOptions& options);

} // namespace troupe::cli

// What bake, path and check do with flight volumes.
#pragma once

#include "options.h"

#include <troupe/core/result.h>

namespace troupe::cli {

/// Whether a file is named or begins like a `.fly` file.
bool is_flight_file(const std::string& path);
/// Reads a `.fly` file, or bakes a level. The hooks must collect warnings.
Result<FlightVolume> open_flight(const std::string& path, const scenario::MapDef& map, const FlightOptions& flight,
                                 const scenario::JobHooks& hooks);

Result<void> run_flight(const BakeOptions& options);
/// A few words on the volume that a `.fly` file holds, or that a level bakes into.
Result<std::string> check_flight(const std::string& path, const CheckOptions& options, const scenario::JobHooks& hooks);

} // namespace troupe::cli

// Recordings, for troupe check and troupe view.
#pragma once

#include "options.h"

#include <troupe/inspect/recording.h>

namespace troupe::cli {

/// Such as "the recording is cut short after 12 s"; empty if it is whole.
std::string flaw_of(const inspect::Recording& recording);

/// Reads all of it and, if it is a scenario's, runs that again. Returns a few words on what it holds.
Result<std::string> check_recording(const std::string& path, const CheckOptions& options,
                                    const scenario::JobHooks& hooks);

} // namespace troupe::cli

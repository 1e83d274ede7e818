// The files that grow with every tick: events as JSON lines, and tracks as CSV.
#pragma once

#include "run/roll_call.h"

#include <troupe/core/files.h>

#include <string>

namespace troupe::cli {

/// Appends the last step's events.
void log_events(const World& world, AtomicFile& file);

class TrackLog {
public:
    /// Writes the header. The file must outlive the log.
    explicit TrackLog(AtomicFile& file);

    void add(double time, const RollCall& roll);

private:
    AtomicFile* file_;
    std::vector<std::string> name_cells_;
    std::string rows_;
};

} // namespace troupe::cli

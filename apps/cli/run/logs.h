// The files that grow with every tick: events as JSON lines, and tracks as CSV.
#pragma once

#include "run/roll_call.h"

#include <troupe/core/files.h>

#include <string>

namespace troupe::cli {

struct Identity {
    std::string name;
    std::string team;
};

class EventLog {
public:
    /// The file must outlive the log.
    explicit EventLog(AtomicFile& file) : file_(&file) {}

    /// Before each step, since its events can name agents that are gone.
    void learn_names(const RollCall& roll);
    /// Appends the last step's events.
    void add(const World& world);

private:
    AtomicFile* file_;
    ByAgent<Identity> names_;
};

class TrackLog {
public:
    /// Writes the header. The file must outlive the log.
    explicit TrackLog(AtomicFile& file);

    void add(double time, const RollCall& roll);

private:
    AtomicFile* file_;
    ByAgent<std::string> name_cells_;
    std::string rows_;
};

} // namespace troupe::cli

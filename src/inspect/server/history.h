// Why an agent did what it did: the ticks at which something happened to it, found by comparing frames.
#pragma once

#include "frames/frame.h"

namespace troupe::inspect {

struct KeyChange {
    std::uint32_t key = 0;
    std::string before{};

    void fields(auto& f) {
        f("key", key);
        f("before", before);
    }
};

struct Moment {
    std::size_t frame = 0;
    Tick tick = 0;
    std::string tree{}; ///< Empty if its mind was not kept, as after its death.
    std::vector<std::uint32_t> was_running{};
    std::vector<std::uint32_t> running{};
    std::vector<Move> trace{};
    std::vector<std::string> keys{};
    std::vector<KeyChange> changes{}; ///< In this tick or the last, for an observer can look a tick late.
    std::vector<Row> states{};
    std::vector<Happening> happenings{};
    std::optional<QuerySheet> query{}; ///< One that has just ended, with its best few points.

    void fields(auto& f) {
        f("frame", frame);
        f("tick", tick);
        f("tree", tree);
        f("was_running", was_running);
        f("running", running);
        f("trace", trace);
        f("keys", keys);
        f("changes", changes);
        f("states", states);
        f("happenings", happenings);
        f("query", query);
    }
};

/// Among the frames from `begin` up to `end`. The trees that they name are added to `trees`.
std::vector<Moment> find_moments(Tape& tape, std::string_view name, std::size_t begin, std::size_t end,
                                 std::vector<Shared<TreeSheet>>& trees);

} // namespace troupe::inspect

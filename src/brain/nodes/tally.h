// What the parallel nodes share.
#pragma once

#include "builtin.h"

#include <algorithm>

namespace troupe::brain::detail {

/// How the children of a parallel node have ended.
class Tally {
public:
    explicit Tally(Visit visit) : visit_(visit) {
        for (const Node& child : children(visit.node)) {
            ++total;
            successes += visit.runner.has(child, mark::succeeded) ? 1 : 0;
            failures += visit.runner.has(child, mark::failed) ? 1 : 0;
        }
    }

    /// Ticks a child that has not ended.
    void advance(const Node& child) {
        if (visit_.runner.has(child, mark::ended)) return;
        const Status status = visit_.runner.tick(child);
        if (status == Status::success) {
            visit_.runner.set_mark(child, mark::succeeded);
            ++successes;
        } else if (status == Status::failure) {
            visit_.runner.set_mark(child, mark::failed);
            ++failures;
        } else if (status == Status::skipped) {
            ++skips;
        }
    }

    Status finish(Status status) const {
        for (const Node& child : children(visit_.node)) {
            visit_.runner.halt(child);
            visit_.runner.set_mark(child, mark::ended, false);
        }
        return status;
    }

    /// A negative count is from the number of children: -1 is all of them.
    int threshold(int count) const { return count < 0 ? std::max(total + count + 1, 0) : count; }
    bool all_ended() const { return successes + failures + skips == total; }

    int total = 0;
    int successes = 0;
    int failures = 0;
    int skips = 0;

private:
    Visit visit_;
};

} // namespace troupe::brain::detail

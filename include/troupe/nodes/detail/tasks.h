// What a behaviour has asked the host to do, such as playing an animation.
#pragma once

#include <troupe/brain/context.h>

#include <algorithm>
#include <memory_resource>
#include <vector>

namespace troupe::nodes {

/// Counts from 1 for each agent.
using TaskId = std::uint32_t;

struct Task {
    TaskId id = 0;
    brain::Status status = brain::Status::running;

    void fields(auto& f) {
        f("id", id);
        f("status", status);
    }
};

/// One agent's.
struct Tasks {
    static constexpr std::size_t max_open = 8;

    explicit Tasks(std::pmr::memory_resource* memory) : open(memory) {}

    bool are_performed = false; ///< The host reports their ends. Otherwise each lasts as long as its node says.
    TaskId last = 0;
    std::pmr::vector<Task> open;

    /// Null if it is not open.
    Task* find(TaskId id) {
        const auto task = std::ranges::find(open, id, &Task::id);
        return task != open.end() ? &*task : nullptr;
    }
    void fields(auto& f) {
        f("are_performed", are_performed);
        f("last", last);
        f("open", open);
    }
};

} // namespace troupe::nodes

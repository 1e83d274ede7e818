// What the agents of one Brains share while they tick. Nothing here bears on a result, so threads may come in any
// order.
#pragma once

#include "minds/searches.h"

#include <troupe/brain/ports.h>

#include <map>
#include <memory_resource>
#include <mutex>
#include <string>

namespace troupe::brain::detail {

/// The text of the Names that hosts, saves and scripts bring.
class NamePool {
public:
    explicit NamePool(std::pmr::memory_resource* memory) : texts_(memory) {}

    Name intern(std::string_view text);

    // For one thread: when a sweep is due, spare every name that is in use, and then sweep.
    bool is_sweep_due() const { return bytes_ > sweep_at_; }
    void spare(Name name);
    void sweep();

private:
    static constexpr std::size_t slack = 1 << 16;

    std::mutex mutex_;
    std::pmr::map<std::pmr::string, bool, std::less<>> texts_; // Whether each is spared.
    std::size_t bytes_ = 0;
    std::size_t sweep_at_ = slack;
};

struct Commons {
    explicit Commons(std::pmr::memory_resource* memory) : names(memory), searches(memory) {}

    NamePool names;
    Searches searches;
};

} // namespace troupe::brain::detail

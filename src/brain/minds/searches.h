// The plan searches that are under way. They are only a cache: a Planner's State holds its request and the work spent,
// from which a search that is missing here, as after a load, is run again.
#pragma once

#include "plan_search.h"

#include <map>
#include <mutex>

namespace troupe::brain::detail {

class Searches {
public:
    /// An agent's index, and its Planner's number.
    using Owner = std::pair<std::uint32_t, std::uint32_t>;

    explicit Searches(std::pmr::memory_resource* memory) : open_(memory), spare_(memory) {}

    /// The owner's search, and whether it had none. That stays in place until it is closed.
    std::pair<PlanSearch&, bool> open(Owner owner) {
        const std::scoped_lock lock{mutex_};
        if (const auto found = open_.find(owner); found != open_.end()) return {found->second, false};
        if (spare_.empty()) return {open_.try_emplace(owner, open_.get_allocator().resource()).first->second, true};
        auto entry = spare_.extract(spare_.begin());
        entry.key() = owner;
        return {open_.insert(std::move(entry)).position->second, true};
    }
    void close(Owner owner) {
        const std::scoped_lock lock{mutex_};
        if (auto entry = open_.extract(owner)) spare_.insert(std::move(entry));
    }
    void clear() { open_.clear(); }

private:
    std::mutex mutex_;
    std::pmr::map<Owner, PlanSearch> open_;
    std::pmr::multimap<Owner, PlanSearch> spare_; // They keep their memory, so a steady state allocates nothing.
};

} // namespace troupe::brain::detail

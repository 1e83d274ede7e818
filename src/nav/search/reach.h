// The islands that can be reached from one, through one-way links.
#pragma once

#include "mesh.h"
#include "search/scratch.h"

namespace troupe::nav {

class Reach {
public:
    explicit Reach(std::pmr::memory_resource* memory) : islands_(memory), is_reached_(usual_islands, memory) {
        islands_.reserve(usual_islands);
    }

    /// Spreads from an island until it meets `goal`, and returns whether it did.
    bool spread(const Islands& all, std::uint32_t start, std::uint32_t goal) {
        islands_.assign({start});
        is_reached_.clear();
        is_reached_.at(start, true);
        for (std::size_t next = 0; next < islands_.size(); ++next) {
            if (islands_[next] == goal) return true;
            for (const auto& [from, to] :
                 std::ranges::equal_range(all.exits, islands_[next], {}, &Islands::Exit::first)) {
                if (!std::exchange(is_reached_.at(to, false), true)) islands_.push_back(to);
            }
        }
        return false;
    }

    // After a spread that failed:
    bool has(std::uint32_t island) {
        return islands_.size() == 1 ? island == islands_[0] : is_reached_.get(island, false);
    }
    bool meets_unloaded(const Islands& all) const {
        return std::ranges::any_of(islands_, [&](std::uint32_t island) { return bool{all.meets_unloaded[island]}; });
    }

private:
    static constexpr std::size_t usual_islands = 64;

    std::pmr::vector<std::uint32_t> islands_;
    VisitedMap<bool> is_reached_;
};

} // namespace troupe::nav

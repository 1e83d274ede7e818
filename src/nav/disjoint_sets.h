// Union-find, for labelling what is connected.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace troupe::nav {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0U); }

    void unite(std::uint32_t a, std::uint32_t b) {
        a = root(a);
        b = root(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

    /// The set of each item. Sets are numbered from 0 in the order of their first items.
    std::vector<std::uint32_t> labels() {
        std::vector<std::uint32_t> labels(parents_.size());
        std::uint32_t count = 0;
        for (std::uint32_t item = 0; item < labels.size(); ++item) {
            labels[item] = root(item) == item ? count++ : labels[root(item)];
        }
        return labels;
    }

private:
    std::uint32_t root(std::uint32_t item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }

    std::vector<std::uint32_t> parents_;
};

} // namespace troupe::nav

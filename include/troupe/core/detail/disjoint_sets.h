// Union-find, for labelling what is connected.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace troupe {

/// Each set is known by its smallest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    /// Returns the joined set.
    std::uint32_t join(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        return parents_[std::max(a, b)] = std::min(a, b);
    }

    /// The set of each member, with sets numbered from 0 in the order of their smallest members.
    std::vector<std::uint32_t> labels() {
        std::vector<std::uint32_t> labels(parents_.size());
        std::uint32_t count = 0;
        for (std::uint32_t member = 0; member < labels.size(); ++member) {
            labels[member] = find(member) == member ? count++ : labels[find(member)];
        }
        return labels;
    }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace troupe

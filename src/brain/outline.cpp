// Matching the nodes of two versions of a tree.
#include "outline.h"

#include <troupe/brain/compile.h>
#include <troupe/core/bytes.h>

#include <deque>
#include <map>

namespace troupe::brain::detail {
namespace {

/// From the strictest likeness to the loosest: the whole branch, the node itself, its title.
using Likeness = std::array<std::uint64_t, 3>;

std::vector<std::uint32_t> siblings(const Outline& outline, std::uint32_t first, std::size_t end) {
    std::vector<std::uint32_t> found;
    for (std::uint32_t node = first; node < end; node += outline.nodes[node].size) found.push_back(node);
    return found;
}

std::vector<std::uint32_t> children(const Outline& outline, std::uint32_t parent) {
    return siblings(outline, parent + 1, parent + outline.nodes[parent].size);
}

std::vector<Likeness> likenesses(const Outline& outline) {
    std::vector<Likeness> all(outline.nodes.size());
    for (auto index = static_cast<std::uint32_t>(all.size()); index-- > 0;) {
        const OutlineNode& node = outline.nodes[index];
        const std::uint64_t own = hash_bytes(as_bytes(node.title), node.signature);
        all[index] = {own, own, hash_bytes(as_bytes(node.title))};
        for (const std::uint32_t child : children(outline, index))
            all[index][0] = hash_bytes(std::as_bytes(std::span{all[child]}), all[index][0]);
    }
    return all;
}

class Matcher {
public:
    Matcher(const Outline& old, const Outline& edited)
        : old_(old),
          edited_(edited),
          before_(likenesses(old)),
          after_(likenesses(edited)),
          counterparts_(old.nodes.size()),
          taken_(edited.nodes.size()) {}

    std::vector<Counterpart> run() {
        // Only the root is matched at the top: the reactions beside it have no state.
        pair_up({0}, {0});
        for (std::uint32_t node = 0; node < counterparts_.size(); ++node) {
            const std::vector<std::uint32_t> below = children(old_, node);
            for (const std::uint32_t child : below) counterparts_[child].old_parent = node;
            if (counterparts_[node].node != Counterpart::none)
                pair_up(below, children(edited_, counterparts_[node].node));
        }
        return std::move(counterparts_);
    }

private:
    void pair_up(const std::vector<std::uint32_t>& olds, const std::vector<std::uint32_t>& news) {
        for (std::size_t level = 0; level < std::tuple_size_v<Likeness>; ++level) {
            std::map<std::uint64_t, std::deque<std::uint32_t>> free;
            for (const std::uint32_t node : news) {
                if (!taken_[node]) free[after_[node][level]].push_back(node);
            }
            for (const std::uint32_t node : olds) {
                std::deque<std::uint32_t>& alike = free[before_[node][level]];
                if (counterparts_[node].node != Counterpart::none || alike.empty()) continue;
                counterparts_[node].node = alike.front();
                counterparts_[node].is_same = before_[node][1] == after_[alike.front()][1];
                taken_[alike.front()] = true;
                alike.pop_front();
            }
        }
    }

    const Outline& old_;
    const Outline& edited_;
    std::vector<Likeness> before_;
    std::vector<Likeness> after_;
    std::vector<Counterpart> counterparts_;
    std::vector<bool> taken_;
};

} // namespace

bool Outline::is_sound() const {
    std::vector<std::size_t> ends{nodes.size()};
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        while (ends.back() == node) ends.pop_back();
        if (nodes[node].size == 0 || node + nodes[node].size > ends.back() || ends.size() > max_tree_depth)
            return false;
        ends.push_back(node + nodes[node].size);
    }
    return !nodes.empty();
}

std::vector<Counterpart> match_nodes(const Outline& old, const Outline& edited) { return Matcher{old, edited}.run(); }

} // namespace troupe::brain::detail

// Matching the nodes of two versions of a tree.
#include "outline.h"

#include <troupe/brain/compile.h>
#include <troupe/core/bytes.h>

#include <algorithm>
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
    using Row = std::vector<std::uint32_t>;

    /// After Heckel (1978): nodes that are one of a kind anchor their neighbours, so that twins keep their places.
    void pair_up(const Row& olds, const Row& news) {
        for (std::size_t level = 0; level < std::tuple_size_v<Likeness>; ++level) {
            pair_alike(olds, news, level, true);
            pair_neighbors(olds, news, level);
            pair_neighbors({olds.rbegin(), olds.rend()}, {news.rbegin(), news.rend()}, level);
        }
        for (std::size_t level = 0; level < std::tuple_size_v<Likeness>; ++level) pair_alike(olds, news, level, false);
    }

    void pair_alike(const Row& olds, const Row& news, std::size_t level, bool only_single) {
        std::map<std::uint64_t, std::pair<Row, Row>> kinds;
        for (const std::uint32_t node : olds) {
            if (counterparts_[node].node == Counterpart::none) kinds[before_[node][level]].first.push_back(node);
        }
        for (const std::uint32_t node : news) {
            if (!taken_[node]) kinds[after_[node][level]].second.push_back(node);
        }
        for (const auto& [kind, rows] : kinds) {
            if (only_single && (rows.first.size() > 1 || rows.second.size() > 1)) continue;
            for (std::size_t i = 0; i < std::min(rows.first.size(), rows.second.size()); ++i)
                pair(rows.first[i], rows.second[i]);
        }
    }

    /// Pairs the alike that both come first, or both follow a pair.
    void pair_neighbors(const Row& olds, const Row& news, std::size_t level) {
        std::map<std::uint32_t, std::size_t> places;
        for (std::size_t place = 0; place < news.size(); ++place) places[news[place]] = place;
        std::size_t next = 0;
        for (const std::uint32_t node : olds) {
            const Counterpart& counterpart = counterparts_[node];
            if (counterpart.node == Counterpart::none && next < news.size() && !taken_[news[next]] &&
                before_[node][level] == after_[news[next]][level])
                pair(node, news[next]);
            next = counterpart.node != Counterpart::none ? places[counterpart.node] + 1 : news.size();
        }
    }

    void pair(std::uint32_t old, std::uint32_t edited) {
        counterparts_[old].node = edited;
        counterparts_[old].is_same = before_[old][1] == after_[edited][1];
        taken_[edited] = true;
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

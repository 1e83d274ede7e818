// Grows the tree as one grows a decision tree: each cut is the one that leaves its two parts least mixed.
#include "air_tree.h"

#include <limits>

namespace troupe::bake::flight {
namespace {

/// Deeper cuts halve their boxes, which ends within 26 more levels. At most 22 lie above the tiles.
constexpr int max_chosen_depth = FlightVolumeDef::max_depth - 26 - 22;

struct Cut {
    int axis = 0;
    int plane = 0;
};

/// Its steep rise from zero favours parts that are wholly free or wholly blocked.
double mixture(std::int64_t blocked, std::int64_t cells) {
    return std::sqrt(static_cast<double>(blocked) * static_cast<double>(cells - blocked));
}

Cut halving_cut(const CellBox& box) {
    int longest = 0;
    for (const int axis : {1, 2}) {
        if (box.max[axis] - box.min[axis] > box.max[longest] - box.min[longest]) longest = axis;
    }
    return {longest, (box.min[longest] + box.max[longest]) / 2};
}

Cut best_cut(const AirTile& tile, const CellBox& box, std::int64_t blocked) {
    Cut best;
    double least = std::numeric_limits<double>::infinity();
    for (const int axis : {1, 0, 2}) {
        const int first = std::max(box.min[axis] + 1, axis == 1 ? tile.layers().low : 0);
        const int last = std::min(box.max[axis] - 1, axis == 1 ? tile.layers().high : box.max[axis]);
        for (int plane = first; plane <= last; ++plane) {
            const CellBox part = box.below(axis, plane);
            const std::int64_t below = tile.blocked_in(part);
            const double mixed = mixture(below, part.cells()) + mixture(blocked - below, box.cells() - part.cells());
            if (mixed >= least) continue;
            least = mixed;
            best = {axis, plane};
        }
    }
    return best;
}

void grow(const AirTile& tile, const CellBox& box, int depth, AirTree& tree) {
    const std::int64_t blocked = tile.blocked_in(box);
    if (blocked == 0 || blocked == box.cells()) {
        tree.nodes.push_back(blocked == 0 ? FlightNode::free : FlightNode::blocked);
        return;
    }
    const Cut cut = depth < max_chosen_depth ? best_cut(tile, box, blocked) : halving_cut(box);
    tree.add_cut(cut.axis, cut.plane);
    grow(tile, box.below(cut.axis, cut.plane), depth + 1, tree);
    grow(tile, box.above(cut.axis, cut.plane), depth + 1, tree);
}

} // namespace

AirTree cut_up(const AirTile& tile, const CellBox& box) {
    AirTree tree;
    grow(tile, box, 0, tree);
    return tree;
}

} // namespace troupe::bake::flight

// The walks down the tree: along a line, and to the nearest air.
#include "space.h"

#include <limits>

namespace troupe::nav::flight {
namespace {

class Caster {
public:
    Caster(const Space& space, const Point& from, const Point& to, double thickness)
        : nodes_(space.nodes.data()), from_(from), way_(to - from), thickness_(thickness) {
        // A huge inverse puts the crossings of a parallel line far before or behind it, with no case of its own.
        for (int axis = 0; axis < 3; ++axis) inverse_[axis] = std::abs(way_[axis]) > 1e-100 ? 1 / way_[axis] : 1e200;
    }

    /// The first contact with a blocked leaf under a node, from `entry` to the share `last` of the line.
    std::optional<Contact> first_under(std::uint32_t at, Contact entry, double last) const {
        while (nodes_[at].is_cut()) {
            const Node node = nodes_[at];
            const int axis = node.axis();
            const bool rises = inverse_[axis] > 0;
            const double crossing = (node.plane - from_[axis]) * inverse_[axis];
            const double blur = (thickness_ + hair) * std::abs(inverse_[axis]);
            const std::uint32_t near = rises ? at + 1 : node.index;
            if (crossing - blur > last) {
                at = near;
                continue;
            }
            if (crossing + blur >= entry.share) {
                if (const auto contact = first_under(near, entry, std::min(last, crossing + blur))) return contact;
                if (crossing - blur > entry.share) entry = {crossing - blur, axis};
            }
            at = rises ? node.index : at + 1;
        }
        return nodes_[at].kind == FlightNode::blocked ? std::optional{entry} : std::nullopt;
    }

private:
    static constexpr double hair = 1e-9; // A line that lies in a plane touches both of its sides.

    const Node* nodes_;
    Point from_;
    Point way_;
    Point inverse_{};
    double thickness_;
};

/// Branch and bound for the nearest point of any core.
class Nearest {
public:
    Nearest(const Space& space, const Point& target, double reach, std::uint32_t island)
        : space_(&space), target_(target), least_(reach * reach), island_(island) {
        visit(0, island == none ? space.bounds : space.islands[island].bounds);
    }

    const Place& place() const { return place_; }

private:
    void visit(std::uint32_t at, const Box& box) {
        const Node node = space_->nodes[at];
        if (node.kind == FlightNode::blocked) return;
        const Point point = box.hold(target_);
        const double squared = length_squared(point - target_);
        if (!(squared < least_)) return;
        if (node.kind == FlightNode::free) {
            if (island_ != none && space_->island_of[node.index] != island_) return;
            least_ = squared;
            place_ = {node.index, point};
            return;
        }
        const int axis = node.axis();
        const bool starts_below = target_[axis] < node.plane;
        for (const bool below : {starts_below, !starts_below}) {
            if (below && box.min[axis] < node.plane) visit(at + 1, box.below(axis, node.plane));
            if (!below && box.max[axis] > node.plane) visit(node.index, box.above(axis, node.plane));
        }
    }

    const Space* space_;
    Point target_;
    double least_;
    std::uint32_t island_;
    Place place_;
};

std::uint32_t box_at(const Space& space, const Point& clear_point) {
    std::uint32_t at = 0;
    while (space.nodes[at].is_cut()) {
        const Node node = space.nodes[at];
        at = clear_point[node.axis()] < node.plane ? at + 1 : node.index;
    }
    return space.nodes[at].index;
}

} // namespace

std::optional<Contact> Space::cast(const Point& from, const Point& to, double thickness) const {
    std::optional<Contact> exit;
    for (int axis = 0; axis < 3; ++axis) {
        const double top = bounds.max[axis] - thickness;
        if (!(from[axis] >= thickness && from[axis] <= top) || !std::isfinite(to[axis])) return Contact{};
        if (to[axis] >= thickness && to[axis] <= top) continue;
        const double share = (std::clamp(to[axis], thickness, top) - from[axis]) / (to[axis] - from[axis]);
        if (!exit || share < exit->share) exit = {share, axis};
    }
    const auto contact = Caster{*this, from, to, thickness}.first_under(0, {}, exit ? exit->share : 1);
    return contact ? contact : exit;
}

std::optional<Place> Space::locate(Vec3 point, float reach) const {
    if (!is_finite(point)) return std::nullopt;
    const Point exact = to_cells(point);
    if (!cast(exact, exact, 0)) return Place{box_at(*this, exact), exact};

    // The air on either side of a thin floor begins up to a cell further off than the radius. Looking from half a
    // cell higher makes up for that, so a point on the floor never snaps to the room below.
    const double lift = 0.51;
    const double cells = double{reach} / cell;
    Place place = Nearest{*this, exact + Point{{0, lift, 0}}, cells + lift, none}.place();
    if (place.box == none) return std::nullopt;
    place.point = boxes[place.box].hold(exact);
    if (!(distance(place.point, exact) <= cells)) place = Nearest{*this, exact, std::max(cells, 0.0), none}.place();
    return place.box == none ? std::nullopt : std::optional{place};
}

Place Space::nearest_on_island(const Point& point, std::uint32_t island) const {
    return Nearest{*this, point, std::numeric_limits<double>::infinity(), island}.place();
}

} // namespace troupe::nav::flight

#include "funnel_search.h"

namespace troupe::nav {
namespace {

constexpr std::size_t usual_ways = 4096;
constexpr int most_ways_through_polygon = 6;

constexpr std::uint64_t key_of(PolygonId polygon) { return static_cast<std::uint64_t>(polygon); }

} // namespace

FunnelSearch::FunnelSearch(const Mesh& mesh, std::pmr::memory_resource* memory)
    : mesh_(&mesh), tips_(memory), ways_(memory), open_(usual_ways, memory), followed_(usual_ways / 2, memory) {
    tips_.reserve(2 * usual_ways);
    ways_.reserve(usual_ways);
}

void FunnelSearch::start(const Location& from, const Location& to, Tuning tuning) {
    goal_ = to;
    tuning_ = tuning;
    open_.clear();
    followed_.clear();
    tips_.assign({{from.point, 0, 0, from.polygon}});
    ways_.assign({{from.polygon, {0, 0}}});
    open_.push(0, 0);
}

SearchOutcome FunnelSearch::run(std::uint32_t& budget) {
    while (budget > 0) {
        if (open_.empty()) return SearchOutcome::exhausted;
        const std::uint32_t index = open_.pop();
        const Way way = ways_[index];
        if (way.polygon == goal_.polygon) {
            found_ = way.funnel;
            return SearchOutcome::found;
        }
        std::uint32_t& followed = followed_.at(key_of(way.polygon), none);
        if (followed != none && !is_worth_following(way.funnel, followed)) continue;
        ways_[index].earlier = std::exchange(followed, index);
        --budget;
        // From the left end of the entrance, the other edges run from left to right.
        const Face face = mesh_->face(way.polygon);
        if (index == 0) {
            cross(face, way.funnel, 0, face.sides());
        } else {
            cross(face, way.funnel, face.corner_at(tips_[way.funnel.left].point), face.sides() - 1);
        }
    }
    return SearchOutcome::searching;
}

void FunnelSearch::append_path(std::pmr::vector<Location>& path) const {
    const auto first = static_cast<std::ptrdiff_t>(path.size());
    path.push_back(goal_);
    for (std::uint32_t tip = last_turn(found_, goal_.point); tip != 0; tip = tips_[tip].parent) {
        if (tips_[tip].point != path.back().point) path.push_back({tips_[tip].polygon, tips_[tip].point});
    }
    std::reverse(path.begin() + first, path.end());
}

// Walks back along both sides of the funnel until one of them bends round the point, or they meet.
std::uint32_t FunnelSearch::last_turn(Funnel funnel, LatticePoint point) const {
    while (funnel.left != funnel.right) {
        const bool is_left = funnel.left > funnel.right;
        const std::uint32_t index = std::max(funnel.left, funnel.right);
        const Tip& tip = tips_[index];
        const std::int64_t turn = side(tips_[tip.parent].point, tip.point, point);
        if ((is_left ? -turn : turn) > 0) return index;
        funnel = {is_left ? tip.parent : funnel.left, is_left ? funnel.right : tip.parent};
    }
    return funnel.left;
}

float FunnelSearch::cost_to(Funnel funnel, LatticePoint point) const {
    const Tip& turn = tips_[last_turn(funnel, point)];
    return turn.cost + length(point - turn.point);
}

std::uint32_t FunnelSearch::add_tip(Funnel funnel, LatticePoint point, PolygonId polygon) {
    const std::uint32_t parent = last_turn(funnel, point);
    tips_.push_back({point, tips_[parent].cost + length(point - tips_[parent].point), parent, polygon});
    return static_cast<std::uint32_t>(tips_.size() - 1);
}

// A way that is nowhere better along its own entrance can be no better beyond it. The ends and the middle stand for
// the whole edge.
bool FunnelSearch::is_worth_following(Funnel funnel, std::uint32_t followed) const {
    if (tuning_.slack == infinity) return false;
    const Tip& left = tips_[funnel.left];
    const Tip& right = tips_[funnel.right];
    const auto is_better_at = [&](LatticePoint point, float cost) {
        int count = 0;
        for (std::uint32_t way = followed; way != none; way = ways_[way].earlier) {
            if (++count == most_ways_through_polygon || cost_to(ways_[way].funnel, point) <= cost + tuning_.slack)
                return false;
        }
        return true;
    };
    if (is_better_at(left.point, left.cost) || is_better_at(right.point, right.cost)) return true;
    if (length_squared(right.point - left.point) <= square(tuning_.slack)) return false;
    const LatticePoint middle{(left.point.x + right.point.x) / 2, (left.point.z + right.point.z) / 2};
    return is_better_at(middle, cost_to(funnel, middle));
}

// The shortest way through the funnel's edge to the goal, were there no more walls.
float FunnelSearch::estimate(Funnel funnel) const {
    const LatticePoint left = tips_[funnel.left].point;
    const LatticePoint right = tips_[funnel.right].point;
    LatticePoint goal = goal_.point;
    // A goal on the near side is as far as its mirror image.
    const auto goal_depth = static_cast<float>(side(left, right, goal));
    if (goal_depth > 0) goal = goal + right_of(right - left) * (-2 * goal_depth / length_squared(right - left));
    const Tip& turn = tips_[last_turn(funnel, goal)];
    const auto turn_depth = static_cast<float>(std::abs(side(left, right, turn.point)));
    const float share_beyond = std::abs(goal_depth) / (std::abs(goal_depth) + turn_depth + 1);
    return turn.cost + length(goal - turn.point) * (1 + (tuning_.greed - 1) * share_beyond);
}

void FunnelSearch::cross(const Face& face, Funnel funnel, int first_edge, int edges) {
    const bool is_start = edges == face.sides();
    std::uint32_t left = is_start ? none : funnel.left;
    for (int edge = first_edge; edges-- > 0; edge = face.next(edge)) {
        const PolygonId beyond = face.beyond(edge);
        const std::uint32_t followed = beyond == PolygonId::none ? none : followed_.get(key_of(beyond), none);
        if (beyond == PolygonId::none || (followed != none && tuning_.slack == infinity)) {
            left = none;
            continue;
        }
        if (left == none) left = add_tip(funnel, face.point(edge), face.id());
        const bool ends_at_entrance = edges == 0 && !is_start;
        const Funnel onward{left,
                            ends_at_entrance ? funnel.right : add_tip(funnel, face.point(face.next(edge)), face.id())};
        left = onward.right;
        if (followed != none && !is_worth_following(onward, followed)) continue;
        open_.push(beyond == goal_.polygon ? cost_to(onward, goal_.point) : estimate(onward),
                   static_cast<std::uint32_t>(ways_.size()));
        ways_.push_back({beyond, onward});
    }
}

} // namespace troupe::nav

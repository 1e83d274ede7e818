#include "funnel_search.h"

namespace troupe::nav {
namespace {

constexpr std::size_t usual_ways = 4096;
constexpr int most_ways_through_polygon = 6;

constexpr std::uint64_t key_of(PolygonId polygon) { return static_cast<std::uint64_t>(polygon); }

// A search learns of each tile only from the last, and would wait for memory at every one. Those under the straight
// line are known at the start, and can all be fetched at once.
void prefetch_tiles([[maybe_unused]] const Mesh& mesh, [[maybe_unused]] LatticePoint from,
                    [[maybe_unused]] LatticePoint to) {
#ifdef __GNUC__
    constexpr std::size_t line = 64;
    constexpr std::size_t most_bytes = 24 * line;
    constexpr int most_samples = 32;
    const TileGrid& grid = mesh.grid;
    const int samples =
        std::min(most_samples, 1 + static_cast<int>(2 * length(to - from) / static_cast<float>(grid.tile_size)));
    const Tile* last = nullptr;
    for (int sample = 1; sample <= samples; ++sample) {
        const LatticePoint point = between(from, to, static_cast<double>(sample) / samples);
        const Tile* tile = mesh.tiles[grid.index(std::min(point.x / grid.tile_size, grid.columns - 1),
                                                 std::min(point.z / grid.tile_size, grid.rows - 1))]
                               .get();
        if (tile == nullptr || tile == std::exchange(last, tile)) continue;
        // A tile's block begins with what searches read.
        const std::size_t bytes = tile->polygons.size_bytes() + tile->edges.size_bytes() + tile->points.size_bytes() +
                                  tile->portals.size_bytes();
        const auto* const block = reinterpret_cast<const std::byte*>(tile->polygons.data());
        for (std::size_t at = 0; at < std::min(bytes, most_bytes); at += line) __builtin_prefetch(block + at);
    }
#endif
}

} // namespace

FunnelSearch::FunnelSearch(const Mesh& mesh, std::pmr::memory_resource* memory)
    : mesh_(&mesh), tips_(memory), ways_(memory), open_(usual_ways, memory), followed_(usual_ways / 2, memory) {
    tips_.reserve(2 * usual_ways);
    ways_.reserve(usual_ways);
}

void FunnelSearch::start(const Location& from, const Location& to, Tuning tuning) {
    flooded_.reset();
    tips_.assign({{from.point, {}, 0, 0, 0, from.polygon}});
    ways_.assign({{from.polygon, {0, 0}}});
    found_ = 0;
    go_on(to, tuning);
}

void FunnelSearch::go_on(const Location& to, Tuning tuning) {
    goal_ = to;
    tuning_ = tuning;
    open_.clear();
    followed_.clear();
    found_ = ways_[found_].parent;
    Way& way = ways_[found_];
    way.sighting = none;
    way.crossed = -1;
    if (to.polygon != PolygonId::none) prefetch_tiles(*mesh_, tips_[way.funnel.left].point, to.point);
    aim(tips_[way.funnel.left]);
    aim(tips_[way.funnel.right]);
    open_.push(0, found_);
}

void FunnelSearch::flood(const Location& from, Block tiles, float slack) {
    start(from, {}, {.greed = 0, .slack = slack});
    flooded_ = tiles;
    std::uint32_t budget = unlimited_work;
    run(budget);
}

float FunnelSearch::distance_to(const Location& place) {
    float best = infinity;
    for (std::uint32_t way = followed_.get(key_of(place.polygon), none); way != none; way = ways_[way].earlier) {
        best = std::min(best, cost_to(ways_[way].funnel, place.point));
    }
    return best;
}

SearchOutcome FunnelSearch::run(std::uint32_t& budget) {
    while (budget > 0) {
        if (open_.empty()) return SearchOutcome::exhausted;
        const std::uint32_t index = open_.pop();
        const Way way = ways_[index];
        if (way.polygon == goal_.polygon) {
            found_ = index;
            return SearchOutcome::found;
        }
        const bool is_new = way.crossed < 0;
        if (is_new) {
            std::uint32_t& followed = followed_.at(key_of(way.polygon), none);
            if (followed != none && !is_worth_following(way.funnel, followed)) continue;
            ways_[index].earlier = std::exchange(followed, index);
            --budget;
        }
        const Face face = mesh_->face(way.polygon);
        if (index == 0) {
            cross(face, index, 0, face.sides());
            continue;
        }
        // From the left end of the entrance, the other edges run from left to right.
        const int first_edge = face.corner_at(tips_[way.funnel.left].point);
        if (is_new && way.sighting != none && cross_straight(face, index, first_edge)) continue;
        cross(face, index, first_edge, face.sides() - 1);
    }
    return SearchOutcome::searching;
}

void FunnelSearch::append_path(std::pmr::vector<Location>& path) const {
    const auto first = static_cast<std::ptrdiff_t>(path.size());
    path.push_back(goal_);
    for (std::uint32_t tip = last_turn(ways_[found_].funnel, goal_.point); tip != 0; tip = tips_[tip].parent) {
        if (tips_[tip].point != path.back().point) path.push_back({tips_[tip].polygon, tips_[tip].point});
    }
    std::reverse(path.begin() + first, path.end());
}

// Walks back along both sides of the funnel until one of them bends round the point, or they meet.
inline std::uint32_t FunnelSearch::last_turn(Funnel funnel, LatticePoint point) const {
    // The two change places as needed, so that only the end of the walk is a branch.
    std::uint32_t later = std::max(funnel.left, funnel.right);
    std::uint32_t earlier = std::min(funnel.left, funnel.right);
    std::int64_t outwards = funnel.left > funnel.right ? -1 : 1;
    while ((later != earlier) & (outwards * tips_[later].side_of(point) <= 0)) { // NOLINT(*-implicit-bool-conversion)
        const std::uint32_t parent = tips_[later].parent;
        outwards *= 1 - 2 * static_cast<std::int64_t>(parent < earlier);
        later = std::max(parent, earlier);
        earlier = std::min(parent, earlier);
    }
    return later;
}

float FunnelSearch::cost_to(Funnel funnel, LatticePoint point) const {
    const Tip& turn = tips_[last_turn(funnel, point)];
    return turn.cost + length(point - turn.point);
}

inline void FunnelSearch::aim(Tip& tip) const {
    tip.estimate = tip.cost + tuning_.greed * length(goal_.point - tip.point);
}

inline std::uint32_t FunnelSearch::add_tip(Funnel funnel, LatticePoint point, PolygonId polygon) {
    const std::uint32_t parent = last_turn(funnel, point);
    const Tip& turn = tips_[parent];
    Tip tip{point,  {point.x - turn.point.x, point.z - turn.point.z}, turn.cost + length(point - turn.point), 0, parent,
            polygon};
    aim(tip);
    tips_.push_back(tip);
    return static_cast<std::uint32_t>(tips_.size() - 1);
}

// A way that is nowhere better along its own entrance can be no better beyond it. The ends and the middle stand for
// the whole edge.
bool FunnelSearch::is_worth_following(Funnel funnel, std::uint32_t followed) const {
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

// The estimate is the shortest way through the funnel's edge to the goal, were there no more walls. Unless the goal
// lies straight through, that goes round one of the edge's ends.
inline void FunnelSearch::add_way(PolygonId polygon, Funnel funnel, std::uint32_t parent) {
    const Tip& left = tips_[funnel.left];
    const Tip& right = tips_[funnel.right];
    Way way{polygon, funnel, parent};
    float estimate = std::min(left.estimate, right.estimate);
    const std::int64_t beyond = -side(left.point, right.point, goal_.point);
    if (polygon == goal_.polygon) {
        estimate = cost_to(funnel, goal_.point);
    } else if (!flooded_ && std::min({beyond, left.side_of(goal_.point), -right.side_of(goal_.point)}) >= 0) {
        way.sighting = ways_[parent].sighting != none ? ways_[parent].sighting : last_turn(funnel, goal_.point);
        const Tip& turn = tips_[way.sighting];
        const auto before = static_cast<float>(std::abs(side(left.point, right.point, turn.point)));
        const float share_beyond = static_cast<float>(beyond) / (static_cast<float>(beyond) + before + 1);
        estimate = turn.cost + length(goal_.point - turn.point) * (1 + (tuning_.greed - 1) * share_beyond);
    }
    open_.push(estimate, static_cast<std::uint32_t>(ways_.size()));
    ways_.push_back(way);
}

// Crosses only the edge on the straight line to the goal, if that is open, and puts the way back in the open list for
// the others. On open ground it never comes up again (partial expansion: Yoshizumi, Miura and Ishida, 2000).
bool FunnelSearch::cross_straight(const Face& face, std::uint32_t way, int first_edge) {
    const Funnel funnel = ways_[way].funnel;
    const LatticePoint eye = tips_[ways_[way].sighting].point;
    const int last_corner = face.previous(first_edge);
    int edge = first_edge;
    while (face.next(edge) != last_corner && side(eye, goal_.point, face.point(face.next(edge))) <= 0)
        edge = face.next(edge);
    const PolygonId beyond = face.beyond(edge);
    if (beyond == PolygonId::none || followed_.get(key_of(beyond), none) != none) return false;

    Funnel onward = funnel;
    if (edge != first_edge) onward.left = add_tip(funnel, face.point(edge), face.id());
    if (face.next(edge) != last_corner) onward.right = add_tip(funnel, face.point(face.next(edge)), face.id());
    add_way(beyond, onward, way);
    ways_[way].crossed = edge;
    // Every other way on goes round one of these four corners, or one further off the line.
    open_.push(std::min({tips_[funnel.left].estimate, tips_[funnel.right].estimate, tips_[onward.left].estimate,
                         tips_[onward.right].estimate}),
               way);
    return true;
}

void FunnelSearch::cross(const Face& face, std::uint32_t way, int first_edge, int edges) {
    const Funnel funnel = ways_[way].funnel;
    const bool is_start = edges == face.sides();
    std::uint32_t left = is_start ? none : funnel.left;
    for (int edge = first_edge; edges-- > 0; edge = face.next(edge)) {
        const PolygonId beyond = face.beyond(edge);
        const bool is_out_of_bounds = flooded_ && face.leaves_tile(edge) && !mesh_->is_in(*flooded_, beyond);
        if (beyond == PolygonId::none || is_out_of_bounds || edge == ways_[way].crossed) {
            left = none;
            continue;
        }
        const std::uint32_t followed = followed_.get(key_of(beyond), none);
        if (left == none) left = add_tip(funnel, face.point(edge), face.id());
        const bool ends_at_entrance = edges == 0 && !is_start;
        const Funnel onward{left,
                            ends_at_entrance ? funnel.right : add_tip(funnel, face.point(face.next(edge)), face.id())};
        left = onward.right;
        if (followed != none && !is_worth_following(onward, followed)) continue;
        add_way(beyond, onward, way);
    }
}

} // namespace troupe::nav

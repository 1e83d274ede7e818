#include "search/funnel_search.h"

#include "search/refraction.h"

#include <troupe/core/detail/prefetch.h>

namespace troupe::nav {
namespace {

constexpr std::size_t usual_ways = 4096;
constexpr int max_ways_on_even_ground = 6;
constexpr int max_ways_beyond_borders = 48; // Each bend starts ways of its own.
constexpr float bend_spacing = 24;          // Agent radii between the places at which a border is tried.
constexpr float max_bends = 8;              // On one edge.
constexpr float stark = 2;                  // The ratio of two costs beyond which the place of a bend matters greatly.

constexpr std::uint64_t key_of(PolygonId polygon) { return static_cast<std::uint64_t>(polygon); }

} // namespace

FunnelSearch::FunnelSearch(std::pmr::memory_resource* memory)
    : tips_(memory), ways_(memory), landings_(memory), open_(usual_ways, memory), followed_(usual_ways / 2, memory) {
    tips_.reserve(2 * usual_ways);
    ways_.reserve(usual_ways);
    landings_.reserve(usual_ways / 8);
}

void FunnelSearch::start(const Mesh& mesh, const Location& from, const Location& to, Tuning tuning) {
    mesh_ = &mesh;
    flooded_.reset();
    direction_ = Direction::outwards;
    tips_.assign({{from.point, {}, 0, 0, 0, from.polygon}});
    ways_.assign({{from.polygon, {0, 0}}});
    landings_.clear();
    found_ = 0;
    go_on(to, tuning);
}

void FunnelSearch::go_on(const Location& to, Tuning tuning) {
    goal_ = to;
    tuning_ = tuning;
    outlook_ = tuning.outlook;
    max_ways_ = max_ways_on_even_ground;
    open_.clear();
    followed_.clear();
    found_ = ways_[found_].parent;
    Way& way = ways_[found_];
    way.sighting = none;
    way.edge = -1;
    way.task = Task::enter;
    tile_ = none;
    aim(tips_[way.funnel.left]);
    aim(tips_[way.funnel.right]);
    open_.push(0, found_);
}

void FunnelSearch::take(const LinkEnd& link) {
    stand_on(mesh_->cost(mesh_->face(link.here.polygon)));
    const Funnel landing = add_landing(ways_[found_].funnel, link);
    found_ = static_cast<std::uint32_t>(ways_.size());
    ways_.push_back({link.there.polygon, landing, found_});
}

std::uint32_t FunnelSearch::flood(const Mesh& mesh, const Location& from, Block tiles, float slack,
                                  Direction direction) {
    start(mesh, from, {}, {{.rate = 0}, slack});
    flooded_ = tiles;
    direction_ = direction;
    std::uint32_t budget = unlimited_work;
    run(budget);
    return unlimited_work - budget;
}

float FunnelSearch::cost_of(const Location& place) {
    stand_on(mesh_->cost(mesh_->face(place.polygon)));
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
        const std::uint32_t tile = mesh_->grid.tile_of(way.polygon);
        if (std::exchange(tile_, tile) != tile && !flooded_) {
            fetch_ahead(tips_[way.sighting != none ? way.sighting : way.funnel.left].point, tile);
        }
        const Face face = mesh_->face(way.polygon);
        stand_on(mesh_->cost(face));
        if (way.task == Task::refract) {
            refract(face, way);
            continue;
        }
        if (way.polygon == goal_.polygon && has_arrived(index)) return SearchOutcome::found;
        const bool is_new = way.task == Task::enter;
        if (is_new) {
            std::uint32_t& followed = followed_.at(key_of(way.polygon), none);
            if (followed != none && !is_worth_following(way.funnel, followed)) continue;
            ways_[index].earlier = std::exchange(followed, index);
            --budget;
            if (!mesh_->link_ends.empty()) take_links(index);
        }
        if (way.funnel.left == way.funnel.right) {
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

// A search learns of each tile only from the last, and would wait for memory at every one. But on open ground it keeps
// to the straight line, so the next two are known.
void FunnelSearch::fetch_ahead(LatticePoint eye, std::uint32_t tile) {
    constexpr std::size_t usual_bytes = 1792;
    const TileGrid& grid = mesh_->grid;
    const LatticePoint way{goal_.point.x - eye.x, goal_.point.z - eye.z};
    TilePlace place = grid.place(tile);
    for (std::uint32_t& fetched : fetched_) {
        const LatticePoint far_corner{(place.column + int{way.x > 0}) * grid.tile_size,
                                      (place.row + int{way.z > 0}) * grid.tile_size};
        const bool leaves_along_x =
            way.z == 0 || (side(eye, goal_.point, far_corner) > 0) == ((way.x > 0) == (way.z > 0));
        if (leaves_along_x) place.column += way.x > 0 ? 1 : -1;
        if (!leaves_along_x) place.row += way.z > 0 ? 1 : -1;
        if (!grid.has(place)) return;
        const std::uint32_t next = grid.index(place.column, place.row);
        if (std::ranges::find(fetched_, next) == fetched_.end() && mesh_->tiles[next])
            prefetch(mesh_->tiles[next].get(), usual_bytes);
        fetched = next;
    }
}

// Where there may be something cheaper than the goal's own ground, a way into its polygon also goes on through it, and
// waits in the open list with its true cost.
bool FunnelSearch::has_arrived(std::uint32_t way) {
    if (ways_[way].task == Task::arrive || !is_hopeful()) {
        found_ = way;
        return true;
    }
    Way arrival = ways_[way];
    arrival.task = Task::arrive;
    queue(cost_to(arrival.funnel, goal_.point), arrival);
    return false;
}

void FunnelSearch::append_path(Trail& path) const {
    const auto first = static_cast<std::ptrdiff_t>(path.size());
    path.push_back({goal_});
    for (std::uint32_t tip = last_turn(ways_[found_].funnel, goal_.point); tip != 0; tip = tips_[tip].parent) {
        const auto landing = std::ranges::lower_bound(landings_, tip, {}, &Landing::tip);
        const Step step{{tips_[tip].polygon, tips_[tip].point},
                        landing != landings_.end() && landing->tip == tip ? landing->link : LinkId::none};
        if (step.place.point != path.back().place.point || !step.is_walked() || !path.back().is_walked())
            path.push_back(step);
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
    return turn.cost + rate_ * length(point - turn.point);
}

inline void FunnelSearch::aim(Tip& tip) const {
    tip.estimate = tip.cost + outlook_.at(length(goal_.point - tip.point));
}

inline std::uint32_t FunnelSearch::add_tip(Funnel funnel, LatticePoint point, PolygonId polygon) {
    const std::uint32_t parent = last_turn(funnel, point);
    const Tip& turn = tips_[parent];
    Tip tip{point,
            {point.x - turn.point.x, point.z - turn.point.z},
            turn.cost + rate_ * length(point - turn.point),
            0,
            parent,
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
            if (++count >= max_ways_ || cost_to(ways_[way].funnel, point) <= cost + tuning_.slack) return false;
        }
        return true;
    };
    if (is_better_at(left.point, left.cost) || is_better_at(right.point, right.cost)) return true;
    if (length_squared(right.point - left.point) * square(rate_) <= square(tuning_.slack)) return false;
    const LatticePoint middle{(left.point.x + right.point.x) / 2, (left.point.z + right.point.z) / 2};
    return is_better_at(middle, cost_to(funnel, middle));
}

inline void FunnelSearch::queue(float estimate, const Way& way) {
    open_.push(estimate, static_cast<std::uint32_t>(ways_.size()));
    ways_.push_back(way);
}

// The estimate is the shortest way through the funnel's edge to the goal, were there no more walls. Unless the goal
// lies straight through, that goes round one of the edge's ends.
inline void FunnelSearch::add_way(PolygonId polygon, Funnel funnel, std::uint32_t parent, std::uint32_t sighting) {
    const Tip& left = tips_[funnel.left];
    const Tip& right = tips_[funnel.right];
    Way way{polygon, funnel, parent};
    float estimate = std::min(left.estimate, right.estimate);
    const std::int64_t beyond = -side(left.point, right.point, goal_.point);
    if (is_hopeful()) {
        if (!flooded_) estimate = std::min(estimate, estimate_within(funnel));
    } else if (polygon == goal_.polygon) {
        estimate = cost_to(funnel, goal_.point);
    } else if (funnel.left != funnel.right &&
               std::min({beyond, left.side_of(goal_.point), -right.side_of(goal_.point)}) >= 0) {
        way.sighting = sighting != none ? sighting : last_turn(funnel, goal_.point);
        const Tip& turn = tips_[way.sighting];
        const auto before = static_cast<float>(std::abs(side(left.point, right.point, turn.point)));
        const float share_beyond = static_cast<float>(beyond) / (static_cast<float>(beyond) + before + 1);
        estimate = turn.cost + length(goal_.point - turn.point) * (rate_ + (outlook_.rate - rate_) * share_beyond);
    }
    queue(estimate, way);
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
    if (beyond == PolygonId::none || mesh_->cost_beyond(face, edge) != rate_ ||
        followed_.get(key_of(beyond), none) != none)
        return false;

    Funnel onward = funnel;
    if (edge != first_edge) onward.left = add_tip(funnel, face.point(edge), face.id());
    if (face.next(edge) != last_corner) onward.right = add_tip(funnel, face.point(face.next(edge)), face.id());
    add_way(beyond, onward, way, ways_[way].sighting);
    ways_[way].edge = static_cast<std::int16_t>(edge);
    ways_[way].task = Task::cross_rest;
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
        if (beyond == PolygonId::none || is_out_of_bounds || edge == ways_[way].edge) {
            left = none;
            continue;
        }
        if (left == none) left = add_tip(funnel, face.point(edge), face.id());
        const bool ends_at_entrance = edges == 0 && !is_start;
        const Funnel onward{left,
                            ends_at_entrance ? funnel.right : add_tip(funnel, face.point(face.next(edge)), face.id())};
        left = onward.right;
        if (mesh_->cost_beyond(face, edge) != rate_) {
            add_border(face, edge, way, onward);
        } else if (is_promising(beyond, onward)) {
            add_way(beyond, onward, way, ways_[way].sighting);
        }
    }
}

// If the way to go seems cheaper than the way so far, the best point of an edge need not be an end or on the straight
// line.
float FunnelSearch::estimate_within(Funnel funnel) const {
    const LatticePoint left = tips_[funnel.left].point;
    const LatticePoint right = tips_[funnel.right].point;
    if (length_squared(right - left) * square(rate_) <= square(4 * tuning_.slack)) return infinity;
    const Leg before{tips_[last_turn(funnel, between(left, right, 0.5))].point, rate_};
    const LatticePoint best =
        between(left, right, cheapest_crossing(before, {goal_.point, outlook_.rate}, left, right, 2));
    return cost_to(funnel, best) + outlook_.at(length(goal_.point - best));
}

inline bool FunnelSearch::is_promising(PolygonId polygon, Funnel funnel) {
    const std::uint32_t followed = followed_.get(key_of(polygon), none);
    return followed == none || is_worth_following(funnel, followed);
}

void FunnelSearch::offer(PolygonId polygon, Funnel funnel, std::uint32_t parent) {
    if (is_promising(polygon, funnel)) add_way(polygon, funnel, parent, none);
}

// Most borders lie aside of the best way, and never come up.
void FunnelSearch::add_border(const Face& face, int edge, std::uint32_t way, Funnel onward) {
    const Tip& left = tips_[onward.left];
    const Tip& right = tips_[onward.right];
    const float worsening = tuning_.gloom * std::max(mesh_->cost_beyond(face, edge) - rate_, 0.0f);
    const float nearness =
        std::sqrt(std::min(length_squared(goal_.point - left.point), length_squared(goal_.point - right.point)));
    const float estimate =
        std::min({left.estimate, right.estimate, worsening > 0 ? infinity : estimate_within(onward)}) +
        worsening * nearness;
    queue(estimate, {.polygon = face.id(),
                     .funnel = onward,
                     .parent = way,
                     .edge = static_cast<std::int16_t>(edge),
                     .task = Task::refract});
}

// Where the best path bends depends on what comes after. So the border is tried at a few places, and where it would
// bend if the new ground reached to the goal. tidy() then finds the true place.
void FunnelSearch::refract(const Face& face, const Way& border) {
    const int edge = border.edge;
    const std::uint32_t way = border.parent;
    const Funnel onward = border.funnel;
    max_ways_ = max_ways_beyond_borders;
    const Face next = mesh_->face(face.beyond(edge));
    const LatticePoint left = face.point(edge);
    const LatticePoint right = face.point(face.next(edge));
    const float rate = rate_;
    const float next_rate = mesh_->cost(next);
    const float margin = mesh_->units(border_margin);
    const auto bend_at = [&](float fraction) {
        const bool is_cheaper = next_rate < rate;
        const std::uint32_t bend =
            is_cheaper ? add_tip(onward, just_inside(next, right, left, 1 - fraction, margin), next.id())
                       : add_tip(ways_[way].funnel, just_inside(face, left, right, fraction, margin), face.id());
        stand_on(next_rate);
        Funnel funnel{bend, bend};
        if (!is_cheaper) funnel = {add_tip(funnel, left, next.id()), add_tip(funnel, right, next.id())};
        offer(next.id(), funnel, way);
        stand_on(rate);
    };
    // A miss costs its square times the dearer rate.
    const float contrast = std::max(rate / next_rate, next_rate / rate);
    const float spacing = bend_spacing * mesh_->agent.radius / std::sqrt(std::max(contrast - 1, 1.0f));
    const auto count =
        static_cast<int>(std::min(mesh_->metres(length(right - left)) / spacing + (flooded_ ? 1.0f : 0.7f), max_bends));
    for (int i = 0; i < count; ++i) bend_at((static_cast<float>(i) + 0.5f) / static_cast<float>(count));
    // Dear ground is crossed where it is narrowest, which is often at a corner; and soon left again.
    const bool is_barrier = next_rate > stark * rate;
    if (is_barrier) {
        bend_at(0);
        bend_at(1);
    }
    const Leg before{tips_[last_turn(onward, between(left, right, 0.5))].point, rate};
    // And it is left by the shortest way.
    if (rate > stark * next_rate) bend_at(cheapest_crossing(before, {before.end, 0}, left, right, 8));
    if (flooded_) return;
    bend_at(cheapest_crossing(before, {goal_.point, next_rate}, left, right, 5));
    if (is_barrier) bend_at(cheapest_crossing(before, {goal_.point, rate}, left, right, 5));
}

FunnelSearch::Funnel FunnelSearch::add_landing(Funnel funnel, const LinkEnd& link) {
    const std::uint32_t start = add_tip(funnel, link.here.point, link.here.polygon);
    const auto landing = static_cast<std::uint32_t>(tips_.size());
    tips_.push_back({link.there.point, {}, tips_[start].cost + link.cost, 0, start, link.there.polygon});
    aim(tips_.back());
    landings_.push_back({landing, link.link});
    return {landing, landing};
}

void FunnelSearch::take_links(std::uint32_t way) {
    const float rate = rate_;
    for (const LinkEnd& link : mesh_->link_ends_in(ways_[way].polygon)) {
        if (!link.leads(direction_) || (flooded_ && !mesh_->is_in(*flooded_, link.there.polygon))) continue;
        max_ways_ = max_ways_beyond_borders;
        const Funnel landing = add_landing(ways_[way].funnel, link);
        stand_on(mesh_->cost(mesh_->face(link.there.polygon)));
        // It is its own parent, or go_on() would step back over the link.
        offer(link.there.polygon, landing, static_cast<std::uint32_t>(ways_.size()));
        stand_on(rate);
    }
}

} // namespace troupe::nav

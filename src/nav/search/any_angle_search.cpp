#include "search/any_angle_search.h"

namespace troupe::nav {
namespace {

constexpr std::size_t usual_nodes = 4096;
constexpr int max_polygons_at_corner = 1024;
// Costs are sums of floats, so ways that are equally long can differ by this much.
constexpr float tie = 1 - 1e-6f;

constexpr LatticePoint ray(LatticePoint from, LatticePoint to) { return {to.x - from.x, to.z - from.z}; }
// Positive if `b` points to the right of `a`.
constexpr std::int64_t turn_of(LatticePoint a, LatticePoint b) { return side({}, a, b); }
constexpr bool is_between(LatticePoint left, LatticePoint way, LatticePoint right) {
    return turn_of(left, way) >= 0 && turn_of(right, way) <= 0;
}
constexpr Vec2 as_vector(LatticePoint direction) { return direction - LatticePoint{}; }

// The wall round which a path can turn tautly at a corner of `face`, as a key; none if the corner hides nothing on
// that side. The polygons between are handed to `visit`.
std::optional<std::uint64_t> sweep(const Mesh& mesh, Face face, LatticePoint corner, LatticePoint ahead, bool leftwards,
                                   const auto& visit) {
    for (int turns = 0; turns < max_polygons_at_corner; ++turns) {
        const int at = face.corner_at(corner);
        const int edge = leftwards ? at : face.previous(at);
        const LatticePoint rim = ray(corner, face.point(leftwards ? face.next(at) : edge));
        const std::int64_t turned = leftwards ? -turn_of(ahead, rim) : turn_of(ahead, rim);
        // In line with the way, only an open edge straight on and a wall straight back leave something hidden.
        if (turned < 0 || (turned == 0 && (along({}, ahead, rim) > 0) == face.is_wall(edge))) return std::nullopt;
        visit(face, turns == 0);
        if (face.is_wall(edge)) {
            return std::uint64_t{static_cast<std::uint32_t>(face.id())} << 32 |
                   static_cast<std::uint32_t>(2 * edge + int{leftwards});
        }
        face = mesh.face(face.beyond(edge));
    }
    return std::nullopt;
}

} // namespace

AnyAngleSearch::AnyAngleSearch(std::pmr::memory_resource* memory)
    : roots_(memory),
      nodes_(memory),
      around_root_(memory),
      open_(usual_nodes, memory),
      turn_costs_(usual_nodes / 8, memory) {
    roots_.reserve(usual_nodes / 4);
    nodes_.reserve(usual_nodes);
    around_root_.reserve(64);
}

void AnyAngleSearch::start(const Mesh& mesh, const Location& from, const Location& to) {
    mesh_ = &mesh;
    goal_ = to;
    nodes_.clear();
    open_.clear();
    turn_costs_.clear();
    roots_.assign({{from, 0, 0}});
    look_all_round(0);
}

// A root on an edge or a corner looks across every polygon that meets there.
void AnyAngleSearch::look_all_round(std::uint32_t root) {
    const Location from = roots_[root].place;
    around_root_.assign({from.polygon});
    for (std::size_t next = 0; next < around_root_.size(); ++next) {
        const Face face = mesh_->face(around_root_[next]);
        look_across(face, root);
        for (int edge = 0; edge < face.sides(); ++edge) {
            const LatticePoint left = face.point(edge);
            const LatticePoint right = face.point(face.next(edge));
            if (side(left, right, from.point) != 0 || along(from.point, left, right) > 0 || face.is_wall(edge))
                continue;
            if (std::ranges::find(around_root_, face.beyond(edge)) == around_root_.end())
                around_root_.push_back(face.beyond(edge));
        }
    }
}

SearchOutcome AnyAngleSearch::run(std::uint32_t& budget) {
    for (; budget > 0; --budget) {
        if (open_.empty()) return SearchOutcome::exhausted;
        const Node node = nodes_[open_.pop()];
        if (node.kind == Kind::view) {
            look_through(node);
        } else if (node.kind == Kind::goal) {
            last_root_ = node.root;
            return SearchOutcome::found;
        } else if (node.kind == Kind::link) {
            take_link(node);
        } else {
            turn(node);
        }
    }
    return SearchOutcome::searching;
}

void AnyAngleSearch::append_path(Trail& path) const {
    const auto first = static_cast<std::ptrdiff_t>(path.size());
    path.push_back({goal_});
    for (std::uint32_t root = last_root_; root != 0; root = roots_[root].parent) {
        const Step step{roots_[root].place, roots_[root].link};
        const LatticePoint before = roots_[roots_[root].parent].place.point;
        const LatticePoint after = path.back().place.point;
        // A corner in line with its neighbours is no turn.
        if (!step.is_walked() || !path.back().is_walked() || side(before, step.place.point, after) != 0 ||
            along(step.place.point, before, after) > 0) {
            path.push_back(step);
        }
    }
    std::reverse(path.begin() + first, path.end());
}

void AnyAngleSearch::take_link(const Node& node) {
    const LinkEnd& link = mesh_->link_ends[node.link_end];
    const float cost = roots_[node.root].cost + length(link.here.point - roots_[node.root].place.point);
    float& best = turn_costs_.at(~std::uint64_t{node.link_end}, infinity);
    if (cost >= best * tie) return;
    best = cost;
    const auto start = static_cast<std::uint32_t>(roots_.size());
    roots_.push_back({link.here, cost, node.root});
    roots_.push_back({link.there, cost + length(link.there.point - link.here.point), start, link.link});
    look_all_round(start + 1);
}

// Those that start between two rays. Null rays take in everything.
void AnyAngleSearch::add_links(PolygonId polygon, std::uint32_t root, Ray left, Ray right) {
    const Root from = roots_[root];
    for (const LinkEnd& link : mesh_->link_ends_in(polygon)) {
        if (!link.leads_out || !is_between(left, ray(from.place.point, link.here.point), right)) continue;
        const float walked = from.cost + length(link.here.point - from.place.point);
        add(walked + length(link.there.point - link.here.point) + length(goal_.point - link.there.point),
            {polygon, root, {}, {}, {}, Kind::link, static_cast<std::uint32_t>(&link - mesh_->link_ends.data())});
    }
}

void AnyAngleSearch::look_through(const Node& node) {
    const LatticePoint eye = roots_[node.root].place.point;
    if (node.polygon == goal_.polygon && is_between(node.left, ray(eye, goal_.point), node.right)) {
        add_goal(node.root);
        return;
    }
    add_links(node.polygon, node.root, node.left, node.right);
    // From the left end of the entrance, the edges run from left to right.
    const Face face = mesh_->face(node.polygon);
    const int first = face.corner_at(node.at);
    const int entrance = face.previous(first);
    Ray from = ray(eye, node.at);
    std::int64_t from_left = turn_of(node.left, from);
    std::int64_t from_right = turn_of(node.right, from);
    for (int edge = first; edge != entrance;) {
        const int next = face.next(edge);
        const Ray to = ray(eye, face.point(next));
        const std::int64_t to_left = turn_of(node.left, to);
        const std::int64_t to_right = turn_of(node.right, to);
        if (to_left > 0 && from_right < 0) {
            if (!face.is_wall(edge))
                add_view(face, edge, node.root, from_left >= 0 ? from : node.left, to_right <= 0 ? to : node.right);
        } else if (from_left == 0 && (to_left < 0 ? edge == first : !face.is_wall(edge))) {
            add_turn(face, face.point(edge), node.root, Kind::left_turn);
        } else if (to_right == 0 && (from_right > 0 ? next == entrance : !face.is_wall(edge))) {
            add_turn(face, face.point(next), node.root, Kind::right_turn);
        }
        edge = next;
        from = to;
        from_left = to_left;
        from_right = to_right;
    }
}

void AnyAngleSearch::turn(const Node& node) {
    const Root before = roots_[node.root];
    const Ray ahead = ray(before.place.point, node.at);
    const Face first = mesh_->face(node.polygon);
    const bool leftwards = node.kind == Kind::left_turn;
    const auto wall = sweep(*mesh_, first, node.at, ahead, leftwards, [](const Face&, bool) {});
    if (!wall) return;
    const float cost = before.cost + length(as_vector(ahead));
    float& best = turn_costs_.at(*wall, infinity);
    if (cost >= best * tie) return;
    best = cost;

    const auto root = static_cast<std::uint32_t>(roots_.size());
    roots_.push_back({{node.polygon, node.at}, cost, node.root});
    sweep(*mesh_, first, node.at, ahead, leftwards,
          [&](const Face& face, bool is_first) { look_across(face, root, is_first ? node.kind : Kind::view, ahead); });
}

// From a root in or on the polygon. After a turn, only what lies on that side of `ahead` is new.
void AnyAngleSearch::look_across(const Face& face, std::uint32_t root, Kind turn, Ray ahead) {
    if (face.id() == goal_.polygon) {
        add_goal(root);
        return;
    }
    add_links(face.id(), root, {}, {});
    const LatticePoint eye = roots_[root].place.point;
    for (int edge = 0; edge < face.sides(); ++edge) {
        if (face.is_wall(edge)) continue;
        Ray left = ray(eye, face.point(edge));
        Ray right = ray(eye, face.point(face.next(edge)));
        if (turn_of(left, right) == 0) {
            // Seen edge on: what is beyond it can only be reached round its nearer end.
            if (along({}, left, right) <= 0) continue;
            const bool is_left_nearer = along({}, left, left) < along({}, right, right);
            add_turn(face, face.point(is_left_nearer ? edge : face.next(edge)), root,
                     is_left_nearer ? Kind::left_turn : Kind::right_turn);
            continue;
        }
        if (turn == Kind::left_turn) {
            if (turn_of(ahead, left) >= 0) continue;
            if (turn_of(ahead, right) > 0) right = ahead;
        } else if (turn == Kind::right_turn) {
            if (turn_of(ahead, right) <= 0) continue;
            if (turn_of(ahead, left) < 0) left = ahead;
        }
        add_view(face, edge, root, left, right);
    }
}

// The estimate goes through the point of the edge, within the view, that makes the way to the goal shortest.
void AnyAngleSearch::add_view(const Face& face, int edge, std::uint32_t root, Ray left, Ray right) {
    const Root& from = roots_[root];
    const LatticePoint left_end = face.point(edge);
    const Vec2 run = face.point(face.next(edge)) - left_end;
    const Vec2 goal = goal_.point - from.place.point;
    // Depths beyond the root, at right angles to the edge. The edge's is exact, for it can be tiny.
    const auto edge_depth = static_cast<float>(side(left_end, face.point(face.next(edge)), from.place.point));
    const float goal_depth = cross(goal, run);
    Vec2 aim = goal;
    if (goal_depth < edge_depth) aim = goal - right_of(run) * (2 * (edge_depth - goal_depth) / length_squared(run));

    const bool is_past_left = cross(as_vector(left), aim) < 0;
    if (is_past_left || cross(as_vector(right), aim) > 0) aim = as_vector(is_past_left ? left : right);
    const float aim_depth = cross(aim, run);
    const Vec2 crossing = aim_depth > 0 ? aim * (edge_depth / aim_depth) : Vec2{};
    add(from.cost + length(crossing) + length(goal - crossing),
        {face.beyond(edge), root, left_end, left, right, Kind::view});
}

void AnyAngleSearch::add_turn(const Face& face, LatticePoint corner, std::uint32_t root, Kind kind) {
    const Root& from = roots_[root];
    add(from.cost + length(corner - from.place.point) + length(goal_.point - corner),
        {face.id(), root, corner, {}, {}, kind});
}

void AnyAngleSearch::add_goal(std::uint32_t root) {
    add(roots_[root].cost + length(goal_.point - roots_[root].place.point),
        {goal_.polygon, root, {}, {}, {}, Kind::goal});
}

void AnyAngleSearch::add(float estimate, const Node& node) {
    open_.push(estimate, static_cast<std::uint32_t>(nodes_.size()));
    nodes_.push_back(node);
}

} // namespace troupe::nav

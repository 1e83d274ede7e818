#include "search/tidy.h"

#include "search/refraction.h"
#include "surroundings.h"

namespace troupe::nav {
namespace {

constexpr int max_sweeps = 6;
constexpr int max_glides = 8;     // Of one bend in one sweep. Each can take it one edge further.
constexpr float min_gain = 0.01f; // Metres.

// Whether a wall lies inside the bend, so that the turn cannot be cut; or ground so dear that cutting it cannot pay.
bool is_taut(const Mesh& mesh, LatticePoint before, const Location& turn, LatticePoint after) {
    const Face first = mesh.face(turn.polygon);
    const int first_corner = first.corner_at(turn.point);
    if (first_corner < 0) return false;
    if (side(before, turn.point, after) < 0) std::swap(before, after);
    const auto is_inside = [&](LatticePoint end) {
        return side(before, turn.point, end) >= 0 && side(turn.point, after, end) >= 0;
    };
    const auto bars = [&](const Face& face, int edge) {
        if (face.is_wall(edge)) return true;
        if (mesh.cost_beyond(face, edge) <= mesh.cost(first)) return false;
        // A cut saves this share of the length at the most.
        const float kept = length(normalized(turn.point - before) + normalized(after - turn.point)) / 2;
        return kept * mesh.cost_beyond(face, edge) > mesh.cost(first);
    };
    const auto is_barred_inside = [&](const Face& face, int corner) {
        const int previous = face.previous(corner);
        return (bars(face, corner) && is_inside(face.point(face.next(corner)))) ||
               (bars(face, previous) && is_inside(face.point(previous)));
    };
    return is_barred_inside(first, first_corner) ||
           pivot(mesh, first, first_corner, is_barred_inside) != PolygonId::none;
}

float cost_via(const Mesh& mesh, const Location& before, const Location& turn, const Location& after) {
    const float first = walk_cost(mesh, before, turn);
    return first == infinity ? first : first + walk_cost(mesh, turn, after);
}

bool is_needless(const Mesh& mesh, const Step& before, const Step& turn, const Step& after) {
    if (turn.is_settled || !turn.is_walked() || !after.is_walked() ||
        is_taut(mesh, before.place.point, turn.place, after.place.point)) {
        return false;
    }
    if (mesh.costs.is_even) return is_straight(mesh, before.place, after.place);
    const float straight = walk_cost(mesh, before.place, after.place);
    return straight < infinity &&
           straight <= cost_via(mesh, before.place, turn.place, after.place) + mesh.units(min_gain);
}

void cut_loose_turns(const Mesh& mesh, Trail& path) {
    std::size_t kept = 1;
    for (std::size_t i = 1; i < path.size(); ++i) {
        while (kept >= 2 && is_needless(mesh, path[kept - 2], path[kept - 1], path[i])) {
            --kept;
            path[kept - 1].is_settled = path[i].is_settled = false;
        }
        if (path[i].place != path[kept - 1].place || path.size() == 2) path[kept++] = path[i];
    }
    path.resize(kept);
}

// Moves a bend along the borders that it lies on, if that is cheaper, and returns whether it was.
bool glide(const Mesh& mesh, const Location& before, Location& bend, const Location& after) {
    const float margin = mesh.units(border_margin);
    const Location start = bend;
    std::optional<float> best;
    const auto try_edge = [&](const Face& face, int edge) {
        if (face.is_wall(edge) || mesh.cost_beyond(face, edge) <= mesh.cost(face)) return;
        const LatticePoint left = face.point(edge);
        const LatticePoint right = face.point(face.next(edge));
        const auto leg_to = [&](LatticePoint end) {
            return Leg{end, side(left, right, end) >= 0 ? mesh.cost(face) : mesh.cost_beyond(face, edge)};
        };
        const float ideal = cheapest_crossing(leg_to(before.point), leg_to(after.point), left, right, 10);
        const float present = dot(start.point - left, right - left) / length_squared(right - left);
        // Halfway, if a wall or other ground lies on the way to the ideal place.
        for (const float fraction : {ideal, (ideal + present) / 2}) {
            const Location moved{face.id(), just_inside(face, left, right, fraction, margin)};
            if (length(moved.point - start.point) < 8 * margin) return;
            if (!best) best = cost_via(mesh, before, start, after) - mesh.units(min_gain);
            if (const float cost = cost_via(mesh, before, moved, after); cost < *best) {
                best = cost;
                bend = moved;
                return;
            }
        }
    };
    look_around(mesh, start, 4 * margin, [](const Face&) {}, try_edge);
    return bend != start;
}

bool glide_bends(const Mesh& mesh, Trail& path) {
    bool has_moved = false;
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
        Step& before = path[i - 1];
        Step& bend = path[i];
        Step& after = path[i + 1];
        if (std::exchange(bend.is_settled, true) || !bend.is_walked() || !after.is_walked()) continue;
        if (is_taut(mesh, before.place.point, bend.place, after.place.point)) continue;
        for (int left = max_glides; left > 0 && glide(mesh, before.place, bend.place, after.place); --left) {
            has_moved = true;
            before.is_settled = bend.is_settled = after.is_settled = false;
        }
    }
    return has_moved;
}

} // namespace

void tidy(const Mesh& mesh, Trail& path) {
    cut_loose_turns(mesh, path);
    for (int sweep = 0; sweep < max_sweeps && !mesh.costs.is_even && glide_bends(mesh, path); ++sweep) {
        cut_loose_turns(mesh, path);
    }
}

float cost_of(const Mesh& mesh, const Location& from, const Step& to) {
    if (to.is_walked()) {
        return mesh.costs.is_even ? mesh.costs.even * length(to.place.point - from.point)
                                  : walk_cost(mesh, from, to.place);
    }
    const LinkEnd* link = mesh.link_between(from, to.place);
    return link != nullptr ? link->cost : infinity;
}

float cost_of(const Mesh& mesh, const Trail& path) {
    float total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) total += cost_of(mesh, path[i - 1].place, path[i]);
    return total;
}

} // namespace troupe::nav

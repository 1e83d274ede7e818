// Tightening and rounding of flight paths.
#include "smoothing.h"

namespace troupe::nav::flight {
namespace {

constexpr int max_passes = 8;
constexpr double precision = 0.125;   // Cells, to which a corner is placed.
constexpr double worth_a_turn = 0.25; // Cells that one more corner, or one more pass, must save.
constexpr double curve_radii = 4;     // How long before a corner its curve may begin.
constexpr double piece_turn = 0.2;    // Radians, roughly, from one piece of a curve to the next.

double length_of(const Polyline& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += distance(line[i - 1], line[i]);
    return length;
}

/// By bisection, a large share of a move of `cells` that passes the test; 0 if none was found.
double largest_share(double cells, const auto& passes) {
    double share = 0;
    for (double step = 0.5; step * cells > precision; step /= 2) {
        if (passes(share + step)) share += step;
    }
    return share;
}

void skip_needless_turns(const Space& space, Polyline& line) {
    std::size_t kept = 1;
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (line[i] == line[kept - 1] && i + 1 < line.size()) continue;
        while (kept >= 2 && (line[i] == line[kept - 1] || space.keeps_margin(line[kept - 2], line[i]))) --kept;
        line[kept++] = line[i];
    }
    line.resize(kept);
}

/// Moves a corner along each axis, which is how it glides along an edge, and then back along each of its legs.
void ease(const Space& space, const Point& a, Point& corner, const Point& b) {
    for (const int axis : {1, 0, 2}) {
        Point best = corner;
        best[axis] = best_along(axis, a, corner, b);
        const auto passes = [&](double share) {
            const Point moved = between(corner, best, share);
            return space.keeps_margin(moved, a) && space.keeps_margin(moved, b);
        };
        const double cells = distance(corner, best);
        if (cells > precision) corner = between(corner, best, passes(1) ? 1 : largest_share(cells, passes));
    }
    for (const auto& ends : {std::pair{a, b}, std::pair{b, a}}) {
        const auto passes = [&](double share) {
            return space.keeps_margin(between(corner, ends.first, share), ends.second);
        };
        corner = between(corner, ends.first, largest_share(distance(corner, ends.first), passes));
    }
}

/// One corner that spans two edges, as over a thick wall, becomes two.
void cut_corners(const Space& space, Polyline& line, Polyline& cut) {
    cut.assign({line.front()});
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        const Point a = cut.back();
        const Point& corner = line[i];
        const Point& b = line[i + 1];
        const double before = distance(a, corner);
        const double after = distance(corner, b);
        const double room = std::min(before, after);
        if (room > precision) {
            const auto ends = [&](double share) {
                return std::pair{between(corner, a, share * room / before), between(corner, b, share * room / after)};
            };
            const double share = largest_share(room, [&](double tried) {
                const auto [from, to] = ends(tried);
                return space.keeps_margin(from, to);
            });
            if (const auto [from, to] = ends(share); 2 * share * room - distance(from, to) > worth_a_turn) {
                cut.insert(cut.end(), {from, to});
                continue;
            }
        }
        cut.push_back(corner);
    }
    cut.push_back(line.back());
    line = cut;
}

/// Adds a parabola for a corner, if it is clear and so are the lines to it from the last point and on to `next`.
/// A taut corner touches its obstacle, so the curve cannot cut it: it swings wide, and its tip lies on the corner.
bool add_curve(const Space& space, const Point& corner, const Point& next, double span, Polyline& line) {
    const Point last = line.back();
    const auto towards = [&](const Point& from, const Point& to) { return (to - from) * (1 / distance(from, to)); };
    const Point inwards = towards(corner, last) + towards(corner, next); // Its length is the turn's chord.
    const int pieces = static_cast<int>(std::sqrt(length_squared(inwards)) / piece_turn);
    if (pieces == 0) return false;
    // The tip of the pieces lies further inside than the parabola's, if that falls between two of their ends.
    const double tip = 0.25 * (1 + (pieces % 2 == 1 ? 1.0 / (pieces * pieces) : 0));
    Point control = corner;
    for (int refinement = 0; refinement < 3; ++refinement)
        control = corner - (towards(control, last) + towards(control, next)) * (span * tip);
    const Point first = control + towards(control, last) * span;
    const Point end = control + towards(control, next) * span;

    const std::size_t before = line.size();
    bool clear = true;
    for (int piece = 0; piece <= pieces && clear; ++piece) {
        const double share = static_cast<double>(piece) / pieces;
        const Point point = between(between(first, control, share), between(control, end, share), share);
        clear = space.keeps_margin(point, line.back());
        line.push_back(point);
    }
    if (clear && space.keeps_margin(end, next)) return true;
    line.resize(before);
    return false;
}

} // namespace

void tighten(const Space& space, Polyline& line, Polyline& spare) {
    skip_needless_turns(space, line);
    for (int pass = 0; pass < max_passes && line.size() > 2; ++pass) {
        const double before = length_of(line);
        cut_corners(space, line, spare);
        for (std::size_t i = 1; i + 1 < line.size(); ++i) ease(space, line[i - 1], line[i], line[i + 1]);
        skip_needless_turns(space, line);
        if (before - length_of(line) < worth_a_turn) break;
    }
}

void round_corners(const Space& space, Polyline& line, Polyline& spare) {
    const double widest = curve_radii * std::max(1.0, double{space.radius} / space.cell);
    spare.assign({line.front()});
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        double span = std::min({widest, 0.9 * distance(spare.back(), line[i]), 0.45 * distance(line[i], line[i + 1])});
        while (span > precision && !add_curve(space, line[i], line[i + 1], span, spare)) span /= 2;
        if (span <= precision) spare.push_back(line[i]);
    }
    spare.push_back(line.back());
    line = spare;
}

} // namespace troupe::nav::flight

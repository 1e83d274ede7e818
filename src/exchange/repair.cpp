// Mends what files and rounding do to polygons: corners that coincide, no area, dents, and too many sides.
#include "pieces.h"

#include <troupe/core/detail/disjoint_sets.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace troupe::exchange {
namespace {

using Ring = std::vector<Corner>;

// Rounding moves a corner by under two lattice units, so a piece no wider than this may have been a line.
constexpr double sliver_width = 4;
// Splitting takes time by the square of the sides, or worse, so a piece gets only so many tests of a point or an edge.
constexpr std::int64_t max_effort = 200'000'000;

double span_of(LatticePoint a, LatticePoint b) {
    const double x = b.x - a.x;
    const double z = b.z - a.z;
    return std::sqrt(x * x + z * z);
}

double twice_area(const Ring& ring) {
    double sum = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        sum += static_cast<double>(side(ring[0].at, ring[i - 1].at, ring[i].at));
    return sum;
}

// Twice the area over the perimeter: the width, for anything long and thin.
double width_of(const Ring& ring) {
    double perimeter = 1;
    for (std::size_t i = 0; i < ring.size(); ++i) perimeter += span_of(ring[i].at, ring[(i + 1) % ring.size()].at);
    return twice_area(ring) / perimeter;
}

bool is_acceptable(const Ring& ring) {
    if (ring.size() > TileDef::max_polygon_sides || twice_area(ring) <= 0) return false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        for (std::size_t j = 0; j < ring.size(); ++j) {
            if (i != j && ring[i].at == ring[j].at) return false;
            if (side(ring[i].at, ring[(i + 1) % ring.size()].at, ring[j].at) < 0) return false;
        }
    }
    return true;
}

// Neighbours in a ring that have come to one point become one vertex, in every piece that has either.
void merge_coincident(std::vector<Piece>& pieces) {
    std::unordered_map<std::uint32_t, std::uint32_t> numbers;
    for (Piece& piece : pieces) {
        for (Corner& corner : piece.corners) {
            corner.vertex =
                numbers.try_emplace(corner.vertex, static_cast<std::uint32_t>(numbers.size())).first->second;
        }
    }
    DisjointSets vertices{numbers.size()};
    for (const Piece& piece : pieces) {
        for (std::size_t i = 0; i < piece.corners.size(); ++i) {
            if (piece.corners[i].at == piece.after(i).at) vertices.join(piece.corners[i].vertex, piece.after(i).vertex);
        }
    }
    for (Piece& piece : pieces) {
        Ring& ring = piece.corners;
        for (Corner& corner : ring) corner.vertex = vertices.find(corner.vertex);
        ring.erase(std::ranges::unique(ring, {}, &Corner::vertex).begin(), ring.end());
        if (ring.size() > 1 && ring.front().vertex == ring.back().vertex) ring.pop_back();
    }
    std::erase_if(pieces, [](const Piece& piece) { return piece.corners.size() < 3; });
}

// Where a ring goes out and straight back, the pieces on both sides of that spike share its vertices and so meet.
void drop_spikes(Ring& ring) {
    for (std::size_t i = 0; ring.size() >= 3 && i < ring.size();) {
        if (ring[i].vertex != ring[(i + 2) % ring.size()].vertex) {
            ++i;
            continue;
        }
        std::ranges::rotate(ring, ring.begin() + static_cast<std::ptrdiff_t>(i));
        ring.erase(ring.begin(), ring.begin() + 2);
        i = 0;
    }
}

bool is_sliver(const Ring& ring) {
    return ring.size() >= 3 && std::abs(width_of(ring)) <= sliver_width && !is_acceptable(ring);
}

// Leaving a sliver out would open a crack, so the piece across its longest edge takes its other edges over.
void absorb_slivers(std::vector<Piece>& pieces) {
    if (std::ranges::none_of(pieces, is_sliver, &Piece::corners)) return;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Piece*> owners;
    const auto own = [&](Piece& piece) {
        for (std::size_t i = 0; i < piece.corners.size(); ++i) {
            owners[{piece.corners[i].vertex, piece.after(i).vertex}] = &piece;
        }
    };
    std::vector<Piece*> waiting;
    for (Piece& piece : pieces) own(*waiting.emplace_back(&piece));
    while (!waiting.empty()) {
        Piece& sliver = *waiting.back();
        waiting.pop_back();
        if (!is_sliver(sliver.corners)) continue;
        const auto edge_length = [&](const Corner& corner) {
            return span_of(corner.at, sliver.after(static_cast<std::size_t>(&corner - sliver.corners.data())).at);
        };
        std::ranges::rotate(sliver.corners, std::ranges::max_element(sliver.corners, {}, edge_length));
        const Ring ring = std::exchange(sliver.corners, {});
        const auto owner = owners.find({ring[1].vertex, ring[0].vertex});
        if (owner == owners.end()) continue;
        Piece& host = *owner->second;
        const auto start = std::ranges::find(host.corners, ring[1].vertex, &Corner::vertex);
        if (start == host.corners.end()) continue;
        host.corners.insert(start + 1, ring.begin() + 2, ring.end());
        drop_spikes(host.corners);
        own(*waiting.emplace_back(&host));
    }
}

int sign_of(std::int64_t value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

// Divides a ring along diagonals until every part is acceptable. No corner is added or lost, so every join holds.
class Splitter {
public:
    // None if the ring crosses itself.
    std::optional<std::vector<Ring>> split(Ring whole) {
        std::vector<Ring> done;
        std::vector<Ring> waiting{std::move(whole)};
        while (!waiting.empty()) {
            Ring ring = std::move(waiting.back());
            waiting.pop_back();
            if (is_acceptable(ring)) {
                done.push_back(std::move(ring));
                continue;
            }
            const auto end = choose_diagonal(ring);
            if (!end) return std::nullopt;
            const auto middle = ring.begin() + static_cast<std::ptrdiff_t>(*end);
            waiting.emplace_back(ring.begin(), middle + 1);
            ring.erase(ring.begin() + 1, middle);
            waiting.push_back(std::move(ring));
        }
        return done;
    }

private:
    static std::int64_t turn_at(const Ring& ring, std::size_t i) {
        return side(ring[(i + ring.size() - 1) % ring.size()].at, ring[i].at, ring[(i + 1) % ring.size()].at);
    }

    // Turns the ring so that the diagonal starts at its first corner, and returns the corner at its end. Dents are
    // tried first, and from each the diagonal whose thinner part is widest.
    std::optional<std::size_t> choose_diagonal(Ring& ring) {
        for (const bool dents_only : {true, false}) {
            for (std::size_t tried = 0; tried < ring.size() && effort_ < max_effort; ++tried) {
                const std::size_t i =
                    (ring.size() / 2 + tried) % ring.size(); // Far from the last cut, to halve the ring.
                if ((turn_at(ring, i) < 0) != dents_only) continue;
                Ring turned = ring;
                std::ranges::rotate(turned, turned.begin() + static_cast<std::ptrdiff_t>(i));
                for (const std::size_t end : ranked_ends(turned)) {
                    if (effort_ >= max_effort || !is_diagonal(turned, end)) continue;
                    ring = std::move(turned);
                    return end;
                }
            }
        }
        return std::nullopt;
    }

    std::vector<std::size_t> ranked_ends(const Ring& ring) {
        effort_ += 16 * std::ssize(ring);
        const double whole = twice_area(ring);
        std::vector<double> widths(ring.size());
        std::vector<std::size_t> ends;
        double part = 0;
        for (std::size_t end = 2; end + 1 < ring.size(); ++end) {
            part += static_cast<double>(side(ring[0].at, ring[end - 1].at, ring[end].at));
            if (part <= 0 || part >= whole || ring[end].at == ring[0].at) continue;
            widths[end] = std::min(part, whole - part) / span_of(ring[0].at, ring[end].at);
            ends.push_back(end);
        }
        std::ranges::sort(ends, {}, [&](std::size_t end) { return std::pair{-widths[end], end}; });
        return ends;
    }

    static bool starts_inwards(const Ring& ring, std::size_t from, LatticePoint to) {
        const bool inside_last = side(ring[(from + ring.size() - 1) % ring.size()].at, ring[from].at, to) > 0;
        const bool inside_next = side(ring[from].at, ring[(from + 1) % ring.size()].at, to) > 0;
        return turn_at(ring, from) >= 0 ? inside_last && inside_next : inside_last || inside_next;
    }

    bool is_diagonal(const Ring& ring, std::size_t end) {
        const LatticePoint a = ring[0].at;
        const LatticePoint b = ring[end].at;
        if (!starts_inwards(ring, 0, b) || !starts_inwards(ring, end, a)) return false;
        effort_ += std::ssize(ring);
        for (std::size_t i = 1; i + 1 < ring.size(); ++i) {
            if (i == end || i + 1 == end) continue;
            const LatticePoint c = ring[i].at;
            const LatticePoint d = ring[i + 1].at;
            const int side_of_c = sign_of(side(a, b, c));
            const int side_of_d = sign_of(side(a, b, d));
            if (side_of_c == 0 && side_of_d == 0) {
                if (is_between(a, b, c) || is_between(a, b, d)) return false;
            } else if (side_of_c != side_of_d && sign_of(side(c, d, a)) != sign_of(side(c, d, b))) {
                return false;
            }
        }
        return true;
    }

    // For a point on the line through the other two.
    static bool is_between(LatticePoint a, LatticePoint b, LatticePoint point) {
        return std::int64_t{a.x - point.x} * (b.x - point.x) + std::int64_t{a.z - point.z} * (b.z - point.z) <= 0;
    }

    std::int64_t effort_ = 0;
};

} // namespace

void repair(std::vector<Piece>& pieces, Flaws& flaws) {
    merge_coincident(pieces);
    for (Piece& piece : pieces) drop_spikes(piece.corners);
    absorb_slivers(pieces);
    std::vector<Piece> repaired;
    repaired.reserve(pieces.size());
    for (Piece& piece : pieces) {
        if (piece.corners.size() < 3) continue;
        auto parts = Splitter{}.split(std::move(piece.corners));
        if (!parts) {
            flaws.misshapen.insert(piece.source);
            continue;
        }
        for (Ring& part : *parts) repaired.push_back({std::move(part), piece.source});
    }
    pieces = std::move(repaired);
}

} // namespace troupe::exchange

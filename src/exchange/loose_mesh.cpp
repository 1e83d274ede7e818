// Turning loose polygons, and joining them at their portals.
#include "loose_mesh.h"

#include <algorithm>
#include <tuple>

namespace troupe::exchange {
namespace {

// A stretch of a portal, with the polygon beyond it.
struct Opening {
    double begin;
    double end;
    std::uint32_t beyond;
};

struct Portal {
    std::uint32_t polygon;
    std::size_t corner;
    bool runs_along_z;
    double line;
    double from; // Along the line, in the edge's direction.
    double to;
    float from_height;
    float to_height;
    std::vector<Opening> openings{};

    double begin() const { return std::min(from, to); }
    double end() const { return std::max(from, to); }
    float height(double place) const {
        return from_height + (to_height - from_height) * static_cast<float>((place - from) / (to - from));
    }
    LooseCorner corner_at(double place, std::uint32_t beyond) const {
        return {runs_along_z ? line : place, runs_along_z ? place : line, height(place), beyond};
    }
    bool is_free(double first, double last) const {
        return std::ranges::none_of(openings, [&](const Opening& one) { return one.begin < last && first < one.end; });
    }
};

struct Meeting {
    float step;
    std::size_t one;
    std::size_t other;
    double begin;
    double end;
};

// Line by line, in order along each. The edges become walls.
std::vector<Portal> take_portals(LooseMesh& mesh) {
    std::vector<Portal> portals;
    for (std::uint32_t index = 0; index < mesh.polygons.size(); ++index) {
        LoosePolygon& polygon = mesh.polygons[index];
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            LooseCorner& from = polygon.corners[i];
            const LooseCorner& to = polygon.after(i);
            if (from.beyond != LooseCorner::portal) continue;
            from.beyond = LooseCorner::wall;
            if (from.x == to.x && from.z != to.z) {
                portals.push_back({index, i, true, from.x, from.z, to.z, from.height, to.height});
            } else if (from.z == to.z && from.x != to.x) {
                portals.push_back({index, i, false, from.z, from.x, to.x, from.height, to.height});
            }
        }
    }
    std::ranges::sort(portals, {}, [](const Portal& one) {
        return std::tuple{one.runs_along_z, one.line, one.begin(), one.polygon, one.corner};
    });
    return portals;
}

// The closest in height come first, so that they win where a portal could join several floors.
std::vector<Meeting> find_meetings(const std::vector<Portal>& portals, float highest_step) {
    std::vector<Meeting> meetings;
    for (std::size_t i = 0; i < portals.size(); ++i) {
        const Portal& one = portals[i];
        for (std::size_t j = i + 1; j < portals.size(); ++j) {
            const Portal& other = portals[j];
            if (other.runs_along_z != one.runs_along_z || other.line != one.line || other.begin() >= one.end()) break;
            if ((one.from < one.to) == (other.from < other.to) || one.polygon == other.polygon) continue;
            const double end = std::min(one.end(), other.end());
            const double middle = (other.begin() + end) / 2;
            const float step = std::abs(one.height(middle) - other.height(middle));
            if (step <= highest_step) meetings.push_back({step, i, j, other.begin(), end});
        }
    }
    std::ranges::sort(meetings, {}, [](const Meeting& one) { return std::tuple{one.step, one.one, one.other}; });
    return meetings;
}

void split_edge(Portal& portal, std::vector<LooseCorner>& corners) {
    const bool rises = portal.from < portal.to;
    std::ranges::sort(portal.openings, {}, [&](const Opening& one) { return rises ? one.begin : -one.begin; });
    std::vector<LooseCorner> parts;
    double reached = portal.from;
    for (const Opening& opening : portal.openings) {
        const double start = rises ? opening.begin : opening.end;
        if (start != reached) parts.push_back(portal.corner_at(reached, LooseCorner::wall));
        parts.push_back(portal.corner_at(start, opening.beyond));
        reached = rises ? opening.end : opening.begin;
    }
    if (reached != portal.to) parts.push_back(portal.corner_at(reached, LooseCorner::wall));
    corners.insert(corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(portal.corner)), parts.begin(),
                   parts.end());
}

} // namespace

void LoosePolygon::reverse() {
    if (corners.empty()) return;
    std::ranges::reverse(corners);
    const std::uint32_t last = corners.front().beyond;
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) corners[i].beyond = corners[i + 1].beyond;
    corners.back().beyond = last;
}

void join_portals(LooseMesh& mesh) {
    std::vector<Portal> portals = take_portals(mesh);
    // The step by which NavMesh::build() joins tiles, so that a portal is the same on a border and off it.
    for (const Meeting& meeting : find_meetings(portals, mesh.agent.climb + mesh.agent.height / 3)) {
        Portal& one = portals[meeting.one];
        Portal& other = portals[meeting.other];
        if (!one.is_free(meeting.begin, meeting.end) || !other.is_free(meeting.begin, meeting.end)) continue;
        one.openings.push_back({meeting.begin, meeting.end, other.polygon});
        other.openings.push_back({meeting.begin, meeting.end, one.polygon});
    }
    // A polygon's last edge first, so that the others keep their places.
    std::ranges::sort(portals, std::greater{}, [](const Portal& one) { return std::pair{one.polygon, one.corner}; });
    for (Portal& portal : portals) split_edge(portal, mesh.polygons[portal.polygon].corners);
}

} // namespace troupe::exchange

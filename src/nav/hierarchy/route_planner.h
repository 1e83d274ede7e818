// The rough way between two far places, from all layers of a hierarchy.
#pragma once

#include "hierarchy/cells.h"

namespace troupe::nav {

class RoutePlanner {
public:
    /// How the distances from the two ends to the entrances of their own cells are found.
    enum class Ends : std::uint8_t {
        guessed,  ///< As straight lines, which costs nothing. The route's length can then be too low.
        measured, ///< By flooding both cells.
    };

    RoutePlanner(const Mesh& mesh, std::pmr::memory_resource* memory);

    /// Cells of the lowest layer between two places, along the longer axis; 0 with no hierarchy.
    std::int32_t cells_between(const Location& from, const Location& to) const { return cells_between(from, to, 0); }

    /// The places must be in different cells. Returns the route's length in lattice units, or infinity.
    float plan(const Location& from, const Location& to, Ends ends, FunnelSearch& ground);
    /// The waypoints of the last plan at which it bends, without its ends.
    std::span<const Waypoint> bends() const { return route_; }
    std::uint32_t take_work() { return search_.take_work(); }

private:
    static constexpr std::size_t most_layers = 12; // A grid has at most 2^20 tiles across.

    // An end's terminal in each layer.
    struct Terminals {
        std::array<std::uint32_t, most_layers> cells{};
        std::array<std::size_t, most_layers + 1> starts{};
        std::pmr::vector<float> distances;

        Terminal operator[](std::size_t layer) const {
            return {cells[layer], std::span{distances}.subspan(starts[layer], starts[layer + 1] - starts[layer])};
        }
    };

    std::int32_t cells_between(const Location& from, const Location& to, std::size_t layer) const;
    void attach(const Location& place, std::size_t top, Ends ends, FunnelSearch& ground, Terminals& terminals);
    void keep_bends(LatticePoint from, LatticePoint to, float length);

    const Mesh* mesh_;
    LayerSearch search_;
    Terminals start_;
    Terminals goal_;
    VisitedMap<bool> corridor_;
    std::pmr::vector<Waypoint> route_;
};

} // namespace troupe::nav

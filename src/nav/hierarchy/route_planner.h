// The rough way between two far places, from all layers of a hierarchy.
#pragma once

#include "hierarchy/cells.h"

namespace troupe::nav {

class RoutePlanner {
public:
    /// The ends whose costs to the entrances of their own cells are measured by a flood. The others' are guessed as
    /// straight lines if the ground is even, which takes no work but can be too low.
    struct Ends {
        bool start = false;
        bool goal = false;
    };

    /// The places must be in different cells.
    struct Request {
        Location from;
        Location to;
        Outlook outlook;
        Ends measured;
    };

    explicit RoutePlanner(std::pmr::memory_resource* memory);

    /// Returns the route's cost, or infinity.
    float plan(const Mesh& mesh, const Request& request, FunnelSearch& ground);
    /// The waypoints of the last plan at which it bends or takes a hop, and then the goal.
    std::span<const Waypoint> bends() const { return route_; }
    std::uint32_t take_work() { return search_.take_work() + std::exchange(ground_work_, 0); }

private:
    static constexpr std::size_t max_layers = 12; // A grid has at most 2^20 tiles across.

    // An end's terminal in each layer.
    struct Terminals {
        Direction direction = Direction::outwards;
        std::array<std::uint32_t, max_layers> cells{};
        std::array<std::size_t, max_layers + 1> starts{};
        std::pmr::vector<float> costs;

        Terminal operator[](std::size_t layer) const {
            return {cells[layer], std::span{costs}.subspan(starts[layer], starts[layer + 1] - starts[layer])};
        }
    };

    void attach(const Location& place, std::size_t top, bool is_measured, FunnelSearch& ground, Terminals& terminals);
    void drop_guesses();
    void keep_bends(LatticePoint from);

    const Mesh* mesh_ = nullptr;
    float slack_ = 0;
    LayerSearch search_;
    Terminals start_;
    Terminals goal_;
    VisitedMap<bool> corridor_;
    std::pmr::vector<Waypoint> route_;
    std::uint32_t ground_work_ = 0;
};

} // namespace troupe::nav

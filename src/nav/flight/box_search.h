// Lazy Theta* (Nash, Koenig and Tovey, 2010) over the boxes of a flight volume. A box is entered not at its centre but
// where its face lies best between the last turn and the goal, so large boxes cost no accuracy.
#pragma once

#include "search/scratch.h"
#include "space.h"

namespace troupe::nav::flight {

using Polyline = std::pmr::vector<Point>;

class BoxSearch {
public:
    BoxSearch(const Space& space, std::pmr::memory_resource* memory);

    /// Fills `line` with a clear way between two places of one island, and returns the number of boxes visited.
    std::uint32_t find(const Place& start, const Place& goal, Polyline& line);

private:
    /// The best way into a box so far.
    struct Visit {
        Point entry{}; // In the box's core.
        double cost = 0;
        double estimate = 0; // Of the whole way.
        std::uint32_t box = none;
        std::uint32_t turn = none; // The visit at whose entry the way last turned.
        bool is_closed = false;
    };

    Visit way_in(std::uint32_t turn, std::uint32_t from_box, std::uint32_t box) const;
    void make_sure(Visit& visit);
    void expand(std::uint32_t index);
    void trace(std::uint32_t last, Polyline& line) const;

    const Space* space_;
    Point goal_{};
    std::pmr::vector<Visit> visits_;
    VisitedMap<std::uint32_t> visit_of_;
    OpenList open_;
};

} // namespace troupe::nav::flight

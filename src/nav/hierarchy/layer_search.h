// Searching one layer of a hierarchy.
#pragma once

#include "hierarchy/hierarchy.h"
#include "search/scratch.h"
#include "search/trail.h"

namespace troupe::nav {

/// One end of a search: its cell, and the cost between it and each of that cell's entrances.
struct Terminal {
    std::uint32_t cell = 0;
    std::span<const float> costs;
};

/// An entrance through which a route leaves a cell.
struct Waypoint {
    std::uint32_t cell = 0;
    Location place;
    float cost = 0;     ///< From the start.
    float min_cost = 1; ///< Of a unit of the way from the waypoint before.
    float usual_cost = 1;
    std::optional<std::uint64_t> hop{}; ///< The key of the link that it then takes.
};

/// A* whose nodes are whole cells. A visit carries all improved entrances across the cell at once, in a loop that the
/// compiler vectorises, so the open list stays tiny.
class LayerSearch {
public:
    using Filter = FunctionRef<bool(std::uint32_t cell)>;

    explicit LayerSearch(std::pmr::memory_resource* memory);

    /// Spreads over a block of cells, after which cost_of() knows every entrance in it.
    void flood(const Layer& layer, Terminal start, Block block, Direction direction);
    float cost_of(Entrances::Source entrance);

    /// Where the goal lies, and what the way to it costs at the least.
    struct Aim {
        LatticePoint point;
        Outlook outlook;
    };
    /// Between two different cells, through those that `may_enter`. Returns the cost, which is infinite if there is
    /// no route.
    float find(const Layer& layer, Terminal start, Terminal goal, Aim aim, Filter may_enter,
               std::pmr::vector<Waypoint>& route);

    /// Cells visited since it was last taken.
    std::uint32_t take_work() { return std::exchange(work_, 0); }

private:
    static constexpr std::uint32_t none = ~0U;

    struct Visit {
        const Cell* cell;
        std::uint32_t index;
        std::uint32_t first; ///< In `costs_`, of three rows: see below.
        float queued;        ///< The estimate with which it waits in the open list.
    };

    /// An entrance that is carried across.
    struct Row {
        const std::uint16_t* steps = nullptr; ///< From it to each.
        float cost = 0;
        std::int16_t head_start = 0; ///< The same in steps, over the least of all.
    };
    /// Entrances in a row.
    struct Run {
        std::uint32_t first;
        std::uint32_t count;
    };

    // For each entrance, the least cost: on coming in from the next cell; that was carried across; on coming from
    // within this cell.
    float* arrived(const Visit& visit) { return &costs_[visit.first]; }
    float* carried(const Visit& visit) { return arrived(visit) + visit.cell->stride(); }
    float* reached(const Visit& visit) { return carried(visit) + visit.cell->stride(); }

    void run(const Layer& layer, Terminal start, Filter may_enter);
    std::uint32_t visit_of(std::uint32_t cell);
    void carry_across(const Visit& visit);
    void carry_in_floats(const Visit& visit, std::size_t rows);
    void carry_in_steps(const Visit& visit, std::size_t count);
    void hand_on(std::uint32_t visit, Filter may_enter);
    void hand_over(std::uint32_t visit, Run from, std::uint32_t next_visit, std::uint32_t next_first, float toll);
    void trace_back(Terminal start, std::pmr::vector<Waypoint>& route);

    const Layer* layer_ = nullptr;
    Terminal goal_;
    Aim aim_;
    Direction direction_ = Direction::outwards;
    float best_ = infinity;
    std::uint32_t best_entrance_ = 0;
    std::uint32_t work_ = 0;
    std::uint32_t used_ = 0; // Of `costs_`.
    std::pmr::vector<Visit> visits_;
    std::pmr::vector<float> costs_;
    std::pmr::vector<Row> improved_;
    VisitedMap<std::uint32_t> visit_by_cell_;
    OpenList open_;
};

} // namespace troupe::nav

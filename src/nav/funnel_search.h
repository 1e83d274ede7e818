// The usual search: A* over polygons that pulls the string as it goes.
#pragma once

#include "mesh.h"
#include "search_scratch.h"

namespace troupe::nav {

/// A way into a polygon is known by the taut paths to the two ends of the edge that it enters by: its funnel (Lee and
/// Preparata, 1984). So costs are true lengths, not sums over edge midpoints, and the path needs no second pass.
/// Funnels share their common stretches in one tree.
class FunnelSearch {
public:
    struct Tuning {
        /// The weight of the way still to go. Above 1 the search visits less, and may miss by up to this factor.
        float greed = 1;
        /// Lattice units by which a second way into a polygon must beat the first, somewhere, to be followed too.
        float slack = 0;
    };

    FunnelSearch(const Mesh& mesh, std::pmr::memory_resource* memory);

    void start(const Location& from, const Location& to, Tuning tuning);
    /// Goes on until it has an outcome, or until `budget`, from which each visit takes 1, is spent.
    SearchOutcome run(std::uint32_t& budget);
    /// Once found: appends the turns and the goal.
    void append_path(std::pmr::vector<Location>& path) const;

private:
    static constexpr std::uint32_t none = ~0U;

    /// The end of a taut path. A parent always comes before its children.
    struct Tip {
        LatticePoint point;
        float cost;
        std::uint32_t parent;
        PolygonId polygon;
    };
    struct Funnel {
        std::uint32_t left;
        std::uint32_t right;
    };
    struct Way {
        PolygonId polygon;
        Funnel funnel;
        std::uint32_t earlier = none; ///< Another way into the polygon that was followed before this one.
    };

    std::uint32_t last_turn(Funnel funnel, LatticePoint point) const;
    float cost_to(Funnel funnel, LatticePoint point) const;
    std::uint32_t add_tip(Funnel funnel, LatticePoint point, PolygonId polygon);
    bool is_worth_following(Funnel funnel, std::uint32_t followed) const;
    float estimate(Funnel funnel) const;
    void cross(const Face& face, Funnel funnel, int first_edge, int edges);

    const Mesh* mesh_;
    Location goal_;
    Tuning tuning_;
    Funnel found_{};
    std::pmr::vector<Tip> tips_;
    std::pmr::vector<Way> ways_;
    OpenList open_;
    VisitedMap<std::uint32_t> followed_; ///< For each polygon, the last way that was followed through it.
};

} // namespace troupe::nav

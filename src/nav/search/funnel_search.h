// The usual search: A* over polygons that pulls the string as it goes.
#pragma once

#include "mesh.h"
#include "search/scratch.h"
#include "search/trail.h"

#include <optional>

namespace troupe::nav {

/// A way into a polygon is known by the taut paths to the two ends of the edge that it enters by: its funnel (Lee and
/// Preparata, 1984). So costs are true lengths, not sums over edge midpoints, and the path needs no second pass.
/// Funnels share their common stretches in one tree. A new one starts beyond a link, and where the cost changes.
class FunnelSearch {
public:
    struct Tuning {
        /// With a rate that is too high the search visits less, and may miss by up to the same factor.
        Outlook outlook{};
        /// The cost by which a second way into a polygon must beat the first, somewhere, to be followed too.
        float slack = 0;
        /// How much of the way still to go is expected to be like the ground underfoot, where that is dearer than the
        /// outlook's rate. From 0, which misses nothing, to 1.
        float gloom = 0;
    };

    explicit FunnelSearch(std::pmr::memory_resource* memory);

    void start(const Mesh& mesh, const Location& from, const Location& to, Tuning tuning);
    /// Once found: aims at a further goal, from just before the last. The path need not touch that one, and is pulled
    /// taut across it.
    void go_on(const Location& to, Tuning tuning);
    /// Once found: takes a link that starts at the goal, so that go_on() starts from its other end.
    void take(const LinkEnd& link);
    /// Goes on until it has an outcome, or until `budget`, from which each visit takes 1, is spent.
    SearchOutcome run(std::uint32_t& budget);
    /// Once found: appends the turns and the goal.
    void append_path(Trail& path) const;
    /// Once found: of the whole way.
    float cost() const { return cost_to(ways_[found_].funnel, goal_.point); }

    /// Spreads over a block of tiles, after which cost_of() knows every place in it. Returns the work.
    std::uint32_t flood(const Mesh& mesh, const Location& from, Block tiles, float slack, Direction direction);
    /// Infinite if the flood did not get there.
    float cost_of(const Location& place);

private:
    static constexpr std::uint32_t none = ~0U;

    /// The end of a taut path. A parent always comes before its children.
    struct Tip {
        LatticePoint point;
        LatticePoint step; ///< From its parent.
        float cost;
        float estimate; ///< Of the way to the goal through it.
        std::uint32_t parent;
        PolygonId polygon;

        /// Positive if a point lies to the right of the path's last stretch, drawn on.
        std::int64_t side_of(LatticePoint other) const {
            return side({}, step, {other.x - point.x, other.z - point.z});
        }
    };
    /// One that is a single tip starts within its polygon.
    struct Funnel {
        std::uint32_t left;
        std::uint32_t right;
    };
    /// What is done with a way when it comes up in the open list.
    enum class Task : std::uint8_t {
        enter,
        cross_rest, ///< All edges but `edge`, which was crossed ahead of them.
        refract,    ///< At `edge`, to which its funnel leads from its parent's.
        arrive,
    };
    struct Way {
        PolygonId polygon;
        Funnel funnel;
        std::uint32_t parent = 0;
        std::uint32_t sighting = none; ///< The turn from which the goal lies straight through the edge, if any.
        std::uint32_t earlier = none;  ///< Another way into the polygon that was followed before this one.
        std::int16_t edge = -1;
        Task task = Task::enter;
    };
    struct Landing {
        std::uint32_t tip;
        LinkId link;
    };

    /// Whether the rest of the way may be cheaper than the ground that is being looked at.
    bool is_hopeful() const { return outlook_.rate < rate_ || outlook_.cap < infinity; }
    void stand_on(float rate) {
        rate_ = rate;
        outlook_.rate = tuning_.outlook.rate + tuning_.gloom * std::max(rate - tuning_.outlook.rate, 0.0f);
    }
    void fetch_ahead(LatticePoint eye, std::uint32_t tile);
    bool has_arrived(std::uint32_t way);
    std::uint32_t last_turn(Funnel funnel, LatticePoint point) const;
    float cost_to(Funnel funnel, LatticePoint point) const;
    std::uint32_t add_tip(Funnel funnel, LatticePoint point, PolygonId polygon);
    bool is_worth_following(Funnel funnel, std::uint32_t followed) const;
    void aim(Tip& tip) const;
    void queue(float estimate, const Way& way);
    void add_way(PolygonId polygon, Funnel funnel, std::uint32_t parent, std::uint32_t sighting);
    bool cross_straight(const Face& face, std::uint32_t way, int first_edge);
    void cross(const Face& face, std::uint32_t way, int first_edge, int edges);

    float estimate_within(Funnel funnel) const;
    bool is_promising(PolygonId polygon, Funnel funnel);
    void offer(PolygonId polygon, Funnel funnel, std::uint32_t parent);
    void add_border(const Face& face, int edge, std::uint32_t way, Funnel onward);
    void refract(const Face& face, const Way& border);
    Funnel add_landing(Funnel funnel, const LinkEnd& link);
    void take_links(std::uint32_t way);

    const Mesh* mesh_ = nullptr;
    Location goal_;
    Tuning tuning_;
    std::optional<Block> flooded_;
    Direction direction_ = Direction::outwards;
    float rate_ = 1;                         ///< The cost of the ground that is being looked at,
    Outlook outlook_;                        ///< and the outlook from there.
    int max_ways_ = 0;                       ///< Through one polygon.
    std::uint32_t found_ = 0;                ///< A way.
    std::uint32_t tile_ = none;              ///< That was last looked at,
    std::array<std::uint32_t, 2> fetched_{}; ///< and those that were asked for ahead of it.
    std::pmr::vector<Tip> tips_;
    std::pmr::vector<Way> ways_;
    std::pmr::vector<Landing> landings_; ///< The tips that links lead to, in their order.
    OpenList open_;
    VisitedMap<std::uint32_t> followed_; ///< For each polygon, the last way that was followed through it.
};

} // namespace troupe::nav

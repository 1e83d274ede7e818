// Shortest paths at any angle, after Polyanya (Cui, Harabor and Grastien, 2017).
#pragma once

#include "mesh.h"
#include "search/scratch.h"
#include "search/trail.h"

#include <optional>

namespace troupe::nav {

/// Views spread from the start through the polygons, and a new one starts at each corner that hides something. A view
/// is bounded by rays through lattice points, never by computed crossings, so what is seen is decided exactly.
class AnyAngleSearch {
public:
    explicit AnyAngleSearch(std::pmr::memory_resource* memory);

    void start(const Mesh& mesh, const Location& from, const Location& to);
    /// Goes on until it has an outcome, or until `budget`, from which each visit takes 1, is spent.
    SearchOutcome run(std::uint32_t& budget);
    /// Once found: appends the turns and the goal.
    void append_path(Trail& path) const;

private:
    /// A direction, as a vector between lattice points.
    using Ray = LatticePoint;
    enum class Kind : std::uint8_t { view, left_turn, right_turn, link, goal };

    /// The start, a turn, or an end of a link.
    struct Root {
        Location place;
        float cost;
        std::uint32_t parent;
        LinkId link = LinkId::none; ///< That leads to it.
    };
    /// A view enters `polygon` through the edge whose left end is `at`. A turn is at that corner of the polygon.
    struct Node {
        PolygonId polygon;
        std::uint32_t root;
        LatticePoint at;
        Ray left;
        Ray right;
        Kind kind;
        std::uint32_t link_end = 0;
    };

    void look_all_round(std::uint32_t root);
    void take_link(const Node& node);
    void add_links(PolygonId polygon, std::uint32_t root, Ray left, Ray right);
    void look_through(const Node& node);
    void turn(const Node& node);
    void look_across(const Face& face, std::uint32_t root, Kind turn = Kind::view, Ray ahead = {});
    void add_view(const Face& face, int edge, std::uint32_t root, Ray left, Ray right);
    void add_turn(const Face& face, LatticePoint corner, std::uint32_t root, Kind kind);
    void add_goal(std::uint32_t root);
    void add(float estimate, const Node& node);

    const Mesh* mesh_ = nullptr;
    Location goal_;
    std::uint32_t last_root_ = 0;
    std::pmr::vector<Root> roots_;
    std::pmr::vector<Node> nodes_;
    std::pmr::vector<PolygonId> around_root_;
    OpenList open_;
    VisitedMap<float> turn_costs_;
};

} // namespace troupe::nav

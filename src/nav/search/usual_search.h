// The usual way to a path: straight on the ground if the ends are near, and along a route from the hierarchy if not.
#pragma once

#include "hierarchy/route_planner.h"

namespace troupe::nav {

/// By how much a search may miss.
struct Allowance {
    float direct = 0.015f;
    float leg = 0.025f; ///< The misses of several legs even out.
    float bold_rate = 1.04f;
    float bold_slack = 0.05f;
    /// A path that costs this much more than its route shows that the guesses were poor.
    float surprise = 1.025f;

    static Allowance rough() { return {0.15f, 0.15f, 1.2f, 0.1f, 1.15f}; }
};

class UsualSearch {
public:
    explicit UsualSearch(std::pmr::memory_resource* memory) : ground_(memory), planner_(memory) {}

    /// The goal must be within reach.
    void start(const Mesh& mesh, const Location& from, const Location& to, Outlook outlook, const Allowance& allowance);
    /// Goes on while there is credit, and returns whether it has ended. `path` holds the start, and gets the rest.
    bool run(Credit& credit, Trail& path);

private:
    enum class Stage : std::uint8_t { near, planning, legs, whole, done };

    void search_ground(Stage stage, std::uint32_t max_work);
    void plan(Credit& credit);
    void start_leg();
    void on_found(Trail& path);
    void on_failure();
    void doubt_guesses(float cost);
    bool has_guessed() const { return stage_ == Stage::legs && !(measured_.start && measured_.goal); }

    const Mesh* mesh_ = nullptr;
    Location from_;
    Location to_;
    Outlook outlook_;
    Allowance allowance_;
    Stage stage_ = Stage::done;
    std::uint32_t work_left_ = 0; // Until the search on the ground is given up.
    RoutePlanner::Ends measured_;
    float planned_cost_ = 0;
    float best_cost_ = infinity; // Of the path that has been found so far.
    // By how much the legs have cost more than planned: the first, and all before the last.
    float first_overrun_ = 0;
    float overrun_ = 0;
    std::size_t leg_ = 0;
    FunnelSearch ground_;
    RoutePlanner planner_;
};

} // namespace troupe::nav

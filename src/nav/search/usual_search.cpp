#include "search/usual_search.h"

namespace troupe::nav {
namespace {

constexpr std::int32_t fewest_cells_for_route = 3;
constexpr std::uint32_t max_near_work = 400; // Beyond this the ends only seemed near.
// A leg that takes more work shows that the guesses were poor.
constexpr std::uint32_t max_guessed_leg_work = 20'000;

FunnelSearch::Tuning tuning_for(LatticePoint from, LatticePoint to, Outlook outlook, float allowance) {
    return {{(1 + allowance) * outlook.rate, outlook.cap}, allowance * outlook.at(length(to - from))};
}

// For a leg over mixed ground. What the route says it costs is a far better guide than the cheapest ground nearby, and
// tidy() mends the bends.
FunnelSearch::Tuning bold_tuning_for(LatticePoint from, const Waypoint& end, float cost, const Allowance& allowance) {
    const float distance = length(end.place.point - from) + 1;
    const float rate = std::clamp(cost / distance, end.min_cost, end.usual_cost);
    return {.outlook = {allowance.bold_rate * rate}, .slack = allowance.bold_slack * rate * distance, .gloom = 0.2f};
}

// With cheaper ground about, a search on the ground spreads wide, and pays only over a short way.
bool is_well_guided(const Mesh& mesh, const Location& from, const Location& to, Outlook outlook) {
    const float dearest = std::max(mesh.cost(mesh.face(from.polygon)), mesh.cost(mesh.face(to.polygon)));
    return outlook.rate >= dearest || length(to.point - from.point) < width_of(mesh, mesh.hierarchy[0]);
}

} // namespace

void UsualSearch::start(const Mesh& mesh, const Location& from, const Location& to, Outlook outlook,
                        const Allowance& allowance) {
    mesh_ = &mesh;
    allowance_ = allowance;
    from_ = from;
    to_ = to;
    outlook_ = outlook;
    measured_ = {};
    best_cost_ = infinity;
    const std::int32_t cells = cells_between(mesh, from, to, 0);
    if (cells == 0) {
        search_ground(Stage::whole, unlimited_work);
    } else if (cells < fewest_cells_for_route && is_well_guided(mesh, from, to, outlook)) {
        search_ground(Stage::near, max_near_work);
    } else {
        stage_ = Stage::planning;
    }
}

bool UsualSearch::run(Credit& credit, Trail& path) {
    while (stage_ != Stage::done && credit.is_left()) {
        if (stage_ == Stage::planning) {
            plan(credit);
            continue;
        }
        const std::uint32_t slice = credit.up_to(work_left_);
        std::uint32_t unspent = slice;
        const SearchOutcome outcome = ground_.run(unspent);
        credit.spend(slice - unspent);
        work_left_ -= slice - unspent;
        if (outcome == SearchOutcome::found) {
            on_found(path);
        } else if (outcome == SearchOutcome::exhausted || work_left_ == 0) {
            on_failure();
        }
    }
    return stage_ == Stage::done;
}

void UsualSearch::search_ground(Stage stage, std::uint32_t max_work) {
    stage_ = stage;
    work_left_ = max_work;
    ground_.start(*mesh_, from_, to_, tuning_for(from_.point, to_.point, outlook_, allowance_.direct));
}

void UsualSearch::plan(Credit& credit) {
    stage_ = Stage::legs;
    planned_cost_ = planner_.plan(*mesh_, {from_, to_, outlook_, measured_}, ground_);
    credit.spend(planner_.take_work());
    leg_ = 0;
    if (planned_cost_ == infinity) {
        on_failure();
    } else if (best_cost_ <= allowance_.surprise * planned_cost_) {
        stage_ = Stage::done;
    } else {
        start_leg();
    }
}

// Each leg is nearly straight, so the search visits little more than the polygons under it.
void UsualSearch::start_leg() {
    const std::span<const Waypoint> bends = planner_.bends();
    LatticePoint from = from_.point;
    float cost_so_far = 0;
    if (leg_ > 0) {
        const Waypoint& last = bends[leg_ - 1];
        from = last.place.point;
        cost_so_far = last.cost;
        if (last.hop) {
            const LinkEnd& link = *std::ranges::find(mesh_->link_ends_in(last.place.polygon), *last.hop, &LinkEnd::key);
            ground_.take(link);
            from = link.there.point;
            cost_so_far += link.cost;
        }
    }
    const Waypoint& end = bends[leg_];
    const FunnelSearch::Tuning tuning = has_guessed() && end.min_cost < end.usual_cost
                                            ? bold_tuning_for(from, end, end.cost - cost_so_far, allowance_)
                                            : tuning_for(from, end.place.point, {.rate = end.min_cost}, allowance_.leg);
    leg_ == 0 ? ground_.start(*mesh_, from_, end.place, tuning) : ground_.go_on(end.place, tuning);
    work_left_ = has_guessed() ? max_guessed_leg_work : unlimited_work;
}

void UsualSearch::on_found(Trail& path) {
    const float cost = ground_.cost();
    if (stage_ == Stage::legs && leg_ + 1 < planner_.bends().size()) {
        overrun_ = cost - planner_.bends()[leg_].cost;
        if (leg_++ == 0) first_overrun_ = overrun_;
        start_leg();
        return;
    }
    if (cost < best_cost_) {
        best_cost_ = cost;
        path.resize(1);
        ground_.append_path(path);
    }
    if (has_guessed() && best_cost_ > allowance_.surprise * planned_cost_) {
        doubt_guesses(cost);
    } else {
        stage_ = Stage::done;
    }
}

// Measures only one end, if that explains most of the surprise.
void UsualSearch::doubt_guesses(float cost) {
    const float surprise = cost - planned_cost_;
    const bool may_blame_one = leg_ > 0 && !measured_.start && !measured_.goal;
    const RoutePlanner::Ends blamed{first_overrun_ > 0.7f * surprise, overrun_ < 0.3f * surprise};
    measured_ = may_blame_one && (blamed.start || blamed.goal) ? blamed : RoutePlanner::Ends{true, true};
    stage_ = Stage::planning;
}

// Falls back on the next way that is surer and slower.
void UsualSearch::on_failure() {
    if (stage_ == Stage::near || has_guessed()) {
        measured_ = {true, true};
        stage_ = Stage::planning;
    } else if (stage_ == Stage::legs) {
        search_ground(Stage::whole, unlimited_work);
    } else {
        stage_ = Stage::done;
    }
}

} // namespace troupe::nav

// A whole query: snap, see what can be reached, search, tidy the result.
#include "search/any_angle_search.h"
#include "search/outlook.h"
#include "search/reach.h"
#include "search/tidy.h"
#include "search/usual_search.h"
#include "version.h"

#include <troupe/nav/path.h>

namespace troupe {

float Path::length() const {
    double metres = 0;
    for (std::size_t i = 1; i < points.size(); ++i) metres += distance(points[i - 1], points[i]);
    return static_cast<float>(metres);
}

struct PathFinder::State {
    enum class Stage : std::uint8_t { usual, second_opinion, exact, done };

    State(NavMesh first, std::pmr::memory_resource* resource)
        : navmesh(std::move(first)),
          memory(resource),
          reach(memory),
          usual(memory),
          trail(memory),
          rival(memory),
          locations(memory),
          links(memory),
          points(memory) {
        constexpr std::size_t usual_turns = 256;
        const auto reserve = [](auto&... lists) { (lists.reserve(usual_turns), ...); };
        reserve(trail, rival, locations, links, points);
    }

    const nav::Mesh& mesh() const { return *navmesh.mesh_; }

    Path refuse(PathStatus status) {
        stage = Stage::done;
        return result = {.status = status};
    }

    // `goal` is the ground at the target, if that is loaded.
    Path start(const Location& from, const std::optional<Location>& goal, Vec3 target, const PathOptions& options) {
        const nav::Islands& islands = mesh().islands;
        const std::uint32_t goal_island = goal ? navmesh.island(*goal) : no_island;
        if (const std::uint32_t own = navmesh.island(from);
            own == goal_island || reach.spread(islands, own, goal_island)) {
            return start(from, goal.value_or(from), PathStatus::complete, options);
        }
        const auto leads_there = [&](const nav::Islands::Exit& exit) { return exit.second == goal_island; };
        const bool may_be_unloaded =
            !goal || (goal_island != no_island && reach.meets_unloaded(islands) &&
                      (islands.meets_unloaded[goal_island] || std::ranges::any_of(islands.exits, leads_there)));
        const Location nearest = nearest_on(mesh(), goal ? goal->point : mesh().lattice.to_lattice(target),
                                            goal ? navmesh.height(*goal) : target.y - mesh().lattice.origin.y,
                                            [&](std::uint32_t island) { return reach.has(island); });
        return start(from, nearest, may_be_unloaded ? PathStatus::not_loaded : PathStatus::partial, options);
    }

    Path start(const Location& from, const Location& to, PathStatus status, const PathOptions& options) {
        end = to;
        verdict = status;
        credit = {};
        trail.assign({{from}});
        outlook = first_outlook(mesh(), from.point, to.point);
        const bool is_even = options.shortest || mesh().costs.is_even;
        if (is_straight(mesh(), from, to, is_even ? infinity : outlook.rate)) {
            trail.push_back({to});
            options.shortest ? finish() : reconsider();
        } else if (options.shortest) {
            if (!exact) exact.emplace(memory);
            exact->start(mesh(), from, to);
            stage = Stage::exact;
        } else {
            allowance = options.rough ? nav::Allowance::rough() : nav::Allowance{};
            usual.start(mesh(), from, to, outlook, allowance);
            stage = Stage::usual;
        }
        return resume(options.budget);
    }

    Path resume(std::uint32_t budget) {
        credit.grant(budget);
        if (stage == Stage::exact) run_exact();
        if (stage == Stage::usual && usual.run(credit, trail)) {
            tidy(mesh(), trail);
            reconsider();
        }
        if (stage == Stage::second_opinion && usual.run(credit, rival)) {
            tidy(mesh(), rival);
            if (rival.back().place == end && cost_of(mesh(), rival) < cost_of(mesh(), trail)) trail.swap(rival);
            finish();
        }
        return stage == Stage::done ? result : Path{.status = PathStatus::out_of_budget, .work = credit.spent()};
    }

    void run_exact() {
        const std::uint32_t slice = credit.up_to(unlimited_work);
        std::uint32_t unspent = slice;
        const nav::SearchOutcome outcome = exact->run(unspent);
        credit.spend(slice - unspent);
        if (outcome == nav::SearchOutcome::found) exact->append_path(trail);
        if (outcome != nav::SearchOutcome::searching) finish();
    }

    void reconsider() {
        const bool has_bargains = outlook.rate > mesh().costs.least || !mesh().shortcuts.empty();
        const Location from = trail.front().place;
        const auto wider =
            has_bargains ? wider_outlook(mesh(), from.point, end.point, outlook, cost_of(mesh(), trail)) : std::nullopt;
        if (!wider) {
            finish();
            return;
        }
        rival.assign({{from}});
        usual.start(mesh(), from, end, *wider, allowance);
        stage = Stage::second_opinion;
    }

    void finish() {
        stage = Stage::done;
        locations.clear();
        links.clear();
        points.clear();
        for (const nav::Step& step : trail) {
            locations.push_back(step.place);
            links.push_back(step.link);
            points.push_back(mesh().position(step.place));
        }
        result = {locations.back() == end ? verdict : PathStatus::partial, points, locations, links, credit.spent()};
    }

    NavMesh navmesh;
    std::pmr::memory_resource* memory;
    nav::Reach reach;
    nav::UsualSearch usual;
    nav::Allowance allowance;
    std::optional<nav::AnyAngleSearch> exact;

    Stage stage = Stage::done;
    Location end;                              // The goal, or the nearest place that can be reached,
    PathStatus verdict = PathStatus::complete; // and what getting there means.
    nav::Outlook outlook;
    nav::Credit credit;
    nav::Trail trail;
    nav::Trail rival; // Found with a wider outlook.

    Path result;
    std::pmr::vector<Location> locations;
    std::pmr::vector<LinkId> links;
    std::pmr::vector<Vec3> points;
};

PathFinder::PathFinder(NavMesh mesh, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(std::move(mesh), memory)) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

void PathFinder::use(NavMesh mesh) {
    state_->navmesh = std::move(mesh);
    if (state_->stage != State::Stage::done) state_->refuse(PathStatus::off_mesh);
}

const NavMesh& PathFinder::mesh() const { return state_->navmesh; }

Path PathFinder::find(Vec3 from, Vec3 to, const PathOptions& options) {
    if (const auto start = mesh().locate(from)) return find(*start, to, options);
    return state_->refuse(is_finite(from) && !mesh().is_loaded(from) ? PathStatus::not_loaded : PathStatus::off_mesh);
}

Path PathFinder::find(const Location& from, Vec3 to, const PathOptions& options) {
    if (!state_->mesh().has_place(from)) return state_->refuse(PathStatus::off_mesh);
    if (is_finite(to) && !mesh().is_loaded(to)) return state_->start(from, std::nullopt, to, options);
    auto goal = mesh().locate(to);
    if (!goal && state_->mesh().closed != 0) goal = locate(state_->mesh().ground->surface(), to, snap_reach);
    return goal ? find(from, *goal, options) : state_->refuse(PathStatus::off_mesh);
}

Path PathFinder::find(const Location& from, const Location& to, const PathOptions& options) {
    if (!state_->mesh().has_place(from) || !state_->mesh().has_place(to)) return state_->refuse(PathStatus::off_mesh);
    return state_->start(from, to, Vec3{}, options);
}

Path PathFinder::resume(std::uint32_t budget) { return state_->resume(budget); }

float PathFinder::cost(const Path& path) const {
    double total = 0;
    for (std::size_t i = 1; i < path.locations.size(); ++i) {
        total += cost_of(state_->mesh(), path.locations[i - 1], {path.locations[i], path.links[i]});
    }
    return state_->mesh().metres(static_cast<float>(total));
}

} // namespace troupe

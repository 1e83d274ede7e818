#include "batch/trial.h"

#include "batch/places.h"
#include "io/console.h"
#include "run/interruption.h"
#include "run/tally.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <cmath>

namespace troupe::cli {
namespace {

constexpr std::size_t max_faults = 50;

/// As it comes back from a file.
std::string plain_name(std::string_view name) { return std::string{trim(printable(name))}; }

std::set<std::string> standing_teams(const World& world) {
    std::set<std::string> teams;
    for (const AgentId id : world.agents()) {
        const auto agent = world.agent(id);
        if (agent && !agent->faction.empty() && world.combat().body(id)) teams.emplace(agent->faction);
    }
    return teams;
}

std::map<std::string, std::uint64_t> kills_by_team(const World& world) {
    std::map<std::string, std::uint64_t> kills;
    // A fighter may have no score before it first fights.
    for (const std::string& team : standing_teams(world)) kills[team] = 0;
    for (std::size_t i = 0; i < world.combat().score_count(); ++i) {
        const combat::Score score = world.combat().score(i);
        if (!score.team.empty()) kills[score.team] += score.kills;
    }
    return kills;
}

/// Of two teams or more: the only one left standing, or else the one with the most kills.
std::string winner_of_fight(const World& world) {
    const auto kills = kills_by_team(world);
    if (kills.size() < 2) return {};
    const std::set<std::string> standing = standing_teams(world);
    if (standing.size() == 1) return *standing.begin();
    const auto count = [](const auto& team) { return team.second; };
    const auto best = std::ranges::max_element(kills, {}, count);
    return std::ranges::count(kills, best->second, count) == 1 ? best->first : "";
}

/// Gathers what a row tells of the steps on the way.
class Observer {
public:
    void watch(const World& world) {
        call_roll(world, roll_);
        tally_.add_positions(world, roll_, alone_);
    }

    void add(const Events& events) {
        arrivals_ += events.arrivals.size();
        sightings_ += events.sightings.size();
        troubles_ += events.troubles.size();
        faults_ += events.faults.size();
        // The tally would print every fault again in every run.
        tally_.add_events({.stuck = events.stuck});
        for (const combat::Hit& death : events.combat.deaths) deaths_.push_back(flat(death.position));
        for (const AgentEvent& stuck : events.stuck) stuck_places_.push_back(flat(stuck.position));
        for (const Announcement& news : events.announcements) {
            if (news.label == "winner") announced_ = news.value;
        }
        for (const FaultEvent& fault : events.faults) {
            if (first_faults_.size() < max_faults)
                first_faults_.push_back(
                    {Severity::warning, std::string{fault.file}, fault.line, std::string{fault.cause}});
        }
    }

    Trial finish(const Setup& setup, const World& world) const {
        Row row{.winner = plain_name(winner(setup, world)),
                .measures = own_measures(*setup.game, world),
                .hash = hash_cell(world.hash()),
                .death_places = places_text(deaths_),
                .stuck_places = places_text(stuck_places_)};
        std::size_t kills = 0;
        for (std::size_t i = 0; i < world.combat().score_count(); ++i) kills += world.combat().score(i).kills;
        const auto note = [&](const char* name, auto value) { row.measures[name] = static_cast<double>(value); };
        note("seconds", world.time());
        note("ended", setup.game->is_over(world));
        note("kills", kills);
        note("deaths", deaths_.size());
        note("alive", world.agents().size());
        note("arrivals", arrivals_);
        note("sightings", sightings_);
        note("stuck", tally_.stuck());
        note("off_mesh", tally_.off_mesh());
        note("faults", faults_);
        note("troubles", troubles_);
        return {std::move(row), first_faults_};
    }

private:
    std::string winner(const Setup& setup, const World& world) const {
        const auto name = [](const brain::Value& value) { return value.is_set() ? value.text() : ""; };
        if (setup.scenario.game().empty()) return announced_ ? name(*announced_) : winner_of_fight(world);
        for (const play::Figure& figure : setup.game->figures(world)) {
            if (figure.name == "winner") return name(figure.value);
        }
        return {};
    }

    ThreadPool alone_{1};
    RollCall roll_;
    Tally tally_;
    std::vector<Vec2> deaths_;
    std::vector<Vec2> stuck_places_;
    std::optional<brain::Value> announced_;
    std::vector<Diagnostic> first_faults_;
    std::size_t arrivals_ = 0;
    std::size_t sightings_ = 0;
    std::size_t faults_ = 0;
    std::size_t troubles_ = 0;
};

} // namespace

Result<World> Setup::begin(std::uint64_t seed) const {
    auto world = scenario.create_world(seed);
    if (!world) return world;
    if (const auto begun = game->begin(*world); !begun) return begun.error().at(scenario.files().front());
    return world;
}

std::map<std::string, double> own_measures(const play::Game& game, const World& world) {
    std::map<std::string, double> measures;
    for (const play::Figure& figure : game.figures(world)) {
        const std::string name = fmt::format("{}{}", figure_prefix, figure.name);
        if (const auto* whole = figure.value.get_if<std::int64_t>()) measures[name] = static_cast<double>(*whole);
        if (const auto* number = figure.value.get_if<float>()) measures[name] = *number;
    }
    for (const auto& [team, kills] : kills_by_team(world))
        measures[fmt::format("{}{}", team_prefix, plain_name(team))] = static_cast<double>(kills);
    return measures;
}

Result<Trial> run_trial(const Setup& setup, std::uint64_t seed, double seconds) {
    auto world = setup.begin(seed);
    if (!world) return world.error();
    const auto ticks = static_cast<std::size_t>(std::ceil(seconds * world->tick_rate() - 1e-6));
    Observer observer;
    observer.watch(*world);
    for (std::size_t tick = 0; tick < ticks && !setup.game->is_over(*world); ++tick) {
        if (is_interrupted()) return Error{"interrupted; the same command goes on from here"};
        setup.game->step(*world);
        observer.watch(*world);
        observer.add(world->events());
    }
    return observer.finish(setup, *world);
}

} // namespace troupe::cli

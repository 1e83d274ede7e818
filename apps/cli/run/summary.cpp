#include "run/summary.h"

#include "io/console.h"
#include "io/json.h"

#include <fmt/core.h>

namespace troupe::cli {
namespace {

constexpr std::size_t max_rows = 20;

JsonObject to_json(const Description& group) {
    JsonObject object;
    for (const Description& child : group.children) {
        if (child.children.empty()) {
            object.text(child.name, child.value);
        } else {
            JsonObject inner = to_json(child);
            object.object(child.name, child.value.empty() ? inner : inner.text("", child.value));
        }
    }
    return object;
}

std::string hash_text(const World& world) { return fmt::format("{:016x}", world.hash()); }

bool is_troubled(const AgentTally& agent) { return agent.stuck || agent.off_mesh; }

/// The most kills first. Those who left before they could fight are not among them.
std::vector<combat::Score> ranked_scores(const World& world) {
    std::vector<combat::Score> scores(world.combat().score_count());
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = world.combat().score(i);
    std::erase_if(scores,
                  [&](const combat::Score& one) { return one.pellets + one.deaths == 0 && !world.find(one.name); });
    std::ranges::sort(scores, [](const combat::Score& a, const combat::Score& b) {
        return std::tie(b.kills, a.deaths, a.name) < std::tie(a.kills, b.deaths, b.name);
    });
    return scores;
}

std::string scoreboard(std::span<const combat::Score> scores) {
    const auto shown = scores.first(std::min(scores.size(), max_rows));
    std::size_t width = 8;
    for (const combat::Score& one : shown)
        width = std::max(width, std::min<std::size_t>(std::max(one.name.size(), one.team.size()), 40));
    std::string text = fmt::format("\n  {:{}}  {:{}}  kills  deaths  best streak  accuracy  damage\n", "fighter", width,
                                   "team", width);
    for (const combat::Score& one : shown) {
        text += fmt::format("  {:{}}  {:{}}  {:5}  {:6}  {:11}  {:7.0f}%  {:6.1f}\n", printable(one.name), width,
                            printable(one.team), width, one.kills, one.deaths, one.best_streak,
                            100.0 * one.hits / std::max(one.pellets, 1U), one.damage);
    }
    if (shown.size() < scores.size()) text += fmt::format("  and {}\n", counted(scores.size() - shown.size(), "other"));
    return text;
}

JsonObject to_json(const combat::Score& score) {
    JsonObject json;
    json.text("name", score.name)
        .text("team", score.team)
        .integer("kills", score.kills)
        .integer("deaths", score.deaths);
    return json.integer("best_streak", score.best_streak)
        .integer("pellets", score.pellets)
        .integer("hits", score.hits)
        .number("damage", score.damage, 3);
}

std::string agent_table(const World& world, const Tally& tally) {
    RollCall roll;
    call_roll(world, roll);
    if (roll.empty()) return {};
    if (roll.size() > max_rows)
        std::ranges::sort(roll, {},
                          [&](const Attendee& one) { return std::pair{!is_troubled(tally.of(one.id)), one.id}; });
    const auto shown = std::span{roll}.first(std::min(roll.size(), max_rows));
    std::size_t width = 5;
    for (const Attendee& one : shown) width = std::max(width, std::min<std::size_t>(one.view.name.size(), 40));

    std::string text = fmt::format("\n  {:{}}      walked  arrivals  sightings  state\n", "agent", width);
    for (const auto& [id, view] : shown) {
        const AgentTally& agent = tally.of(id);
        text += fmt::format("  {:{}}  {:8.1f} m  {:8}  {:9}  {}{}{}\n", printable(view.name), width, agent.walked,
                            agent.arrivals, agent.sightings,
                            printable(view.state.empty() ? name_of(view.move_status) : view.state),
                            agent.stuck ? ", was stuck" : "", agent.off_mesh ? ", left the mesh" : "");
    }
    if (shown.size() < roll.size()) text += fmt::format("  and {}\n", counted(roll.size() - shown.size(), "other"));
    return text;
}

} // namespace

std::size_t cast_size(const World& world) {
    const auto is_gone = [&](const combat::Score& one) { return !world.find(one.name); };
    return world.agents().size() + static_cast<std::size_t>(std::ranges::count_if(ranked_scores(world), is_gone));
}

std::string Summary::as_json() const {
    JsonObject game;
    for (const play::Figure& figure : figures) game.value(figure.name, figure.value);
    std::vector<JsonObject> scores;
    for (const combat::Score& score : ranked_scores(*world)) scores.push_back(to_json(score));
    JsonObject json;
    json.integer("ticks", world->tick())
        .number("seconds", world->time())
        .integer("agents", world->agents().size())
        .text("hash", hash_text(*world))
        .object("tick_ms",
                JsonObject{}.number("mean", times->mean()).number("p99", times->p99()).number("max", times->max()))
        .integer("stuck", tally->stuck())
        .integer("off_mesh", tally->off_mesh())
        .integer("faults", tally->faults())
        .integer("troubles", tally->troubles())
        .object("game", game);
    if (!scores.empty()) json.objects("scores", scores);
    if (described) json.object("describe", to_json(*described));
    return json.line();
}

std::string Summary::for_people() const {
    std::string text = fmt::format("Ran {} for {}, to {:g} s: {:.3f} ms a tick, {:.3f} ms at most.\n",
                                   counted(cast_size(*world), "agent"), counted(times->count(), "tick"), world->time(),
                                   times->mean(), times->max());
    const std::vector<combat::Score> scores = ranked_scores(*world);
    if (!scores.empty()) text += scoreboard(scores);
    if (scores.empty() || tally->stuck() + tally->off_mesh() > 0) text += agent_table(*world, *tally);
    for (const play::Figure& figure : figures)
        text += fmt::format("{}{}: {}{}", &figure == figures.data() ? "\n  " : "", figure.name,
                            figure.value.is_set() ? printable(figure.value.text()) : "none",
                            &figure == &figures.back() ? "\n" : ", ");
    text += fmt::format("\n{} stuck, {} off the mesh. State hash {}.\n", tally->stuck(), tally->off_mesh(),
                        hash_text(*world));
    if (tally->faults() > 0) text += fmt::format("The behaviours had {}.\n", counted(tally->faults(), "fault"));
    if (tally->troubles() > 0)
        text += fmt::format("The watchdog found {}; --events lists them.\n", counted(tally->troubles(), "trouble"));
    if (described) text += "\n" + Description{.children = {*described}}.text() + "\n";
    return text;
}

} // namespace troupe::cli

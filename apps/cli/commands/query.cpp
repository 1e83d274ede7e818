// troupe query: runs a spatial query as an agent would, and explains every point's score.
#include "commands/commands.h"
#include "commands/match.h"
#include "io/json.h"
#include "io/outputs.h"
#include "picture/query_picture.h"

#include <troupe/core/jobs.h>
#include <troupe/core/text.h>
#include <troupe/query/explain.h>

#include <fmt/core.h>

#include <cmath>

namespace troupe::cli {
namespace {

struct Explanation {
    const query::Query& query;
    const query::Run& run;

    std::span<const query::TestDef> tests() const { return query.def().options[run.option()].tests; }
    std::string title_of(std::size_t test) const { return query::title_of(tests()[test]); }

    JsonObject as_json(std::size_t point) const {
        const query::Candidate& candidate = run.candidates()[point];
        std::vector<JsonObject> measures;
        for (std::size_t test = 0; test < tests().size(); ++test) {
            JsonObject& measure = measures.emplace_back().text("type", tests()[test].type).text("to", tests()[test].to);
            const bool has_value = candidate.has_had(test) && run.raw(point, test) != query::no_value;
            has_value ? measure.number("value", run.raw(point, test)) : measure.null("value");
            measure.number("score", run.part(query, point, test)).boolean("drops", candidate.failed == test);
        }
        JsonObject json;
        json.point("position", candidate.point.position).boolean("picked", is_picked(run, point));
        candidate.is_dropped() ? json.null("score") : json.number("score", candidate.score);
        return json.objects("tests", measures);
    }

    std::string cell(std::size_t point, std::size_t test) const {
        const query::Candidate& candidate = run.candidates()[point];
        if (!candidate.has_had(test)) return "";
        const std::string value =
            run.raw(point, test) == query::no_value ? "none" : fmt::format("{:.2f}", run.raw(point, test));
        if (candidate.failed == test) return value + " drops";
        return tests()[test].weight == 0 || candidate.is_dropped()
                   ? value
                   : fmt::format("{} ({:+.2f})", value, run.part(query, point, test));
    }

    std::string table(std::size_t rows) const {
        const auto width = [&](std::size_t test) { return std::max<std::size_t>(title_of(test).size(), 13) + 2; };
        std::string text = fmt::format("\n  {:23}{:>7}", "point", "score");
        for (std::size_t test = 0; test < tests().size(); ++test)
            text += fmt::format("{:>{}}", printable(title_of(test)), width(test));
        const std::vector<std::size_t> order = ranking(run);
        for (const std::size_t point : std::span{order}.first(std::min(order.size(), rows))) {
            const query::Candidate& candidate = run.candidates()[point];
            const Vec3 at = candidate.point.position;
            text += fmt::format("\n{} {:23}{:>7}", is_picked(run, point) ? '*' : ' ',
                                fmt::format("{:.1f}, {:.1f}, {:.1f}", at.x, at.y, at.z),
                                candidate.is_dropped() ? "" : fmt::format("{:.2f}", candidate.score));
            for (std::size_t test = 0; test < tests().size(); ++test)
                text += fmt::format("{:>{}}", cell(point, test), width(test));
        }
        if (order.size() > rows) text += fmt::format("\n  and {}", counted(order.size() - rows, "other"));
        text += "\n\n";
        for (std::size_t test = 0; test < tests().size(); ++test) {
            if (const auto dropped = std::ranges::count(run.candidates(), test, &query::Candidate::failed); dropped > 0)
                text += fmt::format("'{}' drops {}.\n", printable(title_of(test)), counted(dropped, "point"));
        }
        return text;
    }

    std::string for_people(std::size_t rows) const {
        const bool is_found = run.outcome() == query::Outcome::found;
        std::string text =
            fmt::format("'{}' picks {} of {}{}.\n", printable(query.def().name), is_found ? run.winners().size() : 0,
                        counted(run.candidates().size(), "point"),
                        query.def().options.size() > 1 ? fmt::format(", in option {}", run.option() + 1) : "");
        for (std::size_t context = 0; context < query.contexts().size(); ++context) {
            if (run.spots(context).empty())
                text +=
                    fmt::format("The context '{}' is empty at this moment.\n", printable(query.contexts()[context]));
        }
        if (run.candidates().size() == query::max_points)
            text += "That is the most that an option can have, so others may be left out.\n";
        if (run.candidates().empty() &&
            std::ranges::count(query.def().options[run.option()].generate, "cover", &query::GeneratorDef::type) > 0)
            text += "A level has cover points only if it is baked with cover = true.\n";
        return run.candidates().empty() ? text : text + table(rows);
    }
};

Result<AgentId> find_asker(const World& world, const std::string& name) {
    if (name.empty() && !world.agents().empty()) return world.agents().front();
    if (const AgentId agent = world.find(name)) return agent;
    std::vector<std::string_view> names;
    for (const AgentId agent : world.agents()) names.push_back(world.name(agent));
    return Error{fmt::format("at {:g} s there is no agent '{}'{}", world.time(), name, did_you_mean(name, names))};
}

} // namespace

Result<void> run(const QueryOptions& options) {
    ThreadPool pool{options.threads};
    auto match = Match::open(options, pool);
    if (!match) return match.error();
    if (auto free = check_outputs(std::array{options.picture}, match->scenario.files()); !free) return free;
    const auto query = match->scenario.query(options.query);
    if (!query) return query.error();
    World& world = match->world;
    for (std::size_t left = match->ticks_in(options.seconds); left > 0; --left) match->game->step(world);
    const auto agent = find_asker(world, options.agent);
    if (!agent) return agent.error();
    const auto ran = world.run_query(*agent, *query, options.seed.value_or(match->scenario.seed()), true);
    if (!ran) return ran.error();

    const Explanation explanation{*query, *ran};
    Outputs outputs;
    if (!options.picture.empty()) {
        const Caption caption{options.picture, fmt::format("The query '{}' for {}", options.query, world.name(*agent)),
                              fmt::format("{}, at {:g} s", options.scenario, world.time())};
        if (auto added = outputs.add(options.picture, draw_query(caption, world.navmesh(), *query, *ran)); !added)
            return added;
    }
    if (!options.json)
        return outputs.commit(explanation.for_people(options.rows) +
                              (options.picture.empty() ? "" : "Wrote " + options.picture + "\n"));
    std::vector<JsonObject> points;
    for (const std::size_t point : ranking(*ran)) points.push_back(explanation.as_json(point));
    return outputs.commit(JsonObject{}
                              .boolean("found", ran->outcome() == query::Outcome::found)
                              .integer("option", ran->option())
                              .objects("points", points)
                              .line());
}

} // namespace troupe::cli

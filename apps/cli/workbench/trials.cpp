#include "workbench/trials.h"

#include <troupe/nav/path.h>
#include <troupe/query/explain.h>

namespace troupe::cli {
namespace {

JsonObject point_of(const query::Query& query, const query::Run& run, std::size_t point) {
    const query::Candidate& candidate = run.candidates()[point];
    std::vector<double> values;
    std::vector<double> parts;
    for (std::size_t test = 0; test < query.def().options[run.option()].tests.size(); ++test) {
        values.push_back(candidate.has_had(test) ? run.raw(point, test) : query::no_value);
        parts.push_back(run.part(query, point, test));
    }
    JsonObject json;
    json.point("position", candidate.point.position).number("score", candidate.score);
    json.boolean("is_picked", is_picked(run, point))
        .number("dropped_by", candidate.is_dropped() ? candidate.failed : -1);
    return json.numbers("values", values).numbers("parts", parts);
}

} // namespace

Result<JsonObject> try_query(World& world, AgentId agent, const query::Query& query) {
    const Result<query::Run> run = world.run_query(agent, query, 1, true);
    if (!run) return run.error();
    std::vector<JsonObject> tests;
    for (const query::TestDef& test : query.def().options[run->option()].tests)
        tests.emplace_back().text("title", query::title_of(test)).number("weight", test.weight);
    std::vector<JsonObject> points;
    for (const std::size_t point : ranking(*run)) points.push_back(point_of(query, *run, point));
    const auto dropped = std::ranges::count_if(run->candidates(), &query::Candidate::is_dropped);
    JsonObject json;
    json.text("name", query.def().name)
        .integer("number", 0)
        .integer("tick", world.tick())
        .integer("option", run->option());
    json.integer("point_count", points.size()).integer("dropped_count", static_cast<std::uint64_t>(dropped));
    return json.objects("tests", tests).objects("points", points);
}

JsonObject try_path(const World& world, Vec3 from, Vec3 to) {
    PathFinder finder{world.navmesh()};
    const Path path = finder.find(from, to);
    return JsonObject{}
        .text("status", name_of(path.status))
        .number("length", path.length(), 2)
        .points("points", path.points);
}

Result<JsonObject> try_spot(const Match& match, Vec3 point) {
    constexpr float same_spot = 0.05f;
    const Result<bake::Explanation> why = match.scenario.explain(point);
    if (!why) return why.error();
    JsonObject json;
    json.point("ground", why->ground);
    const std::optional<Location> now = match.world.navmesh().locate(why->ground);
    if (why->reason == bake::Reason::walkable &&
        !(now && length(flat(match.world.navmesh().position(*now) - why->ground)) <= same_spot))
        return json.text("reason", "obstacle")
            .text("text", "the bake keeps this ground, but an obstacle or a closed area now takes it");
    return json.text("reason", name_of(why->reason)).text("text", why->text);
}

} // namespace troupe::cli

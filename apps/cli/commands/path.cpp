// troupe path: one path, or a table of them.
#include "commands/commands.h"
#include "commands/flight.h"
#include "commands/loading.h"
#include "commands/streaming.h"
#include "io/json.h"
#include "io/outputs.h"
#include "picture/flight_pictures.h"
#include "picture/map_pictures.h"

#include <troupe/core/text.h>
#include <troupe/exchange/readers.h>

#include <fmt/core.h>

#include <array>
#include <atomic>

namespace troupe::cli {
namespace {

constexpr std::size_t queries_per_job = 16;

void add_details(const PathFinder& finder, const Path& path, Answer& answer) {
    answer.cost = path.points.empty() ? 0 : finder.cost(path);
    answer.work = path.work;
    for (std::size_t i = 0; i < path.links.size(); ++i) {
        if (path.links[i] != LinkId::none) answer.links.push_back({i, path.links[i]});
    }
}

/// `how` is what else the Finder's find() takes.
template <class Finder>
std::vector<Answer> answer_all(const auto& map, std::span<const Query> queries, Scheduler& scheduler,
                               const auto&... how) {
    std::vector<std::optional<Finder>> finders(scheduler.worker_count());
    std::vector<Answer> answers(queries.size());
    ProgressBar bar{"Searching"};
    std::atomic<std::size_t> done = 0;
    parallel_for(&scheduler, queries.size(), queries_per_job, [&](Chunk chunk) {
        auto& own = finders[chunk.worker];
        Finder& finder = own ? *own : own.emplace(map);
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const auto path = finder.find(queries[i].from, queries[i].to, how...);
            answers[i] = {queries[i], path.status, {path.points.begin(), path.points.end()}, path.length()};
            if constexpr (std::same_as<Finder, PathFinder>) add_details(finder, path, answers[i]);
        }
        bar.show(done += chunk.end - chunk.begin, queries.size());
    });
    return answers;
}

std::string why_off(const NavMesh& mesh, Vec3 point) {
    const NavMesh open = mesh.with_all_open();
    const auto closed = open.locate(point);
    if (!closed) return fmt::format("more than {} m from the navmesh", snap_reach);
    return fmt::format("in the area '{}', which is closed; see --profile",
                       mesh.areas()[static_cast<std::size_t>(open.area(*closed))].name);
}
std::string why_off(const Grid& /*grid*/, Vec3 /*point*/) {
    return fmt::format("more than {} m from an open cell", snap_reach);
}
std::string why_off(const FlightVolume& volume, Vec3 /*point*/) {
    return fmt::format("more than {} m from free air", to_text(volume.reach()));
}

Result<Bytes> draw_paths(const Caption& caption, const Grid& grid, std::span<const Answer> answers) {
    auto def = exchange::ground_of(grid);
    const auto ground = def ? NavMesh::build(std::move(*def)) : def.error();
    if (!ground) return ground.error().at(caption.file);
    return cli::draw_paths(caption, *ground, answers);
}

const LinkDef* link_of(const NavMesh& mesh, LinkId id) { return &mesh.link(id); }
const LinkDef* link_of(const auto& /*map*/, LinkId /*id*/) { return nullptr; }

/// Beside the length, a cost is worth telling only where it is more than the length seen from above.
bool has_costs(const NavMesh& mesh) {
    return mesh.areas().size() > 1 || mesh.link_count() > 0 || mesh.cost(AreaId::ground) != 1;
}
bool has_costs(const auto& /*map*/) { return false; }

std::string outcome(const auto& mesh, const Answer& answer) {
    if (answer.status == PathStatus::off_mesh) {
        const bool starts = mesh.locate(answer.query.from).has_value();
        const Vec3 point = starts ? answer.query.to : answer.query.from;
        return fmt::format("off_mesh: the {} {} is {}", starts ? "goal" : "start", to_text(point),
                           why_off(mesh, point));
    }
    if (answer.status == PathStatus::out_of_budget) return "out_of_budget: the search needs more work; raise --budget";
    if (answer.points.empty())
        return fmt::format("not_loaded: the start {} is on a tile that is not loaded; see --tiles",
                           to_text(answer.query.from));
    std::string text = fmt::format("{}: {:.2f} m through {}", name_of(answer.status), answer.length,
                                   counted(answer.points.size(), "point"));
    if (!answer.links.empty()) text += " and " + counted(answer.links.size(), "link");
    if (answer.cost && has_costs(mesh)) text += fmt::format(", at a cost of {:.2f}", *answer.cost);
    if (answer.falls_short()) {
        text += fmt::format(", ending {:.2f} m from the goal", distance(answer.points.back(), answer.query.to));
    }
    return text;
}

std::string tally(std::span<const Answer> answers) {
    const auto count = [&](PathStatus status) { return std::ranges::count(answers, status, &Answer::status); };
    std::string text =
        fmt::format("{}: {} complete, {} partial, {} off the mesh", counted(answers.size(), "query", "queries"),
                    count(PathStatus::complete), count(PathStatus::partial), count(PathStatus::off_mesh));
    if (const auto paused = count(PathStatus::out_of_budget); paused > 0)
        text += fmt::format(", {} out of budget", paused);
    if (const auto waiting = count(PathStatus::not_loaded); waiting > 0)
        text += fmt::format(", {} not loaded", waiting);
    return text;
}

std::string as_json(const auto& mesh, std::span<const Answer> answers) {
    std::string lines;
    for (const Answer& answer : answers) {
        JsonObject json;
        json.text("status", name_of(answer.status)).number("length", answer.length, 4).points("points", answer.points);
        std::vector<JsonObject> links;
        for (const auto& [point, id] : answer.links) {
            if (const LinkDef* link = link_of(mesh, id))
                links.emplace_back().text("name", link->name).text("area", link->area).integer("point", point);
        }
        if (answer.cost) json.number("cost", *answer.cost, 4).integer("work", answer.work).objects("links", links);
        lines += json.line();
    }
    return lines;
}

std::string point_table(const auto& mesh, const Answer& answer) {
    std::string text;
    for (std::size_t i = 0; i < answer.points.size(); ++i) {
        const Vec3 point = answer.points[i];
        const auto taken = std::ranges::find(answer.links, i, &LinkTaken::point);
        const LinkDef* link = taken != answer.links.end() ? link_of(mesh, taken->link) : nullptr;
        text += fmt::format("{:10.2f} {:9.2f} {:9.2f}{}\n", point.x, point.y, point.z,
                            link != nullptr ? fmt::format("  by '{}'", printable(link->name)) : "");
    }
    return text;
}

std::string for_people(const PathOptions& options, const auto& mesh, std::span<const Answer> answers) {
    std::string text;
    if (options.queries.empty()) {
        text = outcome(mesh, answers.front()) + '\n' + point_table(mesh, answers.front());
    } else {
        for (std::size_t i = 0; i < answers.size(); ++i)
            text += fmt::format("{:5}  {}\n", i + 1, outcome(mesh, answers[i]));
        text += tally(answers) + '\n';
    }
    if (!options.picture.empty()) text += fmt::format("Wrote {}\n", options.picture);
    return text;
}

Result<void> report(const PathOptions& options, const auto& mesh, std::span<const Answer> answers) {
    const bool single = options.queries.empty();
    Outputs outputs;
    if (!options.picture.empty()) {
        const Caption caption{options.picture,
                              fmt::format("{} on {}", single ? "A path" : "Paths", file_name(options.map_file)),
                              single ? outcome(mesh, answers.front()) : tally(answers)};
        if (auto added = outputs.add(options.picture, draw_paths(caption, mesh, answers)); !added) return added;
    }
    return outputs.commit(options.json ? as_json(mesh, answers) : for_people(options, mesh, answers));
}

/// New costs for one of the mesh's profiles leave its size as it is.
ProfileDef with_its_size(ProfileDef profile, const NavMesh& mesh) {
    const auto known = std::ranges::find(mesh.profiles(), profile.name, &ProfileDef::name);
    if (known == mesh.profiles().end()) return profile;
    if (!profile.radius) profile.radius = known->radius;
    if (!profile.height) profile.height = known->height;
    return profile;
}

/// With its tiles streamed in, as the profile sees it.
Result<NavMesh> open_navmesh(const PathOptions& options, Scheduler& scheduler) {
    auto mesh = with_progress(
        scheduler, [&](const auto& hooks) { return scenario::open_map(options.map_file, options.map, hooks); });
    if (!mesh) return mesh;
    auto edit = read_tiles(*mesh, options.tiles);
    if (!edit) return edit.error();
    if (options.profile != ProfileDef{options.profile.name}) edit->profiles = {with_its_size(options.profile, *mesh)};
    if (!edit->tiles.empty() || !edit->profiles.empty()) mesh = mesh->edited(*edit, &scheduler);
    const auto profile = mesh ? mesh->find_profile(options.profile.name) : mesh.error();
    if (!profile) return profile.error().at(options.map_file);
    return mesh->with_profile(*profile);
}

bool needs_navmesh(const PathOptions& options) {
    return !options.profile.name.empty() || !options.tiles.empty() || options.search.budget != unlimited_work;
}

} // namespace

Result<void> run(const PathOptions& options) {
    if (auto free = check_outputs(std::array{options.picture}, std::array{options.map_file, options.queries}); !free)
        return free;
    const bool single = options.queries.empty();
    const auto queries = single ? std::vector<Query>{{options.from, options.to}} : read_queries(options.queries);
    if (!queries) return queries.error();
    ThreadPool pool{options.threads};
    const bool flies = options.flight.wanted || is_flight_file(options.map_file);
    if (needs_navmesh(options) && (flies || scenario::is_grid_file(options.map_file)))
        return Error{options.map_file, 0, "--profile, --budget and --tiles are for navmeshes, and this is none"};
    if (flies) {
        const auto volume = with_progress(
            pool, [&](const auto& hooks) { return open_flight(options.map_file, options.map, options.flight, hooks); });
        if (!volume) return volume.error();
        return report(options, *volume, answer_all<FlightPathFinder>(*volume, *queries, pool));
    }
    if (scenario::is_grid_file(options.map_file)) {
        const auto grid = with_progress(
            pool, [&](const auto& hooks) { return scenario::open_grid(options.map_file, options.map, hooks); });
        if (!grid) return grid.error();
        return report(options, *grid, answer_all<GridPathFinder>(*grid, *queries, pool));
    }
    const auto mesh = open_navmesh(options, pool);
    if (!mesh) return mesh.error();
    return report(options, *mesh, answer_all<PathFinder>(*mesh, *queries, pool, options.search));
}

} // namespace troupe::cli

// troupe path: one path, or a table of them.
#include "commands/commands.h"
#include "commands/flight.h"
#include "commands/loading.h"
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
        }
        bar.show(done += chunk.end - chunk.begin, queries.size());
    });
    return answers;
}

std::string how_far(const NavMesh& /*mesh*/) { return fmt::format("{} m from the navmesh", snap_reach); }
std::string how_far(const Grid& /*grid*/) { return fmt::format("{} m from an open cell", snap_reach); }
std::string how_far(const FlightVolume& volume) { return fmt::format("{} m from free air", to_text(volume.reach())); }

Result<Bytes> draw_paths(const Caption& caption, const Grid& grid, std::span<const Answer> answers) {
    auto def = exchange::ground_of(grid);
    const auto ground = def ? NavMesh::build(std::move(*def)) : def.error();
    if (!ground) return ground.error().at(caption.file);
    return cli::draw_paths(caption, *ground, answers);
}

std::string outcome(const auto& mesh, const Answer& answer) {
    if (answer.status == PathStatus::off_mesh) {
        const bool starts = mesh.locate(answer.query.from).has_value();
        return fmt::format("off_mesh: the {} {} is more than {}", starts ? "goal" : "start",
                           to_text(starts ? answer.query.to : answer.query.from), how_far(mesh));
    }
    std::string text = fmt::format("{}: {:.2f} m through {}", name_of(answer.status), answer.length,
                                   counted(answer.points.size(), "point"));
    if (answer.status == PathStatus::partial) {
        text += fmt::format(", ending {:.2f} m from the goal", distance(answer.points.back(), answer.query.to));
    }
    return text;
}

std::string tally(std::span<const Answer> answers) {
    const auto count = [&](PathStatus status) { return std::ranges::count(answers, status, &Answer::status); };
    return fmt::format("{}: {} complete, {} partial, {} off the mesh", counted(answers.size(), "query", "queries"),
                       count(PathStatus::complete), count(PathStatus::partial), count(PathStatus::off_mesh));
}

std::string as_json(std::span<const Answer> answers) {
    std::string lines;
    for (const Answer& answer : answers) {
        lines += JsonObject{}
                     .text("status", name_of(answer.status))
                     .number("length", answer.length, 4)
                     .points("points", answer.points)
                     .line();
    }
    return lines;
}

std::string for_people(const PathOptions& options, const auto& mesh, std::span<const Answer> answers) {
    std::string text;
    if (options.queries.empty()) {
        text = outcome(mesh, answers.front()) + '\n';
        for (const Vec3 point : answers.front().points)
            text += fmt::format("{:10.2f} {:9.2f} {:9.2f}\n", point.x, point.y, point.z);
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
    return outputs.commit(options.json ? as_json(answers) : for_people(options, mesh, answers));
}

} // namespace

Result<void> run(const PathOptions& options) {
    if (auto free = check_outputs(std::array{options.picture}, std::array{options.map_file, options.queries}); !free)
        return free;
    const bool single = options.queries.empty();
    const auto queries = single ? std::vector<Query>{{options.from, options.to}} : read_queries(options.queries);
    if (!queries) return queries.error();
    ThreadPool pool{options.threads};
    if (options.flight.wanted || is_flight_file(options.map_file)) {
        const auto volume = with_progress(pool, [&](const auto& workshop) {
            return open_flight(options.map_file, options.map, options.flight, workshop);
        });
        if (!volume) return volume.error();
        return report(options, *volume, answer_all<FlightFinder>(*volume, *queries, pool));
    }
    if (scenario::is_grid_file(options.map_file)) {
        const auto grid = with_progress(
            pool, [&](const auto& workshop) { return scenario::open_grid(options.map_file, options.map, workshop); });
        if (!grid) return grid.error();
        return report(options, *grid, answer_all<GridPathFinder>(*grid, *queries, pool));
    }
    const auto mesh = with_progress(
        pool, [&](const auto& workshop) { return scenario::open_map(options.map_file, options.map, workshop); });
    if (!mesh) return mesh.error();
    const troupe::PathOptions how{.shortest = options.shortest};
    return report(options, *mesh, answer_all<PathFinder>(*mesh, *queries, pool, how));
}

} // namespace troupe::cli

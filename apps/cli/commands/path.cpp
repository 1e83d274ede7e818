// troupe path: one path, or a table of them.
#include "commands/commands.h"
#include "commands/loading.h"
#include "io/json.h"
#include "io/outputs.h"
#include "picture/map_pictures.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <array>
#include <atomic>

namespace troupe::cli {
namespace {

constexpr std::size_t queries_per_job = 16;

std::vector<Answer> answer_all(const NavMesh& mesh, std::span<const Query> queries, Scheduler& scheduler) {
    std::vector<std::optional<PathFinder>> finders(scheduler.worker_count());
    std::vector<Answer> answers(queries.size());
    ProgressBar bar{"Searching"};
    std::atomic<std::size_t> done = 0;
    parallel_for(&scheduler, queries.size(), queries_per_job, [&](Chunk chunk) {
        auto& own = finders[chunk.worker];
        PathFinder& finder = own ? *own : own.emplace(mesh);
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Path path = finder.find(queries[i].from, queries[i].to);
            answers[i] = {queries[i], path.status, {path.points.begin(), path.points.end()}, path.length()};
        }
        bar.show(done += chunk.end - chunk.begin, queries.size());
    });
    return answers;
}

std::string outcome(const NavMesh& mesh, const Answer& answer) {
    if (answer.status == PathStatus::off_mesh) {
        const bool starts = mesh.locate(answer.query.from).has_value();
        return fmt::format("off_mesh: the {} {} is more than {} m from the navmesh", starts ? "goal" : "start",
                           to_text(starts ? answer.query.to : answer.query.from), snap_reach);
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

std::string for_people(const PathOptions& options, const NavMesh& mesh, std::span<const Answer> answers) {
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

} // namespace

Result<void> run(const PathOptions& options) {
    if (auto free = check_outputs(std::array{options.picture}, std::array{options.map_file, options.queries}); !free)
        return free;
    const bool single = options.queries.empty();
    const auto queries = single ? std::vector<Query>{{options.from, options.to}} : read_queries(options.queries);
    if (!queries) return queries.error();
    ThreadPool pool{options.threads};
    const auto mesh = with_progress(
        pool, [&](const auto& workshop) { return scenario::open_map(options.map_file, options.map, workshop); });
    if (!mesh) return mesh.error();

    const std::vector<Answer> answers = answer_all(*mesh, *queries, pool);
    Outputs outputs;
    if (!options.picture.empty()) {
        const Caption caption{options.picture,
                              fmt::format("{} on {}", single ? "A path" : "Paths", file_name(options.map_file)),
                              single ? outcome(*mesh, answers.front()) : tally(answers)};
        if (auto added = outputs.add(options.picture, draw_paths(caption, *mesh, answers)); !added) return added;
    }
    return outputs.commit(options.json ? as_json(answers) : for_people(options, *mesh, answers));
}

} // namespace troupe::cli

// `inspector`: a tick with an inspector that nobody has opened, beside the same tick with none.
#include "benchmarks.h"
#include "support/open_world.h"

#include <troupe/inspect/inspector.h>
#include <troupe/troupe.h>

#include <filesystem>

namespace troupe::bench {
namespace {

constexpr int agents = 100; // Few, so that a fixed cost would show.
constexpr int ticks = 3000;
constexpr std::string_view watcher = R"(<root BTCPP_format="4"><BehaviorTree ID="Main">
    <Perceive target="{enemy}" visible="{sees}"><Fallback>
      <Observe key="{sees}" is="true" aborts="both"><Flee from="{enemy}"/></Observe>
      <Wander/>
    </Fallback></Perceive></BehaviorTree></root>)";

World make_town(const NavMesh& mesh) {
    const brain::Tree tree = must(brain::compile(watcher, nodes::standard_nodes()));
    World world = must(World::create({.navmesh = mesh}));
    Random random{1};
    for (int i = 0; i < agents; ++i) {
        must(world.spawn({.position = mesh.position(mesh.random_location(0, random).value_or(Location{})),
                          .faction = i % 5 == 0 ? "thieves" : "watch",
                          .behavior = tree}));
    }
    return world;
}

// Tick by tick, each going first in turn, so that both meet the same noise.
Timings time_in_turn(FunctionRef<void()> ours, FunctionRef<void()> peer) {
    Timings total;
    for (int tick = 0; tick < ticks; ++tick) {
        if (tick % 2 == 0) total.ours += seconds_of(ours);
        total.peer += seconds_of(peer);
        if (tick % 2 == 1) total.ours += seconds_of(ours);
    }
    return total;
}

/// Seconds, and bytes.
std::pair<double, double> cost_of_recording(const NavMesh& mesh) {
    const std::filesystem::path file = std::filesystem::temp_directory_path() / "troupe-bench.trec";
    World world = make_town(mesh);
    inspect::Recorder recorder = must(inspect::Recorder::create(file.string(), world));
    const double seconds = seconds_of([&] {
        for (int tick = 0; tick < ticks; ++tick) {
            world.step();
            if (const auto added = recorder.add(world); !added) throw std::runtime_error(added.error().text());
        }
    });
    const auto bytes = static_cast<double>(std::filesystem::file_size(file));
    std::filesystem::remove(file);
    return {seconds, bytes};
}

} // namespace

Outcome tick_with_an_inspector() {
    constexpr int rounds = 9;
    const NavMesh mesh = must(bake::bake(make_open_world({.size = 120}).level, open_world_bake));
    inspect::Inspector inspector = must(inspect::Inspector::open());
    std::vector<Timings> all;
    all.reserve(rounds);
    bool are_alike = true;
    for (int round = 0; round < rounds; ++round) {
        World inspected = make_town(mesh);
        World alone = make_town(mesh);
        all.push_back(time_in_turn([&] { inspector.run(inspected); }, [&] { alone.step(); }));
        are_alike = are_alike && inspected.hash() == alone.hash();
    }
    std::ranges::sort(all, {}, [](const Timings& round) { return round.ours / round.peer; });
    const Timings median = all[rounds / 2];
    const auto [seconds, bytes] = cost_of_recording(mesh);

    Outcome outcome{.ours = median.ours * 1e6 / ticks, .peer = median.peer * 1e6 / ticks, .unit = "us"};
    outcome.note("extra_percent", 100 * (median.ours / median.peer - 1));
    outcome.note("recorded_tick_us", seconds * 1e6 / ticks);
    outcome.note("recorded_bytes_per_tick", bytes / ticks);
    outcome.require(are_alike, "the hashes differ");
    outcome.require(median.ours < 1.02 * median.peer, "a tick costs 2% more, or above");
    return outcome;
}

} // namespace troupe::bench

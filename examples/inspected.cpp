// A game of your own, seen in a browser and recorded:
//
//     example_inspected 600 run.trec      # For 600 s. Open the address that it prints.
//     troupe view run.trec
#include <troupe/bake/bake.h>
#include <troupe/inspect/inspector.h>
#include <troupe/troupe.h>

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <thread>

namespace {

constexpr std::string_view stroller = R"(
<root BTCPP_format="4"><BehaviorTree ID="Stroller">
  <Fallback>
    <Observe key="{is_tired}" is="true" aborts="both"><Wait seconds="60"/></Observe>
    <Wander radius="12"/>
  </Fallback>
</BehaviorTree></root>)";

troupe::Result<troupe::World> make_world() {
    troupe::Level level;
    level.geometry.add_box({-10, -1, -10}, {10, 0, 10});
    level.geometry.add_box({-1, 0, -4}, {1, 3, 4});
    const auto mesh = troupe::bake::bake(level);
    if (!mesh) return mesh.error();
    const auto tree = troupe::brain::compile(stroller, troupe::nodes::standard_nodes());
    if (!tree) return tree.error();
    auto world = troupe::World::create({.navmesh = *mesh});
    if (!world) return world;
    for (const float x : {-6.0f, -3.0f, 3.0f, 6.0f}) {
        if (const auto agent = world->spawn({.position = {x, 0, 0}, .behavior = *tree}); !agent) return agent.error();
    }
    return world;
}

troupe::Result<void> play(double seconds, const char* recording) {
    auto world = make_world();
    if (!world) return world.error();
    auto recorder = troupe::inspect::Recorder::create(recording, *world);
    if (!recorder) return recorder.error();
    auto inspector = troupe::inspect::Inspector::open();
    if (!inspector) return inspector.error();
    std::cout << inspector->url() << '\n' << std::flush;

    while (world->time() < seconds) {
        inspector->run(*world, [&] { // Not during a pause, and several times at a higher speed.
            const troupe::inspect::Inputs inputs = inspector->take_inputs();
            world->step();
            if (const auto added = recorder->add(*world, inputs); !added) inspector->tell(added.error().text(), true);
        });
        std::this_thread::sleep_for(std::chrono::milliseconds{1000 / world->tick_rate()});
    }
    std::cout << "Recorded " << world->tick() << " ticks\n";
    return recorder->finish();
}

} // namespace

int main(int argc, char** argv) {
    const auto played = play(argc > 1 ? std::strtod(argv[1], nullptr) : 600, argc > 2 ? argv[2] : "run.trec");
    if (!played) std::cerr << played.error().text() << '\n';
    return played ? 0 : 1;
}

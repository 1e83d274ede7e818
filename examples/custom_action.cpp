// A game's own action in a behaviour tree. The tree shares one RingBell; each agent has only its State, which the
// world saves and hashes.
#include <troupe/bake/bake.h>
#include <troupe/troupe.h>

#include <iostream>

namespace {

using troupe::brain::Context;
using troupe::brain::Status;

struct RingBell {
    int strokes = 3;

    struct State {
        int rung = 0;
        troupe::Tick next_stroke = 0;
        void fields(auto& f) {
            f("rung", rung);
            f("next_stroke", next_stroke);
        }
    };

    void fields(auto& f) { f("strokes", strokes, troupe::Range{1, 12}); }

    Status tick(Context& c, State& s) const {
        troupe::nodes::Actor* actor = troupe::nodes::Actor::of(c);
        if (actor == nullptr) return Status::failure;
        if (c.now() < s.next_stroke) return Status::running;
        actor->make_noise(50);
        actor->log("dong");
        s.next_stroke = c.now() + c.ticks(1.5f);
        return ++s.rung < strokes ? Status::running : Status::success;
    }
};

constexpr std::string_view sexton_tree = R"(
<root BTCPP_format="4">
  <BehaviorTree ID="Sexton">
    <Sequence>
      <MoveTo target="6, 0, 6"/>
      <RingBell strokes="4"/>
      <Wait seconds="60"/>
    </Sequence>
  </BehaviorTree>
</root>)";

int fail(const troupe::Error& error) {
    std::cerr << error.text() << '\n';
    return 1;
}

} // namespace

int main() {
    troupe::brain::Registry nodes = troupe::nodes::standard_nodes();
    nodes.add<RingBell>("RingBell", "Rings a bell that is heard far and wide.");
    const auto tree = troupe::brain::compile(sexton_tree, nodes);
    if (!tree) return fail(tree.error());

    troupe::Level level;
    level.geometry.add_box({-10, -1, -10}, {10, 0, 10});
    const auto mesh = troupe::bake::bake(level);
    if (!mesh) return fail(mesh.error());
    auto world = troupe::World::create({.navmesh = *mesh});
    if (!world) return fail(world.error());
    const auto sexton = world->spawn({.name = "sexton", .behavior = *tree});
    if (!sexton) return fail(sexton.error());

    while (world->time() < 20) {
        world->step();
        for (const auto& line : world->events().logs) std::cout << world->time() << " s: " << line.text << '\n';
    }
}

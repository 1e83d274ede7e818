// The inside of a world, as inspectors and recorders see it.
#include "support/stage.h"

#include <troupe/core/archive.h>
#include <troupe/world/probe.h>

namespace troupe {
namespace {

using test::must;

class Probes : public testing::Test {
protected:
    /// Steps, and returns the trace as words such as `entered:2`.
    std::string trace_of(EntityId entity) {
        probe.trace_next_step(entity);
        world.step();
        std::string words;
        for (const brain::TraceEntry& entry : probe.trace(entity))
            words.append(name_of(entry.kind)).append(":").append(std::to_string(entry.node)).append(" ");
        return words;
    }

    test::Stage stage{test::baked(test::floor_with({{-1, -4, 1, 4}}))};
    World& world = stage.world;
    Probe probe{world};
};

TEST_F(Probes, TraceWhatATreeEntersEndsAndAbortsForOneStep) {
    const AgentId id = stage.spawn({.behavior = test::tree_of(R"(<Fallback>
        <Observe key="{alarm}" is="true" aborts="lower"><Wait seconds="9"/></Observe><Wait seconds="9"/></Fallback>)")});
    EXPECT_EQ(trace_of(id), "entered:0 entered:1 failed:1 entered:3 ");
    EXPECT_EQ(trace_of(id), "");
    must(world.set_key(id, "alarm", true));
    EXPECT_EQ(trace_of(id), "aborted:3 entered:1 entered:2 ");
    EXPECT_EQ(probe.trace(id).front().other, 1U);
    EXPECT_TRUE(probe.is_running(id, 2) && !probe.is_running(id, 3));
    stage.run(8.9f);
    for (int i = 0; i < 10; ++i) {
        world.step();
        EXPECT_TRUE(probe.trace(id).empty());
    }
}

TEST_F(Probes, TraceEachPulseOfAFlowGraphWithItsWireUntilALoad) {
    const brain::Tree graph = must(brain::compile(R"(<FlowGraph><Log name="tell" message="x"/>
        <OnMessage name="knock" message="knock"/><Wire from="knock" to="tell"/></FlowGraph>)",
                                                  nodes::standard_nodes()));
    const EntityId flow = must(world.add_flow("rules", graph));
    world.step();
    probe.trace_next_step(flow);
    world.send_message(flow, "knock", 7);
    world.step();
    const auto trace = probe.trace(flow);
    const auto pulse = std::ranges::find(trace, brain::TraceKind::pulsed, &brain::TraceEntry::kind);
    ASSERT_NE(pulse, trace.end());
    ASSERT_LT(pulse->other, graph.wires().size());
    const brain::WireView wire = graph.wires()[pulse->other];
    EXPECT_EQ(graph.node(wire.from).label, "knock");
    EXPECT_EQ(graph.node(wire.to).label, "tell");
    must(world.load(world.save()));
    EXPECT_TRUE(probe.trace(flow).empty());
}

TEST_F(Probes, TimePhasesOnlyWhenAsked) {
    probe.time_next_step([] {
        static double seconds = 0;
        return ++seconds;
    });
    world.step();
    for (const float seconds : probe.phase_times()) EXPECT_GE(seconds, 1);
    world.step();
    EXPECT_EQ(probe.phase_times(), PhaseTimes{});
}

TEST_F(Probes, ShowAPathAndHashAnAgentApartFromOthers) {
    const AgentId walker = stage.send({.position = {-6, 0, 0}}, {6, 0, 0});
    const AgentId idler = stage.spawn({.position = {-15, 0, 15}, .senses = {.sight_range = 0}});
    stage.run(1);
    ASSERT_GE(probe.path(walker).size(), 3U);
    EXPECT_LT(distance(probe.path(walker).back(), {6, 0, 0}), 0.1f);
    EXPECT_TRUE(probe.path(idler).empty());

    Writer scratch;
    const auto motion = [&](AgentId id) { return probe.hashes(id, scratch)[static_cast<int>(Faculty::motion)]; };
    const std::pair before{motion(walker), motion(idler)};
    must(world.teleport(walker, {-9, 0, 0}));
    EXPECT_NE(motion(walker), before.first);
    EXPECT_EQ(motion(idler), before.second);
    EXPECT_EQ(probe.hash(scratch), world.hash());
}

TEST(TypedValues, AreTheMostSpecificThatTheKeyTakes) {
    using brain::Type;
    const auto any = [](std::string_view text) { return brain::parse_value(text, brain::TypeSet::any()); };
    EXPECT_EQ(any(" true"), brain::Value{true});
    EXPECT_EQ(any("3"), brain::Value{3});
    EXPECT_EQ(any("-0.5"), brain::Value{-0.5f});
    EXPECT_EQ(any("1, 0, 2"), (brain::Value{Vec3{1, 0, 2}}));
    EXPECT_EQ(any("nan"), brain::Value{"nan"});
    EXPECT_EQ(any(""), brain::Value{});
    EXPECT_EQ(brain::parse_value("3", {Type::name}), brain::Value{"3"});
}

} // namespace
} // namespace troupe

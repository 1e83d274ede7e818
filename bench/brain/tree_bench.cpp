// `tree`: 10,000 agents on a reactive tree that polls four keys, of which one changes for 2% of them at each tick.
#include "benchmarks.h"
#include "support/counting_memory.h"

#include <troupe/brain/brains.h>
#include <troupe/brain/compile.h>
#include <troupe/brain/registry.h>

#include <fmt/core.h>

namespace troupe::bench {
namespace {

using brain::Context;
using brain::Status;

constexpr std::uint32_t agents = 10'000;
constexpr std::uint32_t changes_per_tick = agents / 50;
constexpr int ticks_per_round = 200;
constexpr std::array<std::string_view, 4> keys{"hurt", "enemy", "noise", "hungry"};

struct Visits {
    std::uint64_t checks = 0;
    std::uint64_t work = 0;
    std::uint64_t halts = 0;
};

struct Check {
    brain::In<bool> value;

    void fields(auto& f) { f("value", value); }
    bool check(Context& context) const {
        ++context.host<Visits>()->checks;
        return context.get(value).value_or(false);
    }
};

struct Work {
    brain::In<int> ticks;
    struct State {
        int left = 0;

        void fields(auto& f) { f("left", left); }
    };

    void fields(auto& f) { f("ticks", ticks); }
    void start(Context& context, State& state) const { state.left = context.get(ticks).value_or(0); }
    static Status tick(Context& context, State& state) {
        ++context.host<Visits>()->work;
        return state.left-- > 0 ? Status::running : Status::success;
    }
    static void halt(Context& context) { ++context.host<Visits>()->halts; }
};

/// With every key false, a tick visits 11 of its 30 nodes.
std::string tree_source() {
    const std::string work = R"(<Work ticks="20"/><Work ticks="30"/><Work ticks="25"/>)";
    std::string text = R"(<root BTCPP_format="4"><BehaviorTree ID="Main"><ReactiveFallback>)";
    for (const std::string_view key : keys)
        text += fmt::format(R"(<ReactiveSequence><Check value="{{{}}}"/><Sequence>{}</Sequence></ReactiveSequence>)",
                            key, work);
    return text + "<Sequence>" + work + R"(<Work ticks="40"/></Sequence></ReactiveFallback></BehaviorTree></root>)";
}

} // namespace

Outcome tick_reactive_trees() {
    brain::Registry registry;
    registry.add<Check>("Check");
    registry.add<Work>("Work");
    const brain::Tree tree = must(brain::compile(tree_source(), registry));
    test::CountingMemory memory;
    brain::Brains brains{&memory};
    for (std::uint32_t agent = 0; agent < agents; ++agent) brains.add({agent, 1}, tree);

    Random random{1};
    Visits visits;
    Clock clock;
    bool are_set = true;
    // Half of the changes raise a key, and the others lower the one that was raised ten ticks before.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> raised(10 * changes_per_tick / 2);
    std::size_t oldest = 0;
    const auto tick = [&] {
        ++clock.now;
        for (std::uint32_t change = 0; change < changes_per_tick / 2; ++change) {
            auto& [agent, key] = raised[oldest++ % raised.size()];
            are_set = brains.set({agent, 1}, keys[key], false) && are_set;
            agent = random.below(agents);
            key = random.below(keys.size());
            are_set = brains.set({agent, 1}, keys[key], true) && are_set;
        }
        const brain::Environment environment{.clock = clock, .random = random, .host = &visits};
        for (std::uint32_t slot = 0; slot < agents; ++slot) brains.tick(slot, environment);
    };
    double best = infinity;
    for (int round = 0; round < 5; ++round) {
        best = std::min(best, processor_seconds_of([&] {
                            for (int i = 0; i < ticks_per_round; ++i) tick();
                        }));
    }

    const auto each = [&](std::uint64_t count) {
        return static_cast<double>(count) / agents / static_cast<double>(clock.now);
    };
    const double bytes = static_cast<double>(memory.in_use) / agents;
    Outcome outcome{.ours = best * 1e9 / ticks_per_round / agents, .unit = "ns"};
    outcome.note("bytes_per_agent", bytes);
    outcome.note("checks", each(visits.checks));
    outcome.note("actions", each(visits.work));
    outcome.note("halts", each(visits.halts));
    outcome.require(are_set && tree.node_count() == 30 && each(visits.checks) > 3.5 && visits.halts > 0,
                    "the tree does not do its work");
    outcome.require(bytes < 512, "an agent takes 512 bytes or more");
    return outcome;
}

} // namespace troupe::bench

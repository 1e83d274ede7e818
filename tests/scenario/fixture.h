// A folder with a small level, in which tests write scenarios.
#pragma once

#include "support/results.h"
#include "support/scratch_folder.h"

#include <troupe/scenario/scenario.h>

namespace troupe::scenario {

using test::fails_with;
using test::must;

// Two floors with a gap between them, and a marker on each.
inline constexpr std::string_view two_floors = R"(o floors
v 0 0 0
v 0 0 10
v 10 0 10
v 10 0 0
f 1 2 3 4
v 12 0 0
v 12 0 3
v 15 0 3
v 15 0 0
f 5 6 7 8
o gate
v 8 0 2
p -1
o islet
v 13.5 0 1.5
p -1
)";

inline constexpr std::string_view keyed_tree = R"(<root BTCPP_format="4">
<Blackboard>
  <Key name="home" type="vector"/> <Key name="friend" type="agent"/> <Key name="goal" type="place"/>
  <Key name="pace" type="number"/> <Key name="coins" type="integer"/> <Key name="word" type="name"/>
  <Key name="brave" type="bool"/>
</Blackboard>
<BehaviorTree ID="Main"><Wait seconds="100"/></BehaviorTree>
</root>)";

inline constexpr std::string_view one_guard = "[[agents]]\nname = 'guard'\nposition = [2, 0, 2]\n";

class ScenarioTest : public testing::Test {
protected:
    void SetUp() override {
        folder.write("floors.obj", two_floors);
        folder.write("keyed.xml", keyed_tree);
    }

    /// The level is on line 1, so `text` begins on line 2.
    Result<Scenario> load(std::string_view text, std::vector<std::string> overrides = {}) {
        const std::string file = folder.write("s.toml", "level = 'floors.obj'\n" + std::string{text});
        return Scenario::load(file, {.overrides = std::move(overrides), .hooks = {.warnings = &warnings}});
    }

    World start(std::string_view text, std::vector<std::string> overrides = {}) {
        return must(loaded.emplace_back(must(load(text, std::move(overrides)))).create_world());
    }

    bool warned(std::string_view part) const {
        return std::ranges::any_of(warnings.diagnostics(),
                                   [&](const Diagnostic& one) { return one.text().find(part) != std::string::npos; });
    }

    static AgentView view(const World& world, std::string_view name) { return world.agent(world.find(name)).value(); }

    static void run(World& world, double seconds) {
        while (world.time() < seconds) world.step();
    }

    test::ScratchFolder folder;
    Report warnings;
    std::vector<Scenario> loaded;
};

} // namespace troupe::scenario

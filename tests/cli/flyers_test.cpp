// Flyers through the troupe command.
#include "program.h"

#include <algorithm>

namespace troupe::test {
namespace {

using Swallows = ProgramTest;

TEST_F(Swallows, AllArriveAndNoneCountsAsOffTheMeshOrStuck) {
    const std::string scenario = "'" TROUPE_EXAMPLES "/swallows/scenario.toml'";
    EXPECT_TRUE(contains(succeed("check " + scenario), "m³ of air"));
    const Record summary = json("sim " + scenario + " --seconds 40 --events e.jsonl --picture run.png").at(0);
    EXPECT_EQ(summary.at("/off_mesh"), "0");
    EXPECT_EQ(summary.at("/stuck"), "0");
    const auto is_arrival = [](const Record& event) { return contains(event.at("/type"), "arrived"); };
    EXPECT_EQ(std::ranges::count_if(parse_json_lines(folder.read("e.jsonl")), is_arrival), 16);
}

TEST_F(Swallows, CountAsStuckIfTheyCannotMove) {
    const Record summary =
        json("sim '" TROUPE_EXAMPLES "/swallows/scenario.toml' --seconds 12 --set 'agents.*.speed=0'").at(0);
    EXPECT_EQ(summary.at("/stuck"), "16");
}

} // namespace
} // namespace troupe::test

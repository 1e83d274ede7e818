// Formations through the troupe command.
#include "program.h"

#include <algorithm>

namespace troupe::test {
namespace {

class Patrol : public ProgramTest {
protected:
    /// The example's events of one type, with these options.
    std::ptrdiff_t count(const std::string& type, const std::string& options) const {
        succeed("sim '" TROUPE_EXAMPLES "/patrol/scenario.toml' --seconds 40 --events e.jsonl " + options);
        return std::ranges::count_if(parse_json_lines(folder.read("e.jsonl")),
                                     [&](const Record& event) { return contains(event.at("/type"), type); });
    }
};

TEST_F(Patrol, LogsOnlyTheLeadersArrivalAndThoseWhoAreLeftBehind) {
    EXPECT_EQ(count("arrived", ""), 1);
    EXPECT_EQ(count("left_behind", "--set agents.captain.formation.shape=line"), 0);
    EXPECT_EQ(count("left_behind", "--set agents.guard.speed=0"), 6);
}

} // namespace
} // namespace troupe::test

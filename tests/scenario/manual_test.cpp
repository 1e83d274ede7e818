// The examples of the manual, read from its pages.
#include "fixture.h"

namespace troupe::scenario {
namespace {

/// The first block in a language under a heading.
std::string example(const std::string& page, const std::string& heading, const std::string& language) {
    std::ostringstream content;
    content << std::ifstream{TROUPE_DOCS "/" + page}.rdbuf();
    const std::string section = content.str().substr(content.str().find("## " + heading));
    const std::string block = section.substr(section.find("```" + language)).substr(3 + language.size() + 1);
    return block.substr(0, block.find("```"));
}

TEST(Manual, ABakerAndHisOvenJoinTheHamletWithNoOtherChange) {
    const test::ScratchFolder folder;
    std::filesystem::copy(TROUPE_EXAMPLES "/tavern", folder.path());
    folder.write("bake.xml", example("living-world.md", "Adding a trade", "xml"));
    const std::string file = folder.write("scenario.toml", folder.read("scenario.toml") + "\n" +
                                                               example("living-world.md", "Adding a trade", "toml"));
    Report warnings;
    const Scenario scenario = must(Scenario::load(file, {.hooks = {.warnings = &warnings}}));
    EXPECT_TRUE(warnings.diagnostics().empty());
    World world = must(scenario.create_world());
    const AgentId baker = world.find("baker");
    const auto live_until = [&](double hours) {
        while (world.hours() < hours) world.step();
        return world.agent(baker).value_or(AgentView{});
    };

    for (const double midnight : {0, 24}) {
        const AgentView at_work = live_until(midnight == 0 ? 18.2 : 29);
        EXPECT_EQ(at_work.state, "bakes");
        EXPECT_LT(distance(at_work.position, {-20, 0, 21}), 0.4f);
        EXPECT_LT(at_work.facing.z, -0.99f) << "towards the oven";
        EXPECT_EQ(world.claims(baker).at(0).object, world.find_entity("oven"));
        EXPECT_EQ(live_until(midnight + 20).state, "sleeps");
        EXPECT_EQ(world.society().objects.find(world.find_entity("oven"))->taken_places, 0U);
    }
}

} // namespace
} // namespace troupe::scenario

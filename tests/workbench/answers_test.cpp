// What the page's editor is told about a scenario that runs.
#include "support/json.h"
#include "support/results.h"
#include "support/scratch_folder.h"
#include "workbench/workbench.h"

#include <gmock/gmock.h>

namespace troupe::cli {
namespace {

using test::must;
using test::Record;
using testing::HasSubstr;

std::string sentry(std::string_view leaf) {
    return "<root BTCPP_format='4'>\n<include path='own.lua'/><include path='near.toml'/>\n<BehaviorTree ID='Main'>\n" +
           std::string{leaf} + "\n</BehaviorTree></root>\n";
}

std::string near(int radius) {
    return "[[queries]]\nname = 'near'\ngenerate = [{ type = 'circle', radius = " + std::to_string(radius) + " }]\n";
}

class Answers : public testing::Test, public Host {
protected:
    void SetUp() override {
        folder.write("yard.blocks", "box -12 -1 -12  12 0 12\nbox 3 0 -4  3.4 3 4\n");
        folder.write("own.lua", "action 'Yawn' { tick = function() return SUCCESS end }\n");
        folder.write("near.toml", near(4));
        folder.write("sentry.xml", sentry("<Yawn/>"));
        chosen.scenario = folder.write("scenario.toml", "level = 'yard.blocks'\n[[markers]]\nname = 'post'\n"
                                                        "position = [-5, 0, 1]\n[[agents]]\nname = 'sentry'\n"
                                                        "position = 'post'\nbehavior = 'sentry.xml'\n");
        must(restart({}));
        bench.turn_to(chosen.scenario, true);
        for (const std::string& file : running->scenario.files()) bench.folio().add(file);
    }

    Record ask(std::string topic, std::vector<std::string> words = {}) {
        return test::parse_json_lines(bench.answer({std::move(topic), std::move(words)})).at(0);
    }

public:
    Match* match() override { return running ? &*running : nullptr; }
    const MatchOptions& options() const override { return chosen; }
    Result<void> restart(std::span<const std::string> settings) override {
        MatchOptions changed = chosen;
        changed.overrides.assign(settings.begin(), settings.end());
        auto opened = Match::open(changed, pool);
        if (!opened) return opened.error();
        running.emplace(std::move(*opened));
        return {};
    }
    void notice_save(const std::string& /*path*/) override { ++saves; }

protected:
    test::ScratchFolder folder;
    ThreadPool pool{1};
    MatchOptions chosen;
    std::optional<Match> running;
    Workbench bench{*this};
    int saves = 0;
};

TEST_F(Answers, ADraftIsCheckedWithoutTouchingTheDiskOrTheWorld) {
    const std::uint64_t hash = running->world.hash();
    EXPECT_FALSE(ask("check", {"sentry.xml", sentry("<Wait seconds='1'/>")}).contains("/diagnostics/0/cause"));
    Record typo = ask("check", {"sentry.xml", sentry("<Yawm/>")});
    EXPECT_THAT(typo["/diagnostics/0/cause"], HasSubstr("'Yawn'"));
    EXPECT_EQ(typo["/diagnostics/0/line"], "4");
    // The mistake is in one file, and shows in another.
    EXPECT_EQ(ask("check", {"own.lua", "-- No nodes.\n"})["/diagnostics/0/file"], "sentry.xml");
    EXPECT_EQ(ask("check", {"scenario.toml", "level = 'yard.blocks'\nsede = 3\n"})["/diagnostics/0/line"], "2");
    EXPECT_THAT(ask("check", {"new.xml", sentry("<Wait seconds='soon'/>")})["/diagnostics/0/cause"], HasSubstr("soon"));
    EXPECT_EQ(folder.read("sentry.xml"), sentry("<Yawn/>"));
    EXPECT_EQ(running->world.hash(), hash);
}

TEST_F(Answers, ThePaletteHasTheUsersOwnNodes) {
    ask("save", {"game.xml", "", "<root><TreeNodesModel><Action ID='Pray'/></TreeNodesModel></root>"});
    const Record palette = ask("palette");
    for (const char* name : {"Yawn", "Pray", "MoveTo", "StateMachine"})
        EXPECT_TRUE(std::ranges::any_of(palette, [&](const auto& entry) { return entry.second == name; })) << name;
}

TEST_F(Answers, OnlyASaveThatChangesAFileIsNoticed) {
    const std::string version = ask("read", {"sentry.xml"}).at("/version");
    EXPECT_EQ(ask("save", {"sentry.xml", version, sentry("<Yawn/>")})["/version"], version);
    EXPECT_EQ(saves, 0);
    EXPECT_NE(ask("save", {"sentry.xml", version, sentry("<Stop/>")}).at("/version"), version);
    EXPECT_THAT(ask("save", {"sentry.xml", version, "stale"})["/error"], HasSubstr("changed on the disk"));
    EXPECT_THAT(ask("save", {"../outside.xml", "", "x"})["/error"], HasSubstr("own folder"));
    EXPECT_EQ(saves, 1);
    EXPECT_EQ(folder.read("sentry.xml"), sentry("<Stop/>"));
}

TEST_F(Answers, AnUnsavedQueryRunsAroundTheAgentAtItsMarker) {
    const Record preview = ask("preview", {"near.toml", near(2), "near", "sentry"});
    const auto coordinate = [&](int axis) {
        return static_cast<float>(test::number(preview, "/points/0/position/" + std::to_string(axis)));
    };
    EXPECT_NEAR(distance({coordinate(0), 0, coordinate(2)}, {-5, 0, 1}), 2, 0.05f);
    EXPECT_THAT(ask("preview", {"near.toml", near(2), "far", ""})["/error"], HasSubstr("no query 'far'"));
}

TEST_F(Answers, PathsAndReasonsFollowTheBakesSettings) {
    const double slim = test::number(ask("path", {"0,0,0", "7,0,0"}), "/length");
    EXPECT_EQ(ask("why", {"-11.2,0,0"})["/reason"], "walkable");
    EXPECT_THAT(ask("bake", {"radius=-1"})["/error"], HasSubstr("radius"));
    EXPECT_EQ(ask("why", {"-11.2,0,0"})["/reason"], "walkable");

    EXPECT_GT(test::number(ask("bake", {"radius=1.5"}), "/polygons"), 0);
    EXPECT_GT(test::number(ask("path", {"0,0,0", "7,0,0"}), "/length"), slim + 1);
    EXPECT_NE(ask("why", {"-11.2,0,0"}).at("/reason"), "walkable");
}

TEST_F(Answers, AQuestionThatMakesNoSenseGetsAnError) {
    EXPECT_THAT(ask("dance")["/error"], HasSubstr("no topic"));
    EXPECT_THAT(ask("save", {"sentry.xml"})["/error"], HasSubstr("3 words"));
    EXPECT_THAT(ask("path", {"here", "0,0,0"})["/error"], HasSubstr("not a point"));
    EXPECT_THAT(ask("read", {folder.write("other.xml", "<root/>")})["/error"], HasSubstr("not one of the scenario's"));
    running.reset();
    EXPECT_THAT(ask("why", {"0,0,0"})["/error"], HasSubstr("needs a scenario"));
}

} // namespace
} // namespace troupe::cli

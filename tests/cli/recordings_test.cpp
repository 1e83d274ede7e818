// Recording a run, checking it, and what `play` and `view` refuse. web/tests has them at work.
#include "program.h"

namespace troupe::test {
namespace {

class Recordings : public ProgramTest {
protected:
    void record_guards() const {
        succeed("new demo");
        succeed("sim demo --seconds 10 --record demo/run.trec");
    }
    /// Fails unless the text is there.
    void edit(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = folder.read(file);
        folder.write(file, text.replace(text.find(from), from.size(), to));
    }
};

TEST_F(Recordings, AGameRunsAgainToTheSameHashesAndAChangedRuleIsFound) {
    const std::string run = "sim arena --seconds 15 --seed 3 --set team_size=2";
    EXPECT_EQ(json(run + " --record a.trec").at(0).at("/hash"), json(run).at(0).at("/hash"));
    EXPECT_TRUE(contains(succeed("check a.trec --threads 2"), "15 s, which runs again with the same hash"));
    EXPECT_TRUE(refuses("check a.trec --set weapons.rifle.damage=0.01", 1, "in the combat of the agent '"));
}

TEST_F(Recordings, MoveWithTheirScenarioAndTellAnEditThatMattersFromOneThatDoesNot) {
    record_guards();
    ASSERT_EQ(shell("mv demo moved").status, 0);
    EXPECT_TRUE(contains(succeed("check moved/run.trec"), "same hash"));
    edit("moved/guard.xml", R"(<Wait seconds="0.5"/>)", R"(<Wait seconds="0.5" name="renamed"/><AlwaysSuccess/>)");
    EXPECT_TRUE(contains(succeed("check moved/run.trec"), "does the same"));
    edit("moved/guard.xml", R"(speed="1.4")", R"(speed="1.3")");
    EXPECT_TRUE(refuses("check moved/run.trec", 1, "have changed since"));
    EXPECT_TRUE(refuses("check moved/run.trec", 1, "at tick 1 (0.03 s), in the motion of the agent 'guard-1'"));
    ASSERT_EQ(shell("mv moved/run.trec .").status, 0);
    EXPECT_TRUE(refuses("check run.trec", 1, "scenario.toml, is not there"));
}

TEST_F(Recordings, OneThatBeganFromASaveRunsAgain) {
    succeed("sim flag --seconds 5 --save a.save");
    succeed("sim flag --seconds 5 --load a.save --record a.trec --minds 0");
    ASSERT_EQ(shell("rm a.save").status, 0);
    EXPECT_TRUE(contains(succeed("check a.trec"), "same hash"));
}

TEST_F(Recordings, ACutIsAWarningAndDamageAnError) {
    record_guards();
    std::string bytes = folder.read("demo/run.trec");
    folder.write("demo/cut.trec", bytes.substr(0, bytes.size() - 500));
    EXPECT_TRUE(refuses("check demo/cut.trec", 0, "cut.trec: warning: the recording is cut short after 9."));
    bytes[bytes.size() - 500] ^= 1;
    folder.write("demo/bad.trec", bytes);
    EXPECT_TRUE(refuses("check demo/bad.trec", 1, "bad.trec: error: the recording is damaged after 9."));
}

TEST_F(Recordings, TheOldOneLastsUntilTheNewOneIsWhole) {
    record_guards();
    const auto before = files();
    const std::string old = folder.read("demo/run.trec");
    EXPECT_EQ(shell("ulimit -f 1; troupe sim demo --record demo/run.trec").status, 1);
    EXPECT_EQ(files(), before);
    EXPECT_EQ(shell("ulimit -f 400; troupe sim demo --seconds 3000 --record demo/run.trec").status, 1);
    EXPECT_EQ(folder.read("demo/run.trec.old"), old);
    succeed("sim demo --seconds 1 --record demo/run.trec");
    EXPECT_NE(shell("test -e demo/run.trec.old").status, 0);
}

TEST_F(Recordings, BadInputIsRefusedAndNoFileIsLost) {
    record_guards();
    const auto before = files();
    EXPECT_TRUE(refuses("sim demo --record demo/guard.xml", 1, "guard.xml"));
    EXPECT_TRUE(refuses("sim demo --set nothing=1 --record demo/run.trec", 1, "nothing"));
    EXPECT_TRUE(refuses("view demo/guard.xml --no-open", 1, "guard.xml: error:"));
    EXPECT_TRUE(refuses("view none.trec --no-open", 1, "cannot read"));
    EXPECT_TRUE(refuses("play demo --no-open --port 70000", 2, "--port"));
    EXPECT_EQ(files(), before);
}

} // namespace
} // namespace troupe::test

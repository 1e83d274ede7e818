// The commands that work on scenarios: sim, check and new.
#include "program.h"

#include <algorithm>

namespace troupe::test {
namespace {

using Check = ProgramTest;

class Sim : public ProgramTest {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        folder.write("s.toml", R"(level = "floors.obj"
[[agents]]
name = "walker"
position = [-3, 0, -3]
go_to = [3, 0, -3]
[[agents]]
name = "=SUM(1,\"é\")\t"
position = [3, 0, 4]
go_to = [10, 0, 2]
)");
    }
};

class New : public ProgramTest {
protected:
    /// Whether, in a minute, some guard patrols, chases, searches and patrols again.
    bool tells_the_story(const std::string& arguments) const {
        const Record summary = json("sim " + arguments + " --events e.jsonl").at(0);
        EXPECT_EQ(number(summary, "/stuck") + number(summary, "/off_mesh"), 0);
        std::map<std::string, std::string> states;
        for (const Record& event : parse_json_lines(folder.read("e.jsonl"))) {
            if (event.at("/type") == "state") states[event.at("/agent")] += event.at("/state") + " ";
        }
        return std::ranges::any_of(states, [](const auto& agent) {
            const std::size_t chase = agent.second.find("chase search");
            return agent.second.starts_with("patrol") && agent.second.find("search patrol", chase) != std::string::npos;
        });
    }
};

TEST_F(Sim, SummarisesAndLogsARun) {
    const Record summary = json("sim s.toml --seconds 15 --events e.jsonl --tracks t.csv --picture p.png").at(0);
    EXPECT_EQ(number(summary, "/ticks"), 450);
    EXPECT_EQ(number(summary, "/seconds"), 15);
    EXPECT_EQ(number(summary, "/agents"), 2);
    EXPECT_EQ(number(summary, "/stuck") + number(summary, "/off_mesh"), 0);
    EXPECT_EQ(summary.at("/hash").size(), 16U);
    EXPECT_GT(number(summary, "/tick_ms/p99"), 0);
    EXPECT_LE(number(summary, "/tick_ms/p99"), number(summary, "/tick_ms/max"));

    std::vector<std::string> events;
    for (const Record& event : parse_json_lines(folder.read("e.jsonl")))
        events.push_back(event.at("/type") + " " + event.at("/agent"));
    const std::string odd = "=SUM(1,\"é\")\t";
    EXPECT_EQ(events,
              (std::vector<std::string>{"spawned walker", "spawned " + odd, "dead_end " + odd, "arrived walker"}));

    const std::string tracks = folder.read("t.csv");
    EXPECT_TRUE(tracks.starts_with("time,agent,x,y,z\n0.0333,walker,-"));
    EXPECT_TRUE(contains(tracks, "\n15.0000,\"'=SUM(1,\"\"é\"\")\t\",4."));
    EXPECT_EQ(std::ranges::count(tracks, '\n'), 1 + 2 * 450);
    EXPECT_TRUE(folder.read("p.png").starts_with("\x89PNG"));
}

TEST_F(Sim, CountsThoseWhoAreStuck) {
    const std::string crawl = "sim s.toml --seconds 12 --set agents.walker.speed=0.01";
    EXPECT_EQ(number(json(crawl).at(0), "/stuck"), 1);
    EXPECT_TRUE(contains(succeed(crawl), "was stuck"));
}

TEST_F(Sim, DescribesAnAgent) {
    EXPECT_TRUE(contains(succeed("sim s.toml --seconds 1 --describe walker"), "\nwalker"));
    const Record summary = json("sim s.toml --seconds 0 --describe walker").at(0);
    EXPECT_TRUE(std::ranges::any_of(summary, [](const auto& item) { return item.first.starts_with("/describe/"); }));
    EXPECT_TRUE(refuses("sim s.toml --describe waker", 1, "did you mean 'walker'?"));
}

TEST_F(Sim, GoesOnFromASaveOnAnyNumberOfThreads) {
    succeed("new demo");
    const auto hash = [&](const std::string& options) { return json("sim demo " + options).at(0).at("/hash"); };
    const std::string whole = hash("--seconds 30 --seed 5 --threads 1");
    EXPECT_NE(hash("--seconds 15 --seed 5 --save half.save --threads 4"), whole);
    EXPECT_EQ(hash("--seconds 15 --load half.save --save half.save --threads 4"), whole);
    EXPECT_EQ(hash("--seconds 0 --load half.save"), whole);
    EXPECT_NE(hash("--seconds 30 --seed 6"), whole);
    EXPECT_TRUE(refuses("sim s.toml --load half.save", 1, "half.save: error:"));
}

TEST_F(Sim, AFailureChangesNoFile) {
    for (const char* name : {"e.jsonl", "t.csv", "a.save"}) folder.write(name, "precious");
    const auto before = files();
    EXPECT_TRUE(refuses("sim s.toml --events e.jsonl --tracks /dev/full --save a.save", 1, "/dev/full: error:"));
    EXPECT_TRUE(refuses("sim s.toml --events e.jsonl --tracks floors.obj", 1, "is an input"));
    EXPECT_TRUE(refuses("sim s.toml --events e.jsonl --load a.save", 1, "a.save: error:"));
    EXPECT_TRUE(refuses("sim s.toml --events e.jsonl --set sed=2", 1, "did you mean 'seed'?"));
    EXPECT_EQ(shell("ulimit -f 8; troupe sim s.toml --events e.jsonl --tracks t.csv").status, 1);
    EXPECT_EQ(files(), before);
}

TEST_F(Check, TakesEveryKindOfFile) {
    succeed("new demo");
    succeed("bake floors.obj -o mesh");
    succeed("sim demo --seconds 1 --save state");
    folder.write("q.csv", "from_x,from_y,from_z,to_x,to_y,to_z\n");
    const Outcome outcome = shell("troupe check demo demo/guard.xml floors.obj mesh state q.csv");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 6);
}

TEST_F(Check, WarnsOfAPatrolWithNoRoute) {
    folder.write("a.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="A"><FollowRoute/></BehaviorTree></root>)");
    folder.write("a.toml", "level = 'floors.obj'\n[[agents]]\nposition = [3, 0, 4]\nbehavior = 'a.xml'\n");
    const Outcome outcome = shell("troupe check a.toml");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.err, "a.toml:4: warning:"));
    EXPECT_TRUE(contains(outcome.err, "has no route"));
}

TEST_F(Check, GoesOnAfterABadFile) {
    succeed("bake floors.obj -o good.nav");
    folder.write("cut.nav", folder.read("good.nav").substr(0, 60));
    folder.write("typo.toml", "level = 'floors.obj'\n\ntickrate = 3\n");
    folder.write("notes.txt", "hello");
    const Outcome outcome = shell("troupe check cut.nav typo.toml good.nav notes.txt absent.xml --json");
    EXPECT_EQ(outcome.status, 1);
    std::string verdicts;
    for (const Record& record : parse_json_lines(outcome.out)) verdicts += record.at("/ok") + " ";
    EXPECT_EQ(verdicts, "false false true false false ");
    for (const char* part : {"cut.nav: error:", "typo.toml:3: error:", "notes.txt: error:", "absent.xml: error:"}) {
        EXPECT_TRUE(contains(outcome.err, part));
    }
}

TEST_F(New, WritesTheShippedExample) {
    EXPECT_TRUE(contains(succeed("new 'my demo'"), "troupe sim 'my demo/scenario.toml'"));
    for (const std::string name : {"scenario.toml", "guard.xml", "intruder.xml", "yard.obj"}) {
        EXPECT_EQ(folder.read("my demo/" + name), folder.read(TROUPE_EXAMPLES "/guards/" + name)) << name;
    }
    int told = 0;
    for (int seed = 1; seed <= 5; ++seed) told += tells_the_story("'my demo' --seed " + std::to_string(seed)) ? 1 : 0;
    EXPECT_GE(told, 3) << "a chase can outlast the minute, but not on most seeds";
}

TEST_F(New, NeverOverwrites) {
    folder.write("demo/guard.xml", "precious");
    const auto before = files();
    EXPECT_TRUE(refuses("new demo", 1, "demo/guard.xml: error: this file exists"));
    EXPECT_TRUE(refuses("new other --level absent.obj", 1, "absent.obj"));
    EXPECT_EQ(files(), before);
    EXPECT_FALSE(std::filesystem::exists(folder.path("other")));
}

TEST_F(New, StagesTheStoryOnAUsersLevel) {
    succeed("new yard");
    succeed("new deep/demo --level yard/yard.obj --scale 1.25 --radius 0.4");
    EXPECT_TRUE(contains(folder.read("deep/demo/scenario.toml"), "level = \"../../yard/yard.obj\""));
    EXPECT_TRUE(contains(folder.read("deep/demo/scenario.toml"), "scale = 1.25"));
    EXPECT_TRUE(tells_the_story("deep/demo"));
}

TEST_F(New, StaysOffTheRoof) {
    folder.write(
        "hall.obj",
        "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\nv -1 5 -1\nv -1 5 10\nv 10 5 10\nv 10 5 -1\nf 5 6 7 8\n");
    EXPECT_TRUE(contains(shell("troupe new demo --level hall.obj").err, "looks like a roof"));
    succeed("sim demo --seconds 1 --events e.jsonl");
    EXPECT_NEAR(number(parse_json_lines(folder.read("e.jsonl")).at(0), "/position/1"), 0, 0.1);
}

} // namespace
} // namespace troupe::test

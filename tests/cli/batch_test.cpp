// troupe batch, and its shards under GNU Parallel.
#include "program.h"

#include <troupe/core/detail/csv.h>

#include <algorithm>

namespace troupe::test {
namespace {

class Batch : public ProgramTest {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        folder.write("walk.toml", "level = 'floors.obj'\n[[agents]]\nname = 'walker'\nposition = [-4, 0, -4]\n"
                                  "go_to = [4, 0, -4]\n");
    }

    std::vector<std::string> column(std::string_view file, std::string_view heading) const {
        const std::string text = folder.read(file);
        CsvReader reader{text, ','};
        const std::vector<std::string> headings = reader.next().value().cells;
        const auto place = static_cast<std::size_t>(std::ranges::find(headings, heading) - headings.begin());
        std::vector<std::string> cells;
        while (const auto row = reader.next()) cells.push_back(row->cells.at(place));
        return cells;
    }

    const std::string duels = "batch duel --seconds 30 --set mode=watch --vary difficulty=easy,hard ";
    const std::string walks = "batch walk.toml --seconds 5 ";
};

using Cells = std::vector<std::string>;

TEST_F(Batch, ARowIsWhatSimGivesForItsSeed) {
    succeed("batch flag --runs 2 --seed 7 --seconds 120 --set player=none -o a.csv");
    const Record alone = json("sim flag --seed 8 --seconds 120 --set player=none").at(0);
    EXPECT_EQ(column("a.csv", "seed"), (Cells{"7", "8"}));
    EXPECT_TRUE(contains(alone.at("/hash"), column("a.csv", "hash").at(1).substr(2)));
    EXPECT_EQ(column("a.csv", "game.red").at(1), alone.at("/game/red"));
    const std::string places = column("a.csv", "death_places").at(1);
    EXPECT_FALSE(places.empty());
    EXPECT_EQ(std::to_string(std::ranges::count(places, '(')), column("a.csv", "deaths").at(1));
}

TEST_F(Batch, RunsAndReportsEveryGame) {
    for (const std::string game :
         {"arena", "flag", "waves", "duel", "classics", "village --set size=300 --set npcs=24"}) {
        const Outcome outcome = shell("rm -f a.csv; XDG_CACHE_HOME=$PWD troupe batch " + game +
                                      " --runs 2 --seconds 2 -o a.csv && troupe report a.csv -o a.html");
        EXPECT_EQ(outcome.status, 0) << game << outcome.err;
        EXPECT_EQ(column("a.csv", "seconds"), (Cells{"2", "2"})) << game;
    }
}

TEST_F(Batch, SweepsTheCrossProductWithTheSameSeeds) {
    succeed(walks +
            "--runs 2 --vary 'agents.walker.go_to=[-4,0,-2],[4, 0, -4]' --vary agents.walker.speed=0.1,9 -o a.csv");
    EXPECT_EQ(column("a.csv", "seed"), (Cells{"1", "1", "1", "1", "2", "2", "2", "2"}));
    EXPECT_EQ(column("a.csv", "vary.agents.walker.go_to").at(2), "[4, 0, -4]");
    EXPECT_EQ(column("a.csv", "arrivals"), (Cells{"0", "1", "0", "1", "0", "1", "0", "1"}));
}

TEST_F(Batch, NeitherThreadsNorShardsChangeARow) {
    succeed(duels + "--runs 4 --threads 1 -o whole.csv");
    succeed(duels + "--runs 4 --threads 4 -o threads.csv");
    for (const char* shard : {"1/3 -o 1.csv", "2/3 -o 2.csv", "3/3 -o 3.csv"})
        succeed(duels + "--runs 4 --shard " + shard);
    succeed("report 3.csv 1.csv 2.csv -o merged.csv");
    EXPECT_EQ(column("3.csv", "run").size(), 2U);
    EXPECT_EQ(folder.read("threads.csv"), folder.read("whole.csv"));
    EXPECT_EQ(folder.read("merged.csv"), folder.read("whole.csv"));
}

TEST_F(Batch, GoesOnFromAFileThatIsCutAnywhere) {
    const std::string command = walks + "--runs 2 --vary 'agents.walker.faction=\"Ås, b\",é' -o a.csv";
    succeed(command);
    const std::string whole = folder.read("a.csv");
    std::vector<std::size_t> cuts{
        0, 20, whole.find('\n'), whole.find('\n') + 1, whole.rfind("é") + 1, whole.size() - 1};
    for (std::size_t cut = whole.find('\n'); cut < whole.size(); cut += whole.size() / 12) cuts.push_back(cut);
    for (const std::size_t cut : cuts) {
        folder.write("a.csv", whole.substr(0, cut));
        succeed(command);
        EXPECT_EQ(folder.read("a.csv"), whole) << cut;
    }
    folder.write("a.csv", whole.substr(0, whole.size() - 5));
    EXPECT_EQ(json(command).at(0).at("/kept"), "3");
}

TEST_F(Batch, MoreRunsExtendAFileInAnyOrder) {
    succeed(duels + "--runs 3 -o whole.csv");
    succeed(duels + "--runs 2 -o short.csv");
    ASSERT_EQ(shell("(head -n 1 short.csv; tail -n 3 short.csv | sort -r) >a.csv").status, 0);
    EXPECT_EQ(json(duels + "--runs 3 -o a.csv").at(0).at("/ran"), "3");
    EXPECT_EQ(folder.read("a.csv"), folder.read("whole.csv"));
}

TEST_F(Batch, LeavesAnyOtherFileUntouched) {
    succeed(walks + "--runs 3 -o a.csv");
    folder.write("notes.csv", "name,price\nsword,3");
    ASSERT_EQ(shell("sed '1s/$/,remarks/' a.csv >remarked.csv").status, 0);
    const auto before = files();
    EXPECT_TRUE(refuses(walks + "--runs 3 --seed 5 -o a.csv", 1, "a.csv:2: error: this row is from another batch"));
    EXPECT_TRUE(refuses(walks + "--runs 2 -o a.csv", 1, "a.csv:4: error: run 3 is beyond --runs 2"));
    EXPECT_TRUE(refuses(walks + "--runs 3 --shard 1/2 -o a.csv", 1, "not in shard 1/2"));
    EXPECT_TRUE(refuses(walks + "--runs 3 -o notes.csv", 1, "not a file from troupe batch"));
    EXPECT_TRUE(refuses(walks + "--runs 3 -o remarked.csv", 1, "would lose the column 'remarks'"));
    EXPECT_TRUE(refuses(walks + "--runs 3 -o floors.obj", 1, "is an input"));
    EXPECT_TRUE(contains(shell("flock a.csv troupe " + walks + "--runs 4 -o a.csv").err, "another batch is writing"));
    EXPECT_EQ(files(), before);

    folder.write("walk.toml", folder.read("walk.toml") + "speed = 3\n");
    EXPECT_TRUE(refuses(walks + "--runs 3 -o a.csv", 1, "another version of the scenario's files"));
}

TEST_F(Batch, ChecksEverythingBeforeTheFirstRun) {
    const auto before = files();
    EXPECT_TRUE(refuses("batch duel --runs 1 --vary difficulty=easy,brutal -o a.csv", 1, "with difficulty=brutal"));
    EXPECT_TRUE(refuses(walks + "--runs 1 --vary agents.walker.sped=1,2 -o a.csv", 1, "did you mean 'speed'"));
    EXPECT_TRUE(refuses(walks + "--runs 1 --vary tick_rate -o a.csv", 2, "KEY=A,B"));
    EXPECT_TRUE(refuses(walks + "--runs 1 --vary 'a=[1,2' -o a.csv", 2, "never closed"));
    EXPECT_TRUE(refuses(walks + "--runs 1 --vary a=1, -o a.csv", 2, "empty value"));
    EXPECT_TRUE(refuses(walks + "--runs 1 --vary a=1 --vary a=2 -o a.csv", 2, "given twice"));
    EXPECT_TRUE(refuses(walks + "--runs 1 --shard 0/2 -o a.csv", 2, "I from 1 to N"));
    EXPECT_TRUE(refuses(walks + "--runs 0 -o a.csv", 2, "--runs must be"));
    EXPECT_EQ(files(), before);
}

TEST_F(Batch, AFightThatIsNoGameHasAWinnerWhoseNameStaysText) {
    const std::string name = "=1+<b>, Å";
    succeed("batch '" TROUPE_EXAMPLES "/skirmish' --runs 2 --seconds 60 --set 'agents.red.faction=\"" + name +
            "\"' --set 'agents.blue.fighter.weapons=[]' -o a.csv");
    EXPECT_EQ(column("a.csv", "winner"), (Cells{"'" + name, "'" + name}));
    EXPECT_EQ(json("report a.csv -o a.html").at(0).at("/wins/" + name + "/runs"), "2");
    EXPECT_TRUE(contains(folder.read("a.html"), "<td>=1+&lt;b&gt;, Å</td>"));
    EXPECT_FALSE(contains(folder.read("a.html"), "<b>"));
}

TEST_F(Batch, ShardsUnderGnuParallelSurviveAKill) {
    // Stands in for troupe. The first time, it kills shard 2 as soon as that has written a row.
    folder.write("mortal", R"sh(#!/bin/sh
case "$*" in *"--shard 2/3"*)
    if mkdir killed 2>/dev/null; then
        troupe "$@" --threads 1 &
        until [ "$(wc -l <merged.shards/shard-of-3-2.csv)" -gt 1 ] || ! kill -0 $!; do sleep 0.005; done
        kill -9 $!
        wait $!
        echo $? >killed/status
        cp merged.shards/shard-of-3-2.csv killed/rows.csv
        exit 137
    fi
esac
exec troupe "$@"
)sh");
    folder.write("hosts", ":\n");
    const std::string batch = " duel --runs 12 --seconds 120 --set mode=watch --vary 'difficulty=\"easy\",hard'"
                              " --set 'agents.easy.blackboard={brain_lag = 0.5}'";
    const Outcome outcome = shell("chmod +x mortal && HOME=$PWD '" TROUPE_SCRIPTS
                                  "/batch-parallel' --shards 3 --hosts hosts --troupe ./mortal merged.csv" +
                                  batch);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(folder.read("killed/status"), "137\n");
    EXPECT_LT(std::ranges::count(folder.read("killed/rows.csv"), '\n'), 1 + 8);
    succeed("batch" + batch + " -o whole.csv");
    EXPECT_EQ(folder.read("merged.csv"), folder.read("whole.csv"));
}

TEST_F(Batch, TheRecipeGivesUpOnAShardThatAlwaysFails) {
    const Outcome outcome =
        shell("HOME=$PWD '" TROUPE_SCRIPTS "/batch-parallel' --shards 2 a.csv nowhere.toml --runs 2");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.err, "nowhere.toml"));
    EXPECT_FALSE(std::filesystem::exists(folder.path("a.csv")));
}

} // namespace
} // namespace troupe::test

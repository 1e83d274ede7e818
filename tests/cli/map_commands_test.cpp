// Usage, and the commands that need only a map: bake and path.
#include "program.h"

namespace troupe::test {
namespace {

using Usage = ProgramTest;
using Bake = ProgramTest;
using Path = ProgramTest;

TEST_F(Usage, HelpAndVersionGoToStandardOutput) {
    EXPECT_TRUE(contains(succeed("--version"), "troupe 0."));
    EXPECT_TRUE(contains(succeed("--help"), "troupe new demo"));
    EXPECT_TRUE(contains(succeed("bake --help"), "--radius"));
}

TEST_F(Usage, MistakesExitWithTwo) {
    EXPECT_TRUE(refuses("", 2, "bake"));
    EXPECT_TRUE(refuses("bak floors.obj", 2, "did you mean 'bake'?"));
    EXPECT_TRUE(refuses("bake floors.obj", 2, "--output"));
    EXPECT_TRUE(refuses("bake floors.obj -o a.nav --radus 1", 2, "did you mean '--radius'?"));
    EXPECT_TRUE(refuses("bake floors.obj -o a.nav --radius -1", 2, "'radius' must be from"));
    EXPECT_TRUE(refuses("bake floors.obj -o a.nav --scale nan", 2, "--scale must be a number"));
    EXPECT_TRUE(refuses("bake floors.obj -o a.nav --picture a.jpg", 2, ".png or .svg"));
    EXPECT_TRUE(refuses("path floors.obj --from 0,0,0", 2, "--from and --to"));
    EXPECT_TRUE(refuses("path floors.obj --from 0,0 --to 1,0,1", 2, "must be a point"));
    EXPECT_TRUE(refuses("sim s.toml --seconds -1", 2, "--seconds"));
    EXPECT_TRUE(refuses("sim s.toml --seed -1", 2, "--seed"));
    EXPECT_TRUE(refuses("sim s.toml --set speed", 2, "KEY=VALUE"));
}

TEST_F(Bake, GivesTheSameBytesOnAnyNumberOfThreads) {
    const Record one = json("bake floors.obj -o one.nav --threads 1 --tile 4").at(0);
    succeed("bake floors.obj -o four.nav --threads 4 --tile 4");
    EXPECT_EQ(folder.read("one.nav"), folder.read("four.nav"));
    EXPECT_EQ(number(one, "/triangles"), 6);
    EXPECT_EQ(number(one, "/islands"), 2);
    EXPECT_EQ(number(one, "/bytes"), folder.read("one.nav").size());
    EXPECT_NEAR(number(one, "/area"), 95, 10);
    EXPECT_GT(number(json("bake floors.obj -o big.nav --scale 2").at(0), "/area"), 380);
}

TEST_F(Bake, DrawsPngAndSvg) {
    succeed("bake floors.obj -o a.nav --picture a.PNG");
    succeed("path a.nav --from=-3,0,0 --to 10,0,2 --picture a.svg");
    EXPECT_TRUE(folder.read("a.PNG").starts_with("\x89PNG"));
    EXPECT_TRUE(folder.read("a.svg").ends_with("</svg>\n"));
}

TEST_F(Bake, AFailureChangesNoFile) {
    folder.write("kept.nav", "precious");
    folder.write("kept.png", "precious");
    folder.write("empty.obj", "");
    const auto before = files();
    EXPECT_TRUE(refuses("bake empty.obj -o kept.nav --picture kept.png", 1, "empty.obj"));
    EXPECT_TRUE(
        refuses("bake floors.obj -o kept.nav --picture nowhere/a.png", 1, "nowhere/a.png: error: cannot write"));
    EXPECT_TRUE(refuses("bake floors.obj -o empty.obj", 1, "name it .nav"));
    EXPECT_TRUE(refuses("bake floors.obj -o kept.png --picture ./kept.png", 1, "two outputs"));
    EXPECT_TRUE(refuses("bake floors.obj -o ./floors.obj", 1, "is an input"));
    EXPECT_TRUE(refuses("bake floors.obj -o /dev/full --picture kept.png", 1, "no space left"));
    EXPECT_TRUE(refuses("bake floors.obj -o kept.nav >/dev/full", 1, "standard output"));
    EXPECT_EQ(files(), before);
}

TEST_F(Path, AFailedQueryIsAResult) {
    const Record round = json("path floors.obj --from -3,0,-3 --to=3,0,-3").at(0);
    EXPECT_EQ(round.at("/status"), "complete");
    EXPECT_NEAR(number(round, "/length"), 14.2, 0.7);
    EXPECT_NEAR(number(round, "/points/0/0"), -3, 0.01);
    EXPECT_EQ(json("path floors.obj --from 3,0,2 --to 10,0,2").at(0).at("/status"), "partial");
    EXPECT_EQ(json("path floors.obj --from 3,0,2 --to 90,0,2").at(0).at("/status"), "off_mesh");
    EXPECT_TRUE(contains(succeed("path floors.obj --from 3,0,2 --to 90,0,2"), "the goal (90, 0, 2)"));
}

TEST_F(Path, ReadsQueriesAsSpreadsheetsSaveThem) {
    succeed("bake floors.obj -o a.nav");
    const auto answers = [&](std::string_view table) {
        folder.write("q.csv", table);
        return succeed("path a.nav --queries q.csv --json");
    };
    const std::string plain = answers("from_x,from_y,from_z,to_x,to_y,to_z\n-3.5,0,1.125,3,0,1\n1,0,1,2,0,2\n");
    ASSERT_EQ(parse_json_lines(plain).size(), 2U);
    for (const std::string_view table : {
             "\xef\xbb\xbfsep=;\r\nRoutes, March;;\r\n\r\nFrom X;From Y;From Z;To X;To Y;To "
             "Z\r\n-3,5;0;1,125;3;0;1\r\n;;;;;\r\n1;0;1;2;0;2",
             "note,to_z,to_y,to_x,FROM_Z,from_y,from_x (m)\n\"a, \"\"long\"\"\nway\",1,0,3,1.125,0,\"-3.5\"\n# a "
             "comment\n,2,0,2,1,0,1,\n",
             "from_x\tfrom_y\tfrom_z\tto_x\tto_y\tto_z\n\xe2\x88\x92"
             "3.5 \t0\t1125e-3\t+3\t.0\t1.\n1\t0\t1\t2\t0\t2\n",
         }) {
        EXPECT_EQ(answers(table), plain) << table;
    }
}

TEST_F(Path, TellsEveryBadQueryByItsLine) {
    folder.write(
        "q.csv",
        "from_x,from_y,from_z,to_x,to_y,to_z\n1,0,one,2,0,2\n\n1,0,1,2,0\n1,5,0,1,2,0,2\n\"1,234\",0,1.5,2,0,2\n\"1,0");
    const Outcome outcome = shell("troupe path floors.obj --queries q.csv --json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    for (const std::string_view part : {"q.csv:2: error: 'from_z' must be a number", "q.csv:4: error: 'to_z' is empty",
                                        "q.csv:5: error: the row has 7 cells", "q.csv:6: error: 'from_x' is '1,234'",
                                        "q.csv:7: error: a quote is never closed"}) {
        EXPECT_TRUE(contains(outcome.err, part));
    }
    folder.write("q.csv", "from_x,from_y,from_z,to_x,to_y\n");
    EXPECT_TRUE(refuses("path floors.obj --queries q.csv", 1, "q.csv:1: error: the column 'to_z' is missing"));
}

TEST_F(Path, AClosedPipeIsAFailureNotASignal) {
    std::string table = "from_x,from_y,from_z,to_x,to_y,to_z\n";
    for (int i = 0; i < 3000; ++i) table += "-3,0,-3,3,0,-3\n";
    folder.write("q.csv", table);
    EXPECT_TRUE(
        contains(shell("(troupe path floors.obj --queries q.csv --json; echo exit $? >&2) | true").err, "exit 1\n"));
}

} // namespace
} // namespace troupe::test

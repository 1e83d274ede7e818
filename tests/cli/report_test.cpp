// troupe report, on rows whose statistics are known.
#include "program.h"

#include <algorithm>

namespace troupe::test {
namespace {

constexpr std::string_view header = "run,combination,seed,winner,seconds,ended,kills,deaths,alive,arrivals,sightings,"
                                    "stuck,off_mesh,faults,troubles,hash,death_places,stuck_places,floor_plan,runs,"
                                    "combinations,arguments,inputs\n";

/// Run N lasts N.5 seconds.
std::string rows_won_by(std::initializer_list<std::pair<std::string_view, int>> wins) {
    int runs = 0;
    for (const auto& side : wins) runs += side.second;
    std::ostringstream text;
    text << header;
    int run = 0;
    for (const auto& [winner, count] : wins) {
        for (int i = 0; i < count; ++i) {
            ++run;
            text << run << ",1," << run << ',' << winner << ',' << run
                 << ".5,1,0,0,2,0,0,0,0,0,0,0x0000000000000001,,,," << runs << ",1,pit,0x0000000000000002\n";
        }
    }
    return text.str();
}

class Reports : public ProgramTest {
protected:
    Record report_on(std::string_view text) const {
        folder.write("a.csv", text);
        return json("report a.csv").at(0);
    }

    /// Writes b.csv.
    void edit(const std::string& sed_script) const {
        ASSERT_EQ(shell("sed '" + sed_script + "' a.csv >b.csv").status, 0);
    }
};

TEST_F(Reports, GivesWilsonsAndStudentsIntervals) {
    const Record found = report_on(rows_won_by({{"red", 8}, {"blue", 1}, {"", 1}}));
    EXPECT_NEAR(number(found, "/wins/red/low"), 0.4902, 1e-4);
    EXPECT_NEAR(number(found, "/wins/red/high"), 0.9433, 1e-4);
    EXPECT_EQ(found.at("/no_winner"), "1");
    EXPECT_NEAR(number(found, "/means/seconds/mean"), 6, 1e-6);
    EXPECT_NEAR(number(found, "/means/seconds/high"), 6 + 2.2622 * 3.02765 / 3.16228, 1e-3);
    const Record more = report_on(rows_won_by({{"red", 21}}));
    EXPECT_NEAR(number(more, "/means/seconds/high"), 11.5 + 2.0860 * 6.20484 / 4.58258, 1e-3);
}

TEST_F(Reports, FavoursASideOnlyBeyondChance) {
    const auto verdict = [&](const std::string& rows) { return report_on(rows).at("/verdict"); };
    EXPECT_TRUE(contains(verdict(rows_won_by({{"red", 59}, {"blue", 41}})), "no side is shown to be favoured"));
    EXPECT_TRUE(contains(verdict(rows_won_by({{"red", 61}, {"blue", 39}, {"", 100}})), "favours red"));
    EXPECT_TRUE(
        contains(verdict(rows_won_by({{"red", 20}, {"blue", 45}, {"green", 20}, {"gold", 20}})), "favours blue"));
    EXPECT_TRUE(contains(verdict(rows_won_by({{"player", 10}, {"", 90}})), "no side is shown to be favoured"));
    EXPECT_TRUE(contains(verdict(rows_won_by({{"", 3}})), "no run had a winner"));
}

TEST_F(Reports, CountsARepeatOnceAndRefusesAConflict) {
    const Record whole = report_on(rows_won_by({{"red", 3}, {"blue", 2}}));
    EXPECT_EQ(json("report a.csv a.csv").at(0), whole);
    edit("3s/red/blue/");
    EXPECT_TRUE(
        refuses("report a.csv b.csv", 1, "b.csv:3: error: run 2 is also at a.csv:3, and differs in its winner"));
    edit("s/pit/moat/");
    EXPECT_TRUE(refuses("report a.csv b.csv", 1, "b.csv:2: error: this row is from another batch"));
}

TEST_F(Reports, WarnsOfMissingRunsAndOfATornRow) {
    const std::string rows = rows_won_by({{"red", 5}});
    folder.write("a.csv", rows.substr(0, rows.size() - 4));
    edit("3d");
    EXPECT_TRUE(refuses("report b.csv -o b.html", 0, "warning: 2 runs are missing of 5, starting with run 2"));
    EXPECT_TRUE(refuses("report b.csv", 0, "b.csv:5: warning: the last row is cut short"));
    EXPECT_TRUE(contains(folder.read("b.html"), "2 runs are missing"));
}

TEST_F(Reports, ReadsWhatASpreadsheetSaved) {
    const std::string rows = rows_won_by({{"red", 3}, {"'007", 2}});
    const Record expected = report_on(rows);
    EXPECT_EQ(expected.at("/wins/007/runs"), "2");
    std::string european = rows;
    std::ranges::replace(european, ',', ';');
    std::ranges::replace(european, '.', ',');
    EXPECT_EQ(report_on("\xEF\xBB\xBFMy batch\n\n" + european), expected);
    std::string wide = "\xFF\xFE";
    for (const char letter : rows) {
        if (letter == '\n') wide.append({'\r', '\0'});
        wide.append({letter == ',' ? '\t' : letter, '\0'});
    }
    EXPECT_EQ(report_on(wide), expected);
}

TEST_F(Reports, NamesTheLineAndTheCauseOfABadRow) {
    folder.write("a.csv", rows_won_by({{"red", 3}}));
    edit("3s/2\\.5/long/; 4s/^3/9/");
    EXPECT_TRUE(refuses("report b.csv -o b.html", 1, "b.csv:3: error: 'seconds' must be a number, not 'long'"));
    EXPECT_TRUE(refuses("report b.csv", 1, "b.csv:4: error: 'run' must be a whole number from 1 to 3"));
    EXPECT_FALSE(std::filesystem::exists(folder.path("b.html")));
    edit("1s/winner/champion/");
    EXPECT_TRUE(refuses("report b.csv", 1, "b.csv:1: error: the column 'winner' is missing"));
    edit("2,$d");
    EXPECT_TRUE(refuses("report b.csv", 1, "no finished run"));
    EXPECT_TRUE(refuses("report floors.obj", 1, "not a file from troupe batch"));
    EXPECT_TRUE(refuses("report a.csv -o a.csv", 1, "is an input"));
}

TEST_F(Reports, ThePageHasEveryKindOfPlotAndFetchesNothing) {
    succeed("batch duel --runs 2 --seconds 30 --set mode=watch --vary lives=1,2 --vary difficulty=easy,hard -o a.csv");
    EXPECT_EQ(json("report a.csv -o a.html").size(), 4U);
    const std::string page = folder.read("a.html");
    for (const char* part : {"Win rates", "Across lives", "<polyline", "lives by difficulty", "Where agents died",
                             "class=\"ground\"", "Distributions"})
        EXPECT_TRUE(contains(page, part));
    for (const char* part : {"<script", "http", "src=", "href=", "url(", "nan", "inf"})
        EXPECT_FALSE(contains(page, part)) << part;
}

} // namespace
} // namespace troupe::test

#include "support/results.h"

#include <troupe/spawn/types.h>

namespace troupe::spawn {
namespace {

using test::fails_with;
using test::must;

Result<std::vector<TypeDef>> read(std::string_view text) {
    const std::vector<std::string> stats{"health", "speed", "dodge_chance"};
    return read_types(std::as_bytes(std::span{text}), stats, "types.csv");
}

TEST(TypeTable, ReadsTheSameHoweverItWasSaved) {
    const std::vector<TypeDef> wanted{{"fast, weak", {{25, 35}, {2.5f, 3.5f}, {0.1f, 0.25f}}},
                                      {"tough", {{1250, 1250}, {0.3f, 0.8f}, {0, 0}}}};
    for (const char* text : {
             "type,health,speed,dodge_chance\n\"fast, weak\",25-35,2.5-3.5,0.1-0.25\ntough,1250,.3..0.8,0",
             "\xEF\xBB\xBF"
             "Enemies by type;;;\r\n;;;\r\nTYPE;Health;Speed (m/s);Dodge Chance;Notes\r\n\r\n"
             "fast, weak;25 \u2013 35;2,5 to 3,5;10-25%;ask Ann\r\ntough;1.250;0,3-0,8;0%\r\n;;;\r\n",
             "Max Health\tMin. health\tName\tSpeed (m/s) (min)\tSpeed (max) [m/s]\tDodgeChanceMin (%)\tdodge chance "
             "max %\n"
             "35\t25\tfast, weak\t2.5\t3.5\t10\t25\n1,250\t1 250\ttough\t3e-1\t0.8\t0\t0\n",
             "type,health,speed,dodge chance,weight\n\"fast, "
             "weak\",'25-35,\"2,5-3,5\",\"0,1-0,25\",\ntough,1250,\"3e-1-0,8\",0,1",
         })
        EXPECT_EQ(must(read(text)), wanted) << text;
}

TEST(TypeTable, RefusesWhatIsWrongOrAmbiguousWithItsRowAndColumn) {
    const std::string head = "type;health;speed;dodge chance\n\n";
    for (const auto& [rows, cause] : std::vector<std::pair<std::string, std::string>>{
             {"a;1,250;1;0", "types.csv:3: error: in column B, 'health': '1,250' can be 1.25 or 1250"},
             {"a;1;2,5;0\nb;1;2.5;0", ":4: error: in column C, 'speed': '2.5' does not have the decimal mark ','"},
             {"a;07-Mar;1;0", "column B, 'health': '07-Mar' looks like a date"},
             {"a;03.07.2026;1;0", "looks like a date"},
             {"a;35-25;1;0", "the least, 35, is above the most, 25"},
             {"a;1;;0", "column C, 'speed': the cell is empty"},
             {"a;1;1", "column D, 'dodge chance': the cell is empty"},
             {"a;lots;1;0", "'lots' is not a number"},
             {"a;1e40;1;0", "'1e40' is not a number up to"},
             {"a;1;1;0\na;1;1;0", ":4: error: in column A, 'type': an earlier row has the type 'a'"},
             {";1;1;0", "the type has no name"},
             {"a;1;1;0\nTotal;1;1;0", ":4: error: in column A, 'type': this looks like a row of totals"},
             {"a;#DIV/0!;1;0", "is not a number"},
             {"a;1;1;0;5", "cells beyond column D"},
             {"\"a;1;1;0", "a quote is never closed"},
             {"", ":1: error: the table has no types"}})
        EXPECT_TRUE(fails_with(read(head + rows), cause)) << rows;
    EXPECT_TRUE(fails_with(read("type,health,health min,speed,dodge chance\n"), "it has B 'health', C 'health min'"));
    EXPECT_TRUE(fails_with(read("type,helth,speed,dodge chance\n"), "'health min' and 'health max'; it has none"));
    EXPECT_TRUE(fails_with(read(""), "types.csv:1: error: one column must be headed 'type'"));
}

} // namespace
} // namespace troupe::spawn

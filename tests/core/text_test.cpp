// Text, diagnostics and files.
#include "support/results.h"
#include "support/scratch_folder.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <array>

namespace troupe {
namespace {

using namespace std::string_view_literals;
using test::fails_with;
using test::must;

std::string decoded(std::string_view raw) { return must(decode_text(as_bytes(raw))); }

TEST(Text, EveryEncodingGivesTheSameText) {
    const std::string clean = "aŠá\nb\n";
    EXPECT_EQ(decoded(clean), clean);
    EXPECT_EQ(decoded("\ufeffaŠá\r\nb\r"), clean);
    EXPECT_EQ(decoded("a\x8a\xe1\r\nb\r\n"), clean);
    EXPECT_EQ(decoded("\xff\xfe\x61\0\x60\x01\xe1\0\n\0b\0\n\0"sv), clean);
    EXPECT_EQ(decoded("\xfe\xff\0\x61\x01\x60\0\xe1\0\n\0b\0\n"sv), clean);
    EXPECT_EQ(decoded("h\0i\0\x3d\xd8\x00\xde"sv), "hi\U0001F600");
}

TEST(Text, BinaryDataIsRefused) { EXPECT_TRUE(fails_with(decode_text(as_bytes("ab\0\1cd"sv)), "binary")); }

TEST(Text, OffsetsBecomeLines) {
    const LineIndex lines{"ab\n\ncd"};
    EXPECT_EQ(lines.line_of(2), 1);
    EXPECT_EQ(lines.line_of(3), 2);
    EXPECT_EQ(lines.line_of(99), 3);
}

TEST(Text, NumbersAsPeopleTypeThem) {
    EXPECT_EQ(parse_number(" +.5\u00a0"), 0.5);
    EXPECT_EQ(parse_number("-2e3"), -2000);
    for (const auto* bad : {"", "nan", "inf", "1,5", "1m", "+-1", "1e999"}) EXPECT_FALSE(parse_number(bad)) << bad;
}

TEST(Text, PointsAsPeopleTypeThem) {
    for (const auto* good : {"-1,0,2.5", "-1; 0; 2.5", "(-1, 0, 2.5)", "[ -1  0\t2.5 ]"}) {
        EXPECT_EQ(parse_point(good), (Vec3{-1, 0, 2.5f})) << good;
    }
    for (const auto* bad : {"1", "1,2", "1,2,", "1,2,3,4", "1,,3", "1,5;2", "1e99,0,0"}) {
        EXPECT_FALSE(parse_point(bad)) << bad;
    }
}

TEST(Text, SuggestsOnlyCloseNames) {
    constexpr std::array known{"Sequence"sv, "Fallback"sv, "speed"sv};
    EXPECT_EQ(did_you_mean("Sequnce", known), "; did you mean 'Sequence'?");
    EXPECT_EQ(did_you_mean("FALLBACK", known), "; did you mean 'Fallback'?");
    EXPECT_EQ(did_you_mean("sepde", known), "");
    EXPECT_EQ(did_you_mean("spede", known), "; did you mean 'speed'?");
}

TEST(Report, GivesAllProblemsInTheOrderOfTheirLines) {
    Report report;
    report.error("a.xml", 9, "late");
    report.warning("b.xml", 1, "other");
    report.error("a.xml", 2, "early");
    report.error("a.xml", 9, "late");
    EXPECT_EQ(report.finish().error().text(), "a.xml:2: error: early\na.xml:9: error: late\nb.xml:1: warning: other");
}

TEST(Report, WarningsAloneAreNoFailure) {
    Report report;
    Report warnings;
    report.warning("a.nav", 0, "odd");
    EXPECT_TRUE(report.finish(&warnings));
    ASSERT_EQ(warnings.diagnostics().size(), 1);
    EXPECT_EQ(warnings.diagnostics()[0].text(), "a.nav: warning: odd");
}

TEST(Files, AnAbandonedWriteLeavesTheOldFileAndNoLitter) {
    const test::ScratchFolder folder;
    const std::string path = folder.write("Šárka.txt", "precious");
    must(AtomicFile::create(path)).write("half");
    EXPECT_EQ(must(read_text_file(path)), "precious");
    must(write_file(path, as_bytes("new")));
    EXPECT_EQ(must(read_text_file(path)), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

TEST(Files, ALinkStillPointsAtTheReplacedFile) {
    const test::ScratchFolder folder;
    std::error_code problem;
    std::filesystem::create_symlink(folder.write("real", "old"), folder.path("link"), problem);
    if (problem == std::errc::function_not_supported) GTEST_SKIP() << "MinGW makes no links";
    must(write_file(folder.path("link"), as_bytes("new")));
    EXPECT_EQ(folder.read("real"), "new");
}

TEST(Files, FailuresNameTheFileAndTheCause) {
    const test::ScratchFolder folder;
    EXPECT_TRUE(fails_with(read_file(folder.path("gone.obj")), "gone.obj: error: cannot read the file: no such file"));
    EXPECT_TRUE(fails_with(read_file(folder.path()), "is a directory"));
    EXPECT_TRUE(fails_with(write_file(folder.path("no/folder.nav"), {}), "folder.nav: error: cannot write"));
#ifndef _WIN32
    EXPECT_TRUE(fails_with(write_file("/dev/full", as_bytes("x")), "no space left"));
#endif
}

TEST(Files, PathsAreRelativeToTheFileThatNamesThem) {
    EXPECT_EQ(path_beside("game/scenario.toml", "trees\\guard.xml"), "game/trees/guard.xml");
    EXPECT_EQ(path_beside("scenario.toml", "a.obj"), "a.obj");
    EXPECT_EQ(path_beside("game/scenario.toml", "/levels/a.obj"), "/levels/a.obj");
    EXPECT_EQ(extension_of("Hrad.v2.OBJ"), ".obj");
}

} // namespace
} // namespace troupe

// What the editor writes, and what it refuses to.
#include "support/property.h"
#include "support/results.h"
#include "support/scratch_folder.h"
#include "workbench/folio.h"
#include "workbench/spelling.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;
using test::fails_with;
using test::must;

/// One way in which editors store text. Its letters are those of Latin-1.
struct Habit {
    enum class Encoding : std::uint8_t { utf8, utf8_with_bom, windows, utf16 } encoding;
    std::string ending;

    std::string store(const std::vector<std::string>& latin_lines) const {
        std::string raw = encoding == Encoding::utf8_with_bom ? "\xef\xbb\xbf" : "";
        if (encoding == Encoding::utf16) raw = "\xff\xfe";
        for (const std::string& line : latin_lines) {
            for (const char letter : line + ending) {
                const auto code = static_cast<unsigned char>(letter);
                const bool takes_two = code >= 0x80 && encoding <= Encoding::utf8_with_bom;
                if (takes_two) raw += static_cast<char>(0xc0 | code >> 6);
                raw += takes_two ? static_cast<char>(code & 0xbf) : letter;
                if (encoding == Encoding::utf16) raw += '\0';
            }
        }
        return raw;
    }
};

TEST(Saving, AnEditedFileIsStoredAsItsAuthorsEditorWouldHaveIt) {
    test::for_all(200, [] {
        const auto line = rc::gen::container<std::string>(rc::gen::elementOf(std::string{"ab <>\t\"\xe9\xfc"}));
        const Habit habit{static_cast<Habit::Encoding>(*rc::gen::resize(100, rc::gen::inRange(0, 4))),
                          *rc::gen::element<std::string>("\n", "\r\n", "\r")};
        std::vector<std::string> lines = *rc::gen::resize(8, rc::gen::container<std::vector<std::string>>(line));
        lines.insert(lines.begin(), "<!-- caf\xe9 -->");
        const std::string before = habit.store(lines);
        RC_ASSERT(spelt_like(as_bytes(before), must(decode_text(as_bytes(before)))) == before);

        lines.insert(lines.begin() + *rc::gen::inRange<std::ptrdiff_t>(1, std::ssize(lines) + 1), *line);
        const std::string after = habit.store(lines);
        RC_ASSERT(spelt_like(as_bytes(before), must(decode_text(as_bytes(after)))) == after);
    });
}

TEST(Saving, LinesThatDidNotChangeKeepTheirOwnEndings) {
    EXPECT_EQ(spelt_like(as_bytes("a\r\nb\nc\r\nd"), "a\nb\nx\nd"), "a\r\nb\nx\r\nd");
}

TEST(Saving, EveryShippedFileSurvivesAnEditAndItsUndoing) {
    const test::ScratchFolder folder;
    int count = 0;
    for (const char* const shipped : {TROUPE_ROOT "/games", TROUPE_ROOT "/examples"}) {
        for (const fs::path& path : fs::recursive_directory_iterator{shipped}) {
            if (path.extension() != ".xml" && path.extension() != ".toml") continue;
            const Bytes original = must(read_file(path.string()));
            const Sheet sheet{"copy", folder.write("copy", as_text(original)), FileKind::behavior};
            const Reading opened = must(read(sheet));
            const std::string edited = must(save(sheet, opened.version, "\n" + opened.text));
            EXPECT_NE(edited, opened.version);
            EXPECT_EQ(must(save(sheet, edited, opened.text)), opened.version);
            EXPECT_EQ(folder.read("copy"), as_text(original)) << path;
            ++count;
        }
    }
    EXPECT_GT(count, 60);
}

TEST(Saving, AFileThatHasChangedOrAppearedOrIsLockedIsKept) {
    const test::ScratchFolder folder;
    const Sheet sheet{"a.xml", folder.path("a.xml"), FileKind::behavior};
    const std::string absent = must(read(sheet)).version;
    folder.write("a.xml", "theirs");
    EXPECT_TRUE(fails_with(save(sheet, absent, "mine"), "changed on the disk"));
    const std::string opened = must(read(sheet)).version;
    folder.write("a.xml", "THEIRS");
    EXPECT_TRUE(fails_with(save(sheet, opened, "mine"), "changed on the disk"));
    fs::permissions(sheet.path, fs::perms::owner_read);
    EXPECT_TRUE(fails_with(save(sheet, must(read(sheet)).version, "mine"), "read-only"));
    EXPECT_EQ(folder.read("a.xml"), "THEIRS");
}

TEST(Saving, OnlyTheScenariosFilesAndNewOnesInItsFolderCanBeNamed) {
    const test::ScratchFolder folder;
    Folio folio{folder.write("game/scenario.toml", ""), true};
    folio.add(folder.write("shared/guard.xml", "<root/>"));
    folio.add(folder.write("game/castle.obj", ""));
    folder.write("game/notes.xml", "<notes/>");
    fs::create_symlink(folder.path("nowhere.xml"), folder.path("game/link.xml"));

    EXPECT_EQ(must(folio.find("../shared/guard.xml")).kind, FileKind::behavior);
    EXPECT_EQ(must(folio.find_or_invent("near.toml")).kind, FileKind::queries);
    for (const std::string& name :
         std::vector<std::string>{"../new.xml", "sub/new.xml", folder.path("new.xml"), "run.sh", ".xml", "",
                                  "castle.obj", "notes.xml", "link.xml"})
        EXPECT_FALSE(folio.find_or_invent(name)) << name;
}

} // namespace
} // namespace troupe::cli

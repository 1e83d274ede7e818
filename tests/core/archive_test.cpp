// Field lists through saving, hashing, describing and validating, and the sealed file around them.
#include "support/property.h"
#include "support/results.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/detail/sealed_file.h>
#include <troupe/core/entities.h>
#include <troupe/core/inline_vector.h>
#include <troupe/core/validate.h>

namespace troupe {
namespace {

using test::fails_with;
using test::must;

enum class Mood : std::uint8_t { calm, angry };
constexpr std::array<std::string_view, 2> enum_names(Mood /*unused*/) { return {"calm", "angry"}; }

struct Npc {
    bool awake = false;
    Mood mood = Mood::calm;
    float speed = 1;
    std::string name{};
    std::optional<Vec3> goal{};
    std::vector<std::int64_t> visits{};
    InlineVector<EntityId, 2> friends{};

    void fields(auto& f) {
        f("awake", awake);
        f("mood", mood);
        f("speed", speed, Range{0.0f, 10.0f});
        f("name", name);
        f("goal", goal);
        f("visits", visits);
        f("friends", friends);
    }
};

Npc smith() {
    Npc npc{true, Mood::angry, 2.5f, "smith", Vec3{1, 2, 3}, {4, -5}};
    npc.friends.push_back({7, 1});
    return npc;
}

Bytes written(const auto& value) {
    Writer writer;
    read_fields(value, writer);
    return {writer.bytes().begin(), writer.bytes().end()};
}

template <class T>
Result<T> read(ByteView bytes) {
    T value;
    Reader reader{bytes};
    value.fields(reader);
    if (const auto result = reader.result(); !result) return result.error();
    return value;
}

TEST(Archive, EveryKindOfFieldComesBack) {
    const Npc npc = must(read<Npc>(written(smith())));
    EXPECT_TRUE(npc.awake);
    EXPECT_EQ(npc.mood, Mood::angry);
    EXPECT_EQ(npc.speed, 2.5f);
    EXPECT_EQ(npc.name, "smith");
    EXPECT_EQ(npc.goal, (Vec3{1, 2, 3}));
    EXPECT_EQ(npc.visits, (std::vector<std::int64_t>{4, -5}));
    ASSERT_EQ(npc.friends.size(), 1);
    EXPECT_EQ(npc.friends[0], (EntityId{7, 1}));
}

struct LaterNpc {
    std::string name{};
    int courage = 9;
    bool awake = false;

    void fields(auto& f) {
        f("name", name);
        f("courage", courage);
        f("awake", awake);
    }
};

TEST(Archive, FieldsCanBeAddedRemovedAndReordered) {
    const LaterNpc npc = must(read<LaterNpc>(written(smith())));
    EXPECT_EQ(npc.name, "smith");
    EXPECT_EQ(npc.courage, 9);
    EXPECT_TRUE(npc.awake);
}

TEST(Archive, RefusesValuesThatAFieldCannotHold) {
    EXPECT_TRUE(fails_with(read<Npc>(written(Npc{.speed = 11})), "'speed'"));
    EXPECT_TRUE(fails_with(read<Npc>(written(Npc{.goal = Vec3{0, std::nanf(""), 0}})), "'y'"));
    Writer writer;
    writer("mood", std::uint8_t{2});
    EXPECT_TRUE(fails_with(read<Npc>(writer.bytes()), "'mood'"));
    writer.clear();
    writer("friends", std::vector<EntityId>(3));
    EXPECT_TRUE(fails_with(read<Npc>(writer.bytes()), "'friends'"));
    writer.clear();
    writer("speed", 1.0);
    EXPECT_TRUE(fails_with(read<Npc>(writer.bytes()), "'speed'"));
}

TEST(Archive, DamagedBytesGiveAnErrorOrAValidValue) {
    test::for_all(500, [] {
        Bytes bytes = written(smith());
        const auto anywhere = rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()));
        bytes[*anywhere] = std::byte{*rc::gen::arbitrary<std::uint8_t>()};
        if (*rc::gen::arbitrary<bool>()) bytes.resize(*anywhere);
        if (const auto npc = read<Npc>(bytes)) {
            RC_ASSERT(npc->speed >= 0 && npc->speed <= 10);
            RC_ASSERT(npc->visits.size() <= bytes.size() / 8);
        }
    });
}

TEST(Archive, GroupsNest) {
    Writer writer;
    writer.groups("rows", 3, [&](std::size_t row) { writer.group("cell", [&] { writer("value", row * row); }); });
    Reader reader{writer.bytes()};
    std::vector<std::size_t> values;
    reader.groups("rows", [&](std::size_t) { reader.group("cell", [&] { reader("value", values.emplace_back()); }); });
    EXPECT_EQ(values, (std::vector<std::size_t>{0, 1, 4}));
    EXPECT_FALSE(reader.failed());
}

TEST(Archive, TheHashFollowsTheFields) {
    Npc changed = smith();
    EXPECT_EQ(hash_fields(changed), hash_fields(smith()));
    changed.friends[0].generation = 2;
    EXPECT_NE(hash_fields(changed), hash_fields(smith()));
}

TEST(Describe, ShowsFieldsAsText) {
    Entities entities;
    Npc npc = smith();
    npc.friends[0] = must(entities.create("miller"));
    Description description;
    Describer describer{description, &entities};
    read_fields(npc, describer);
    EXPECT_EQ(description.text(), "awake: true\nmood: angry\nspeed: 2.5\nname: smith\ngoal: (1, 2, 3)\n"
                                  "visits:\n  0: 4\n  1: -5\nfriends:\n  0: miller\n");
    EXPECT_EQ(description.find("visits.1")->value, "-5");
    EXPECT_EQ(description.find("visits.2"), nullptr);
}

TEST(Validate, NamesEveryBadField) {
    EXPECT_TRUE(validate(smith()));
    const auto result = validate(Npc{.speed = -1, .goal = Vec3{infinity, 0, 0}});
    EXPECT_TRUE(fails_with(result, "'speed' must be from 0 to 10, not -1"));
    EXPECT_TRUE(fails_with(result, "'goal.x' must be a finite number"));
}

constexpr FileKind letter{"LTTR", "letter", 2};

TEST(SealedFile, KeepsContentOfAnySize) {
    for (const std::size_t size : {0, 1, 3'000'000}) {
        const std::string content(size, 'a');
        const Unsealed file = must(unseal(letter, seal(letter, as_bytes(content))));
        EXPECT_EQ(file.version, 2);
        EXPECT_TRUE(as_text(file.content) == content);
    }
}

TEST(SealedFile, RefusesEveryCutAndEveryChangedByte) {
    const Bytes good = seal(letter, written(smith()));
    for (std::size_t at = 0; at < good.size(); ++at) {
        EXPECT_FALSE(unseal(letter, ByteView{good}.first(at))) << at;
        Bytes bad = good;
        bad[at] ^= std::byte{1};
        EXPECT_FALSE(unseal(letter, bad)) << at;
    }
}

TEST(SealedFile, NamesAWrongKindAndANewerVersion) {
    EXPECT_TRUE(fails_with(unseal(letter, seal({"NOTE", "note", 1}, {})), "not a Troupe letter"));
    EXPECT_TRUE(fails_with(unseal(letter, seal({"LTTR", "letter", 3}, {})), "newer Troupe"));
}

} // namespace
} // namespace troupe

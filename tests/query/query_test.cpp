// Generating, scoring and picking, on a floor with one wall.
#include "support/results.h"
#include "support/scenes.h"

#include <troupe/collision/level_collision.h>
#include <troupe/core/archive.h>
#include <troupe/nav/path.h>
#include <troupe/query/query.h>

#include <set>

namespace troupe::query {
namespace {

using test::fails_with;
using test::must;

/// Self is at the origin. The target is 10 m along z, and the wall 5 m along z to the west.
class Yard final : public Surroundings {
public:
    const NavMesh& mesh() const override { return mesh_; }
    const Collision& collision() const override { return solids_; }
    PathFinder& finder() const override { return finder_; }
    void resolve(std::string_view context, FunctionRef<void(const Spot&)> add) const override {
        if (context == "self") add({});
        if (context == "target") add({{0, 0, 10}});
    }
    void for_each_object(std::string_view /*tag*/, FunctionRef<void(const Point&)> visit) const override {
        for (const float x : {2.0f, 4.0f, 10.0f}) visit({{x, 0, 0}});
    }
    bool has_tag(const Point& /*point*/, std::string_view /*tag*/) const override { return false; }

private:
    NavMesh mesh_ = test::baked(test::floor_with({{-12, 5, -1, 6}}), {.cover = true});
    collision::LevelCollision solids_ = must(collision::LevelCollision::create(mesh_.geometry()));
    mutable PathFinder finder_{mesh_};
};

class Queries : public testing::Test {
protected:
    Query compile(GeneratorDef generator, std::vector<TestDef> tests, Pick pick = Pick::best) const {
        return must(Query::compile({.name = "q", .pick = pick, .options = {{{std::move(generator)}, std::move(tests)}}},
                                   toolbox));
    }
    query::Run run(const Query& query, std::uint64_t seed = 1, bool is_thorough = false) const {
        query::Run run;
        run.begin(query, yard, seed, is_thorough);
        run.advance(query, yard, 1 << 30);
        return run;
    }
    static Vec3 winner(const query::Run& run) { return run.candidates()[run.winners().front()].point.position; }
    std::vector<float> scores(const TestDef& test) const {
        const query::Run done = run(compile(three, {test}, Pick::all));
        std::vector<float> all(done.candidates().size());
        std::ranges::transform(done.candidates(), all.begin(),
                               [](const Candidate& one) { return std::round(one.score * 100) / 100; });
        return all;
    }

    Yard yard;
    Toolbox toolbox;
    GeneratorDef three{.type = "objects", .radius = 20, .tag = "any"};
};

TEST_F(Queries, ScoresAreClampedNormalisedBentAndWeighted) {
    using Scores = std::vector<float>;
    EXPECT_EQ(scores({.type = "distance", .weight = 1}), (Scores{0.2f, 0.4f, 1}));
    EXPECT_EQ(scores({.type = "distance", .weight = 1, .normalize = Normalize::lowest}), (Scores{0, 0.25f, 1}));
    EXPECT_EQ(scores({.type = "distance", .weight = 2, .curve = Curve::square}), (Scores{0.08f, 0.32f, 2}));
    EXPECT_EQ(scores({.type = "distance", .weight = 1, .curve = Curve::inverse}), (Scores{0.8f, 0.6f, 0}));
    EXPECT_EQ(scores({.type = "distance", .weight = 1, .curve = Curve::root}), (Scores{0.45f, 0.63f, 1}));
    EXPECT_EQ(scores({.type = "distance", .weight = 1, .clamp_max = 4}), (Scores{0.5f, 1, 1}));
}

TEST_F(Queries, GeneratorsMakeTheirShapesOnTheMesh) {
    const auto count = [&](GeneratorDef generator) {
        const query::Run done = run(compile(std::move(generator), {}, Pick::all));
        return done.outcome() == Outcome::found ? done.winners().size() : 0;
    };
    EXPECT_EQ(count({.type = "grid", .radius = 3, .spacing = 3}), 9U);
    EXPECT_EQ(count({.type = "circle", .radius = 4}), 8U);
    EXPECT_EQ(count({.type = "circle", .radius = 40}), 0U);
    EXPECT_EQ(count({.type = "ring", .radius = 4, .rings = 2}), 16U);
    EXPECT_EQ(count({.type = "cone", .radius = 4, .count = 3}), 6U);
    // The corners are too far to walk to.
    EXPECT_EQ(count({.type = "path_grid", .radius = 3.5f, .spacing = 3}), 5U);
    const auto cover = run(compile({.type = "cover", .radius = 20, .towards = "target"}, {}));
    ASSERT_FALSE(cover.candidates().empty());
    // Behind the wall, or at its far end.
    for (const Candidate& one : cover.candidates()) EXPECT_TRUE(one.point.position.z < 5 || one.point.position.x < -12);
}

TEST_F(Queries, OverlapFindsAWallOrAPlaceWithinItsRadius) {
    using Scores = std::vector<float>;
    // The three are 5.8, 7.1 and 12.1 m from the wall, and 10.2, 10.8 and 14.1 m from the target.
    EXPECT_EQ(scores({.type = "overlap", .radius = 5, .weight = 1}), (Scores{0, 0, 0}));
    EXPECT_EQ(scores({.type = "overlap", .radius = 6.5f, .weight = 1}), (Scores{1, 0, 0}));
    EXPECT_EQ(scores({.type = "overlap", .to = "target", .radius = 11, .weight = 1}), (Scores{1, 1, 0}));
}

TEST_F(Queries, PicksAreWithinAShareOfTheBestScore) {
    const GeneratorDef row{.type = "cone", .radius = 4, .spacing = 0.5f, .count = 1};
    const auto picked = [&](Pick pick) {
        std::set<long> halves;
        for (std::uint64_t seed = 0; seed < 40; ++seed)
            halves.insert(std::lround(
                2 * winner(run(compile(row, {{.type = "distance", .max = 3.7f, .weight = 1}}, pick), seed)).z));
        return halves;
    };
    EXPECT_EQ(picked(Pick::best), std::set{7L});
    EXPECT_EQ(picked(Pick::best_5), std::set{7L});
    EXPECT_EQ(picked(Pick::best_25), (std::set{6L, 7L}));
}

TEST_F(Queries, PuttingOffCostlyTestsNeverChangesTheWinner) {
    Random random{7};
    std::uint64_t lazy_work = 0;
    std::uint64_t whole_work = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const Query query = compile({.type = "grid", .spacing = 2.5f},
                                    {{.type = "path_length", .max = random.between(8, 20)},
                                     {.type = "sight", .to = "target", .weight = random.between(-1, 1)},
                                     {.type = "random", .weight = random.unit()},
                                     {.type = "distance", .to = "target", .weight = random.between(-2, 2)}},
                                    seed % 2 == 0 ? Pick::best : Pick::best_25);
        const query::Run lazy = run(query, seed);
        const query::Run whole = run(query, seed, true);
        ASSERT_EQ(winner(lazy), winner(whole)) << seed;
        lazy_work += lazy.work();
        whole_work += whole.work();
    }
    EXPECT_LT(2 * lazy_work, whole_work);
}

TEST_F(Queries, APointWithNoValueIsDroppedWhateverTheWeight) {
    toolbox.add("patchy",
                TestType{[](const TestCall& p) { return p.point.position.x < 3 ? no_value : p.point.position.x; }});
    EXPECT_NEAR(winner(run(compile(three, {{.type = "patchy", .weight = -1}}))).x, 4, 0.01);
}

TEST_F(Queries, SpanTicksAndSaves) {
    const Query query = compile(
        {.type = "grid"}, {{.type = "sight", .to = "target", .is = false}, {.type = "path_length", .weight = -1}});
    query::Run sliced;
    sliced.begin(query, yard, 1);
    int slices = 0;
    for (; sliced.advance(query, yard, 100) == Outcome::running; ++slices) {
        Writer writer;
        writer("run", sliced);
        sliced = query::Run{};
        Reader reader{writer.bytes()};
        reader("run", sliced);
        must(reader.result());
    }
    EXPECT_GT(slices, 10);
    EXPECT_EQ(winner(sliced), winner(run(query)));
    EXPECT_TRUE(yard.collision().cast_one({{0, 1.6f, 10}, winner(sliced) + Vec3{0, 1.5f, 0}}).blocked());
}

TEST_F(Queries, FallBackOnLaterOptionsAndTakeAUsersOwnParts) {
    toolbox.add("pair", GeneratorType{[](const GeneratorCall& s) {
                    for (const float x : {-3.0f, 3.0f}) s.add({s.centre.position + Vec3{x, 0, 0}});
                }});
    toolbox.add("east", TestType{[](const TestCall& p) { return p.point.position.x; }});
    const query::Run done =
        run(must(Query::compile({.options = {{{three}, {{.type = "distance", .min = 50}}},
                                             {{{.type = "pair"}}, {{.type = "east", .weight = 1}}}}},
                                toolbox)));
    EXPECT_EQ(done.option(), 1U);
    EXPECT_NEAR(winner(done).x, 3, 0.01);
}

TEST_F(Queries, MistakesAreRefusedWithTheirLines) {
    const auto with = [&](TestDef test) {
        return Query::compile({.options = {{{three}, {std::move(test)}}}, .file = "q.toml"}, toolbox);
    };
    EXPECT_TRUE(fails_with(with({.type = "distanse", .weight = 1, .line = 4}), "q.toml:4"));
    EXPECT_TRUE(fails_with(with({.type = "distance", .to = "traget", .weight = 1}), "did you mean 'target'?"));
    EXPECT_TRUE(fails_with(with({.type = "distance", .is = true}), "takes min or max"));
    EXPECT_TRUE(fails_with(Query::compile({.options = {{{{.type = "grid", .radius = 32, .spacing = 1}}}}}, toolbox),
                           "more than 4096 points"));
    EXPECT_TRUE(fails_with(with({.type = "distance"}), "does nothing"));
}

} // namespace
} // namespace troupe::query

// Recordings: written, cut, damaged and run again.
#include "support/scratch_folder.h"
#include "support/town.h"

#include <troupe/core/jobs.h>
#include <troupe/inspect/recording.h>

namespace troupe::inspect {
namespace {

using test::fails_with;
using test::must;

class Recordings : public testing::Test {
protected:
    struct Town : test::Stage {
        explicit Town(const WorldDef& def = {}) : test::Stage(mesh(), def) { test::populate(world, 10); }
    };

    static const NavMesh& mesh() {
        static const NavMesh one = test::town_mesh();
        return one;
    }

    /// `before` runs ahead of each step, and returns its inputs.
    Recording record(World& world, int ticks, const std::function<Inputs(int)>& before = {}) const {
        Recorder recorder = must(Recorder::create(path, world));
        for (int tick = 1; tick <= ticks; ++tick) {
            const Inputs inputs = before ? before(tick) : Inputs{};
            world.step();
            must(recorder.add(world, inputs));
        }
        must(recorder.finish());
        return must(Recording::open(path));
    }

    static Replay replay(Recording& recording, World& world) {
        return must(recording.replay(world, [&](const Inputs&) { world.step(); }));
    }

    test::ScratchFolder folder;
    std::string path = folder.path("run.trec");
};

TEST_F(Recordings, ChangeNothingAndRunAgainToTheSameHashOnOtherThreads) {
    ThreadPool pool{3};
    Town recorded{{.scheduler = &pool}};
    Town alone;
    Recording recording = record(recorded.world, 150);
    alone.run(5);
    EXPECT_EQ(recorded.world.hash(), alone.world.hash());
    EXPECT_EQ(recording.ticks(), 150U);
    EXPECT_EQ(recording.flaw(), "");

    Town again;
    const Replay outcome = replay(recording, again.world);
    EXPECT_FALSE(outcome.divergence || outcome.is_loose);
    EXPECT_EQ(again.world.hash(), alone.world.hash());
}

TEST_F(Recordings, NameTheFirstTickAndAgentThatDiffer) {
    Town recorded;
    Recording recording = record(recorded.world, 80);
    Random random{4};
    for (int round = 0; round < 5; ++round) {
        Town again;
        World& world = again.world;
        const Tick tick = 2 + random.below(78);
        const AgentId victim = world.agents()[random.below(10)];
        const std::string name{world.name(victim)};
        const Replay outcome = must(recording.replay(world, [&](const Inputs&) {
            world.step();
            if (world.tick() == tick) must(world.teleport(victim, test::somewhere(mesh(), random)));
        }));
        const Divergence first = outcome.divergence.value_or(Divergence{});
        EXPECT_EQ(first.tick, tick);
        EXPECT_EQ(first.agent, name);
        EXPECT_EQ(first.faculty, Faculty::motion);
    }
}

TEST_F(Recordings, HoldEditsTheHostsOrdersChangesOfTheMeshAndLoads) {
    const auto obey = [](World& world, const std::string& order) {
        if (order == "cart") must(world.put_obstacle({"cart", {{-3, 0, -3}, {3, 2, 3}}}));
    };
    Town recorded;
    World& world = recorded.world;
    Bytes save;
    Recording recording = record(world, 90, [&](int tick) {
        Inputs inputs{.host = tick == 10 ? "cart" : ""};
        if (tick == 20) inputs.edits.push_back({std::string{world.name(world.agents()[1])}, "last_seen", "1, 0, 2"});
        if (tick == 30) save = world.save();
        if (tick == 70) must(world.load(save));
        obey(world, inputs.host);
        for (const KeyEdit& edit : inputs.edits) must(apply(world, edit));
        return inputs;
    });

    Town again;
    must(again.world.load(recording.first_save()));
    const Replay outcome = must(recording.replay(again.world, [&](const Inputs& inputs) {
        obey(again.world, inputs.host);
        again.world.step();
    }));
    EXPECT_FALSE(outcome.divergence);
    EXPECT_EQ(again.world.tick(), 50U);
    EXPECT_EQ(again.world.hash(), world.hash());

    Town deaf;
    EXPECT_EQ(replay(recording, deaf.world).divergence.value_or(Divergence{}).tick, 10U);
}

TEST_F(Recordings, AnswerForACollisionThatIsNoLongerThere) {
    Town recorded;
    Recording recording = record(recorded.world, 150);
    const auto nothing =
        must(collision::LevelCollision::create(std::make_shared<Geometry>(test::floor_with({}).geometry)));
    const auto hash_without_walls = [&](bool replays) {
        World world = must(World::create({.navmesh = mesh(), .collision = &nothing}));
        test::populate(world, 10);
        if (replays) replay(recording, world);
        while (world.tick() < 150) world.step();
        return world.hash();
    };
    EXPECT_NE(hash_without_walls(false), recorded.world.hash());
    EXPECT_EQ(hash_without_walls(true), recorded.world.hash());
}

TEST_F(Recordings, HoldEveryTickThatWasAddedWhereverTheyAreCutOrDamaged) {
    Town town;
    Recorder recorder = must(Recorder::create(path, town.world));
    std::vector<std::size_t> ends{folder.read("run.trec").size()};
    for (int tick = 1; tick <= 70; ++tick) {
        town.step();
        must(recorder.add(town.world));
        ends.push_back(folder.read("run.trec").size());
    }
    const std::string whole = folder.read("run.trec");
    Random random{9};
    for (int round = 0; round < 60; ++round) {
        const std::size_t near = ends[random.below(70)];
        const std::size_t place = round < 5 ? random.below(static_cast<std::uint32_t>(ends[0]))
                                            : near + random.below(round % 2 == 0 ? 14 : 200);
        const auto kept = std::ranges::upper_bound(ends, place) - ends.begin();
        for (const bool is_cut : {true, false}) {
            std::string spoilt = is_cut ? whole.substr(0, place) : whole;
            if (!is_cut) spoilt.at(place) ^= static_cast<char>(1 << random.below(8));
            auto recording = Recording::open(folder.write("spoilt.trec", spoilt));
            if (kept == 0) {
                EXPECT_TRUE(fails_with(recording, "spoilt.trec"));
                continue;
            }
            ASSERT_TRUE(recording) << place;
            EXPECT_EQ(recording->ticks(), static_cast<std::size_t>(kept - 1)) << place;
            EXPECT_EQ(recording->flaw(), is_cut ? "is cut short" : "is damaged") << place;
            EXPECT_TRUE(recording->check());
        }
    }
}

TEST_F(Recordings, FailWithACause) {
    Town town;
    EXPECT_TRUE(fails_with(Recorder::create(folder.write("file", "") + "/run.trec", town.world), "cannot"));
    EXPECT_TRUE(fails_with(Recording::open(folder.path("none.trec")), "cannot read"));
    EXPECT_TRUE(fails_with(Recording::open(folder.write("a.trec", as_text(town.world.save()))), "recording"));

    Recorder recorder = must(Recorder::create(path, town.world, {.can_replay = false}));
    must(recorder.finish());
    EXPECT_TRUE(fails_with(recorder.add(town.world), "finished"));
    EXPECT_TRUE(fails_with(must(Recording::open(path)).replay(town.world, [](const Inputs&) {}), "viewing only"));
    EXPECT_TRUE(fails_with(apply(town.world, {"nobody", "sees", "true"}), "'nobody'"));
}

} // namespace
} // namespace troupe::inspect

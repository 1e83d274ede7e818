// What must hold for any crowd: budgets, consistent events, determinism, saves and steady memory.
#include "stage.h"
#include "support/counting_memory.h"

#include <troupe/core/random.h>

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace troupe::sense {
namespace {

Vec3 anywhere(Random& random, float reach) { return {random.between(-reach, reach), 0, random.between(-reach, reach)}; }

// Three factions and bystanders who wander among walls, make noises, and come and go.
struct Brawl : Stage {
    Brawl(std::uint64_t seed, int count, std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : Stage(memory), random(seed) {
        for (int index = 0; index < 5; ++index) {
            const Vec3 centre = anywhere(random, 15);
            collision.walls.push_back({.z = centre.z, .min_x = centre.x - 5, .max_x = centre.x + 5});
        }
        const FactionId peaceful = perception.factions().add("a");
        perception.factions().set_attitude(peaceful, perception.factions().add("b"), Attitude::neutral);
        for (int index = 0; index < count; ++index) walkers.push_back(newcomer());
    }

    struct Walker {
        AgentId id;
        Pose pose;
    };

    Walker newcomer() {
        constexpr std::array<std::string_view, 4> factions{"", "a", "b", "c"};
        const SensesDef senses{.memory = random.between(0, 1), .notices = static_cast<Notices>(random.below(3))};
        const Vec3 position = anywhere(random, 15);
        return {add("", factions[random.below(4)], position, senses), {.position = position}};
    }
    void wander() {
        for (Walker& walker : walkers) {
            if (random.chance(0.1f)) walker.pose.facing = random.direction();
            walker.pose.position = walker.pose.position + lift(walker.pose.facing * 0.3f);
            perception.set_pose(walker.id, walker.pose);
            if (random.chance(0.1f)) perception.make_noise({walker.pose.position, 8, walker.id});
        }
        if (random.chance(0.2f)) perception.make_noise({anywhere(random, 15), 12});
    }
    void churn() {
        wander();
        Walker& leaver = walkers[random.below(static_cast<std::uint32_t>(walkers.size()))];
        remove(leaver.id);
        leaver = newcomer();
    }

    Random random;
    std::vector<Walker> walkers;
};

void expect_same_step(const Stage& a, const Stage& b) {
    const Percepts first = a.perception.percepts();
    const Percepts second = b.perception.percepts();
    EXPECT_TRUE(std::ranges::equal(first.seen, second.seen) && std::ranges::equal(first.heard, second.heard));
    EXPECT_TRUE(std::ranges::equal(first.lost, second.lost) && std::ranges::equal(first.forgot, second.forgot));
    EXPECT_EQ(hash_bytes(a.save()), hash_bytes(b.save()));
}

// What a host that follows the events alone believes: for each known pair, whether the target is visible.
class Follower {
public:
    void follow(const Percepts& percepts) {
        for (const Percept& percept : percepts.seen) EXPECT_FALSE(std::exchange(visible_[pair_of(percept)], true));
        for (const Percept& percept : percepts.heard) {
            if (percept.target) visible_.try_emplace(pair_of(percept), false);
        }
        for (const Percept& percept : percepts.lost) EXPECT_TRUE(std::exchange(visible_.at(pair_of(percept)), false));
        for (const Percept& percept : percepts.forgot) {
            EXPECT_FALSE(visible_.at(pair_of(percept)));
            visible_.erase(pair_of(percept));
        }
    }
    void expect_to_match(const Brawl& brawl) {
        std::erase_if(visible_, [&](const auto& entry) { return !brawl.entities.alive(entry.first.first); });
        std::map<Pair, bool> truth;
        for (const auto& walker : brawl.walkers) {
            for (const Contact& contact : brawl.perception.contacts(walker.id)) {
                truth[{walker.id, contact.target}] = contact.visible;
            }
        }
        EXPECT_FALSE(truth.empty());
        EXPECT_TRUE(truth == visible_);
    }

private:
    using Pair = std::pair<AgentId, AgentId>;
    static Pair pair_of(const Percept& percept) { return {percept.observer, percept.target}; }
    std::map<Pair, bool> visible_;
};

TEST(Crowd, EventsAloneTellWhatEverybodyKnows) {
    for (const int budget : {64, 400, 5000}) {
        Brawl brawl(budget, 60);
        brawl.ray_budget = budget;
        Follower follower;
        for (int tick = 0; tick < 120 && !HasFailure(); ++tick) {
            brawl.churn();
            brawl.step();
            follower.follow(brawl.perception.percepts());
            follower.expect_to_match(brawl);
            EXPECT_LE(brawl.perception.stats().rays, budget);
            EXPECT_EQ(brawl.perception.stats().rays, brawl.collision.rays_cast.exchange(0));
        }
    }
}

TEST(Crowd, SeesWhatComparingEveryPairSees) {
    for (const Vec3 origin : {Vec3{}, Vec3{-5000, 0, 5000}}) {
        Stage stage;
        Random random(3);
        std::map<AgentId, Vec3> places;
        for (int index = 0; index < 250; ++index) {
            const Vec3 place = origin + anywhere(random, 200);
            places[stage.add("", "a", place, {.field_of_view = 360, .notices = Notices::everyone})] = place;
        }
        stage.run(1);
        for (const auto& [observer, here] : places) {
            std::set<AgentId> expected;
            for (const auto& [target, there] : places) {
                if (target != observer && distance(here, there) <= 20) expected.insert(target);
            }
            std::set<AgentId> known;
            for (const Contact& contact : stage.perception.contacts(observer)) known.insert(contact.target);
            EXPECT_TRUE(std::ranges::includes(expected, known));
            EXPECT_EQ(known.size(), std::min(expected.size(), max_contacts));
        }
    }
}

TEST(Crowd, AShortBudgetDelaysEveryLookWithinTheStatedBound) {
    Stage stage;
    stage.ray_budget = 96;
    const SensesDef senses{.field_of_view = 360, .look_rate = 30};
    std::vector<AgentId> agents(40);
    for (std::size_t index = 0; index < agents.size(); ++index) {
        agents[index] = stage.add("", index % 2 == 0 ? "a" : "b", {0.1f * static_cast<float>(index), 0, 0}, senses);
    }
    constexpr Tick bound = 40 / (96 / 48); // With no noises, half of the budget goes by turns.
    for (int tick = 0; tick < 100; ++tick) {
        stage.step();
        EXPECT_GT(stage.perception.stats().looks_waiting, 0);
        if (stage.clock.now < bound) continue;
        for (const AgentId agent : agents) {
            ASSERT_NE(stage.perception.attended(agent), nullptr);
            EXPECT_LE(stage.clock.now - stage.perception.attended(agent)->sensed_at, bound);
        }
    }
}

TEST(Crowd, ThoseWithAnEnemyInMindLookFirst) {
    Stage stage;
    stage.ray_budget = 96;
    stage.collision.walls = {{.z = 105}};
    const AgentId guard = stage.add_guard({.look_rate = 30});
    stage.add_thief({0, 0, 5});
    for (int index = 0; index < 20; ++index) {
        stage.add("", "watch", {0, 0, 100}, {.look_rate = 30});
        stage.add_thief({0, 0, 110}, "");
    }
    stage.run(1);
    for (int tick = 0; tick < 20; ++tick) {
        stage.step();
        EXPECT_GT(stage.perception.stats().looks_waiting, 0);
        EXPECT_EQ(stage.perception.attended(guard)->sensed_at, stage.clock.now - 1);
    }
}

TEST(Crowd, MovingAHiddenSilentTargetChangesNothingInItsObserver) {
    std::array<Stage, 2> stages;
    std::vector<AgentId> thieves(10);
    AgentId guard;
    for (Stage& stage : stages) {
        stage.collision.walls = {{.z = 10}};
        guard = stage.add_guard({.memory = 1});
        for (AgentId& thief : thieves) thief = stage.add_thief({0, 0, 5}, "");
    }
    Random random(8);
    for (int tick = 0; tick < 900 && !HasFailure(); ++tick) {
        const AgentId mover = thieves[random.below(10)];
        const bool hides = random.chance(0.2f);
        const Vec3 in_the_open{random.between(-2, 2), 0, random.between(2, 9)};
        for (Stage& stage : stages) {
            stage.move(mover, hides ? Vec3{random.between(-20, 20), 0, random.between(11, 30)} : in_the_open);
        }
        EXPECT_EQ(stages[0].run(0.01f), stages[1].run(0.01f));
        EXPECT_TRUE(std::ranges::equal(stages[0].perception.contacts(guard), stages[1].perception.contacts(guard)));
        EXPECT_EQ(stages[0].perception.attended(guard)->target, stages[1].perception.attended(guard)->target);
    }
}

TEST(Crowd, IsTheSameOnOneAndFourThreads) {
    ThreadPool pool(4);
    Brawl alone(5, 400);
    Brawl together(5, 400);
    together.scheduler = &pool;
    for (int tick = 0; tick < 20 && !HasFailure(); ++tick) {
        for (Brawl* brawl : {&alone, &together}) {
            brawl->churn();
            brawl->step();
        }
        expect_same_step(alone, together);
    }
}

TEST(Crowd, IsTheSameAcrossASaveAtEveryTick) {
    Brawl original(6, 40);
    Brawl reloaded(6, 40);
    for (int tick = 0; tick < 90 && !HasFailure(); ++tick) {
        original.churn();
        reloaded.churn();
        test::must(reloaded.load(reloaded.save()));
        for (Brawl* brawl : {&original, &reloaded}) {
            brawl->ray_budget = tick < 45 ? 80 : 2048;
            brawl->step();
        }
        expect_same_step(original, reloaded);
    }
}

TEST(Crowd, ADamagedSaveIsRefusedOrRuns) {
    Brawl brawl(7, 6);
    for (int tick = 0; tick < 20; ++tick) {
        brawl.step();
        brawl.churn();
    }
    const Bytes whole = brawl.save();
    int refusals = 0;
    for (std::size_t offset = 0; offset < whole.size(); ++offset) {
        Bytes damaged = whole;
        damaged[offset] ^= static_cast<std::byte>(1 + brawl.random.below(255));
        if (brawl.load(damaged)) {
            brawl.step();
        } else {
            ++refusals;
        }
    }
    EXPECT_GT(refusals, 0);
}

TEST(Crowd, ASteadyStepAllocatesNothing) {
    test::CountingMemory memory;
    Brawl brawl(9, 100, &memory);
    brawl.step();
    EXPECT_GT(std::exchange(memory.allocations, 0), 0);
    for (int tick = 0; tick < 100; ++tick) {
        brawl.wander();
        brawl.step();
    }
    EXPECT_EQ(memory.allocations, 0);
}

} // namespace
} // namespace troupe::sense

#include "enemies.h"

#include <troupe/core/archive.h>
#include <troupe/spawn/director.h>

#include <map>
#include <set>

namespace troupe::spawn {
namespace {

using test::must;

/// Each who rises stands on its point for some ticks, and lives for some more.
class Pit final : public Arena {
public:
    explicit Pit(WavesDef waves) : def(std::move(waves)) {
        for (int i = 0; i < 12; ++i) def.points.push_back({static_cast<float>(i), 0, 0});
        must(Director::check(def));
    }

    bool is_alive(AgentId agent) const override { return clock.now < born[agent.index] + lifetime; }
    bool is_free(Vec3 point) const override { return !left_at.contains(point.x) || left_at.at(point.x) <= clock.now; }
    AgentId spawn(const Rising& rising) override {
        if (refuses) return {};
        EXPECT_TRUE(is_free(rising.position));
        left_at[rising.position.x] = clock.now + 3;
        risen.push_back(rising);
        born.push_back(clock.now);
        return {static_cast<std::uint32_t>(born.size() - 1), 1};
    }

    void step() {
        ++clock.now;
        const WaveNews news = director.step(def, generator, clock, *this);
        if (news.has_started) starts.emplace_back(clock.now, director.budget());
        if (news.has_ended) ends.push_back(clock.now);
        max_alive = std::max(max_alive, director.alive().size());
    }
    void finish() {
        while (!director.is_over(def) && clock.now < 100'000) step();
    }

    WavesDef def;
    Generator generator = must(Generator::create(test::enemies()));
    Director director;
    Clock clock;
    Tick lifetime = 200;
    bool refuses = false;
    std::vector<Rising> risen;
    std::vector<Tick> born;
    std::map<float, Tick> left_at;
    std::vector<std::pair<Tick, double>> starts;
    std::vector<Tick> ends;
    std::size_t max_alive = 0;
};

TEST(Director, TenWavesSpendExactlyTheirBudgetsAndTheLastHasABossBeside) {
    Pit pit{{.last = 10, .pause = 2}};
    pit.finish();
    const std::array budgets{20.0, 34.0, 50.8, 70.96, 95.152, 124.1824, 159.0189, 200.8227, 250.9872, 311.1846};
    ASSERT_EQ(pit.starts.size(), 10U);
    ASSERT_EQ(pit.ends.size(), 10U);
    std::map<int, int> spent;
    std::map<int, Tick> last_born;
    for (std::size_t i = 0; i < pit.risen.size(); ++i) {
        spent[pit.risen[i].wave] += pit.risen[i].individual.points;
        last_born[pit.risen[i].wave] = pit.born[i];
    }
    for (int wave = 1; wave <= 10; ++wave) {
        EXPECT_NEAR(pit.starts[wave - 1].second, budgets[wave - 1], 1e-4);
        EXPECT_EQ(spent[wave], static_cast<int>(budgets[wave - 1]));
        EXPECT_EQ(pit.ends[wave - 1], last_born[wave] + pit.lifetime) << "it ends with its last enemy";
        EXPECT_TRUE(wave == 10 || pit.starts[wave].first == pit.ends[wave - 1] + 60);
    }
    EXPECT_EQ(std::ranges::count(pit.risen, true, &Rising::is_boss), 1);
    EXPECT_EQ(std::ranges::find(pit.risen, true, &Rising::is_boss)->wave, 10);
    EXPECT_EQ(pit.left_at.size(), 12U);
    EXPECT_GT(pit.max_alive, 90U);
}

TEST(Director, KeepsToACapAndAnIntervalAndSpendsNothingOnARefusal) {
    Pit pit{{.last = 3, .interval = 0.5f, .max_alive = 4}};
    pit.refuses = true;
    for (int tick = 0; tick < 50; ++tick) pit.step();
    EXPECT_EQ(pit.director.points_left(), 20);
    pit.refuses = false;
    pit.finish();
    EXPECT_EQ(pit.ends.size(), 3U);
    EXPECT_EQ(pit.max_alive, 4U);
    for (std::size_t i = 1; i < pit.born.size(); ++i) EXPECT_GE(pit.born[i] - pit.born[i - 1], 15);
}

TEST(Director, AnArchetypeCanHoldFromOneBossToTheNext) {
    Pit pit{{.growth = 1, .increment = 0, .last = 40, .archetype_lasts = 10}};
    pit.lifetime = 1;
    pit.finish();
    std::map<int, std::set<std::uint32_t>> by_stretch;
    for (const Rising& one : pit.risen) by_stretch[(one.wave - 1) / 10].insert(one.individual.archetype.value());
    for (int stretch = 0; stretch < 4; ++stretch) {
        EXPECT_EQ(by_stretch[stretch].size(), 1U);
        EXPECT_NE(by_stretch[stretch], by_stretch[stretch + 1]);
    }
}

TEST(Director, GoesOnTheSameAfterASaveAtAnyTick) {
    const WavesDef def{.last = 4, .boss_every = 2, .archetype_lasts = 2, .pause = 1, .interval = 0.1f};
    Pit plain{def};
    Pit saved{def};
    plain.finish();
    while (saved.clock.now < plain.clock.now) {
        saved.step();
        Writer writer;
        writer("director", saved.director);
        saved.director = Director{99};
        Reader reader{writer.bytes()};
        reader("director", saved.director);
        must(reader.result());
    }
    EXPECT_EQ(hash_fields(saved.director), hash_fields(plain.director));
    EXPECT_TRUE(std::ranges::equal(saved.risen, plain.risen, {}, &Rising::individual, &Rising::individual));
    EXPECT_EQ(saved.ends, plain.ends);
}

} // namespace
} // namespace troupe::spawn

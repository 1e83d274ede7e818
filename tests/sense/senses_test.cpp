// Staged scenes, each for one rule of sight, hearing, memory or factions.
#include "stage.h"

#include <troupe/core/describe.h>
#include <troupe/core/validate.h>

#include <gtest/gtest.h>

namespace troupe::sense {
namespace {

constexpr float one_tick = 1.0f / 30;
constexpr float one_look = 0.2f;

bool sees(const SensesDef& senses, Vec3 target, const std::vector<Wall>& walls = {}) {
    Stage stage;
    stage.collision.walls = walls;
    stage.add_guard(senses);
    stage.add_thief(target);
    return stage.run(1) == Log{"seen thief"};
}

bool hears(float hearing, float metres, const std::vector<Wall>& walls = {}) {
    Stage stage;
    stage.collision.walls = walls;
    stage.add_guard({.sight_range = 0, .hearing = hearing});
    stage.perception.make_noise({.position = {0, 0, metres}, .range = 10});
    return stage.run(1) == Log{"heard"};
}

TEST(Sight, EndsAtItsRange) {
    EXPECT_TRUE(sees({}, {0, 0, 19.9f}));
    EXPECT_FALSE(sees({}, {0, 0, 20.1f}));
    EXPECT_FALSE(sees({}, {0, 15, 15}));
    EXPECT_TRUE(sees({.sight_range = 10'000}, {0, 0, 9000}));
    EXPECT_FALSE(sees({.sight_range = 0}, {0, 0, 1}));
}

TEST(Sight, EndsAtItsFieldOfView) {
    EXPECT_TRUE(sees({.field_of_view = 90}, {-4.9f, 0, 5}));
    EXPECT_FALSE(sees({.field_of_view = 90}, {-5.1f, 0, 5}));
    EXPECT_TRUE(sees({.field_of_view = 270}, {5.1f, 0, -5}));
    EXPECT_FALSE(sees({.field_of_view = 270}, {4.9f, 0, -5}));
    EXPECT_TRUE(sees({.field_of_view = 360}, {0, 0, -5}));
}

TEST(Sight, NearRangeIgnoresTheFieldOfViewButNotWalls) {
    EXPECT_TRUE(sees({}, {0, 0, -1.4f}));
    EXPECT_TRUE(sees({}, {0, 0, 0}));
    EXPECT_FALSE(sees({}, {0, 0, -1.6f}));
    EXPECT_FALSE(sees({}, {0, 0, -1.4f}, {{.z = -1}}));
}

TEST(Sight, FindsTheHeadOrTheChest) {
    EXPECT_FALSE(sees({}, {0, 0, 10}, {{.z = 9}}));
    EXPECT_TRUE(sees({}, {0, 0, 10}, {{.z = 9, .top = 1.4f}}));
    EXPECT_TRUE(sees({}, {0, 0, 10}, {{.z = 9, .bottom = 1.4f}}));
    EXPECT_TRUE(sees({.eye_height = 4}, {0, 0, 10}, {{.z = 1}}));
}

TEST(Sight, LooksAtItsRateAndTriesTheChestOnlyIfItMust) {
    Stage stage;
    stage.add_guard();
    stage.add_thief({0, 0, 10});
    stage.run(10);
    EXPECT_EQ(stage.collision.rays_cast.exchange(0), 50);
    stage.collision.walls = {{.z = 5}};
    stage.run(10);
    EXPECT_EQ(stage.collision.rays_cast, 100);
}

TEST(Sight, KeepsATargetOutToTheLoseRange) {
    Stage stage;
    stage.add_guard({.sight_range = 10, .lose_range = 15});
    const AgentId thief = stage.add_thief({0, 0, 9});
    EXPECT_EQ(stage.run(1), Log{"seen thief"});
    stage.move(thief, {0, 0, 14.9f});
    EXPECT_EQ(stage.run(1), Log{});
    stage.move(thief, {0, 0, 15.1f});
    EXPECT_EQ(stage.run(one_look), Log{"lost thief"});
    stage.move(thief, {0, 0, 12});
    EXPECT_EQ(stage.run(1), Log{});
}

TEST(Sight, AHiddenCrowdDoesNotMaskSomebodyInTheOpen) {
    Stage stage;
    stage.collision.walls = {{.z = 2, .max_x = 0}};
    stage.add_guard();
    for (int index = 0; index < 20; ++index) stage.add_thief({-1, 0, 3 + (0.1f * static_cast<float>(index))}, "");
    stage.add_thief({5, 0, 15});
    for (int index = 0; index < 10; ++index) stage.add_thief({-1, 0, 18}, "");
    EXPECT_EQ(stage.run(11 * one_look), Log{"seen thief"}); // 21 take turns, two at a look.
}

TEST(Hearing, CarriesItsRangeTimesTheListenersHearing) {
    EXPECT_TRUE(hears(1, -9.9f));
    EXPECT_FALSE(hears(1, 10.1f));
    EXPECT_TRUE(hears(3, 29));
    EXPECT_FALSE(hears(0, 0));
}

TEST(Hearing, AWallHalvesTheRange) {
    EXPECT_TRUE(hears(1, 4.9f, {{.z = 2}}));
    EXPECT_FALSE(hears(1, 5.1f, {{.z = 2}}));
    EXPECT_TRUE(hears(1, 9, {{.z = 8.5f, .top = 0.5f}}));
}

TEST(Hearing, IgnoresOneselfFriendsAndBrokenNoises) {
    Stage stage;
    const AgentId guard = stage.add_guard({.sight_range = 0, .notices = Notices::strangers});
    const AgentId fellow = stage.add("fellow", "watch", {}, {.sight_range = 0, .notices = Notices::everyone});
    stage.perception.make_noise({.range = 10, .source = fellow});
    stage.perception.make_noise({.position = {infinity, 0, 0}, .range = 10});
    stage.perception.make_noise({.range = -10});
    EXPECT_EQ(stage.run(1), Log{});
    stage.perception.make_noise({.range = 1e30f, .source = guard});
    EXPECT_EQ(stage.run(1), Log{"heard guard"});
}

TEST(Hearing, FootstepsAreOneEventEvenWithNoMemory) {
    Stage stage;
    const AgentId guard = stage.add_guard({.memory = 0});
    const AgentId thief = stage.add_thief({0, 0, -5});
    for (int footstep = 0; footstep < 10; ++footstep) {
        const Vec3 place{0.5f * static_cast<float>(footstep), 0, -5};
        stage.perception.make_noise({.position = place, .range = 10, .source = thief});
        EXPECT_EQ(stage.run(0.5f), footstep == 0 ? Log{"heard thief"} : Log{});
        EXPECT_EQ(stage.perception.attended(guard)->position, place);
        EXPECT_EQ(stage.perception.attended(guard)->sense, Sense::hearing);
    }
    EXPECT_EQ(stage.run(3), Log{"forgot thief"});
}

TEST(Hearing, ANoiseIsNewsAfterASilenceOrFromAnotherPlace) {
    Stage stage;
    const AgentId guard = stage.add_guard();
    const auto clatter = [&](float x, float then_wait) {
        stage.perception.make_noise({.position = {x, 0, 0}, .range = 10});
        return stage.run(then_wait);
    };
    EXPECT_EQ(clatter(3, 1), Log{"heard"});
    EXPECT_EQ(clatter(3, 1), Log{});
    EXPECT_EQ(clatter(-3, 3), Log{"heard"});
    EXPECT_EQ(clatter(-3, 4), Log{"heard"});
    EXPECT_EQ(stage.perception.last_noise(guard)->position.x, -3);
    EXPECT_TRUE(stage.perception.contacts(guard).empty());
    stage.run(2);
    EXPECT_EQ(stage.perception.last_noise(guard), nullptr);
}

TEST(Hearing, KeepsTheClearestOfManyNoises) {
    Stage stage;
    const AgentId guard = stage.add_guard();
    for (const float x : {9.0f, 5.0f, 8.0f, 7.0f, 1.0f, 6.0f, 4.0f, 3.0f}) {
        stage.perception.make_noise({.position = {x, 0, 0}, .range = 10});
    }
    stage.step();
    EXPECT_EQ(stage.perception.last_noise(guard)->position.x, 1);
}

TEST(Memory, KeepsTheLastSeenPlaceForItsTime) {
    Stage stage;
    stage.collision.walls = {{.z = 10}};
    const AgentId guard = stage.add_guard({.memory = 2});
    const AgentId thief = stage.add_thief({});
    stage.perception.set_pose(thief, {.position = {1, 0, 9}, .velocity = {0, 0, 2}});
    EXPECT_EQ(stage.run(one_look), Log{"seen thief"});
    stage.move(thief, {1, 0, 11});
    EXPECT_EQ(stage.run(one_tick), Log{"lost thief"});

    EXPECT_EQ(stage.run(2 - one_tick), Log{});
    const Contact* contact = stage.perception.contact(guard, thief);
    ASSERT_NE(contact, nullptr);
    EXPECT_FALSE(contact->visible);
    EXPECT_EQ(contact->position, (Vec3{1, 0, 9}));
    EXPECT_EQ(contact->velocity, (Vec3{0, 0, 2}));
    EXPECT_EQ(stage.run(one_tick), Log{"forgot thief"});
    EXPECT_EQ(stage.perception.attended(guard), nullptr);
}

TEST(Memory, ARemovedTargetIsLostAndForgottenThoughItsIndexIsReused) {
    Stage stage;
    const AgentId guard = stage.add_guard();
    const AgentId thief = stage.add_thief({0, 0, 5});
    stage.run(0.1f);
    stage.remove(thief);
    EXPECT_EQ(stage.add_thief({0, 0, 5}, "heir").index, thief.index);
    EXPECT_EQ(stage.run(one_tick), (Log{"lost", "forgot"}));
    EXPECT_EQ(stage.run(1), Log{"seen heir"});
    EXPECT_EQ(stage.perception.contact(guard, thief), nullptr);
    EXPECT_TRUE(stage.perception.contacts(thief).empty());
}

TEST(Memory, WhenFullMakesRoomOnlyForTheMoreImportant) {
    Stage stage;
    stage.add_guard({.notices = Notices::everyone});
    stage.add("far", "", {0, 0, 12});
    for (std::size_t index = 1; index < max_contacts; ++index) stage.add("", "", {0, 0, 10});
    EXPECT_EQ(stage.run(1).size(), max_contacts);
    stage.add("similar", "", {0, 0, 11});
    EXPECT_EQ(stage.run(1), Log{});
    stage.add_thief({0, 0, 19});
    EXPECT_EQ(stage.run(5), (Log{"seen thief", "lost far", "forgot far"}));
}

TEST(Memory, ANewcomerDoesNotPushOutSomebodyWhoReappearsWithIt) {
    Stage stage;
    stage.add_guard();
    const AgentId thief = stage.add_thief({0, 0, 15});
    for (std::size_t index = 1; index < max_contacts; ++index) stage.add_thief({0, 0, 10}, "");
    stage.run(1);
    stage.collision.walls = {{.z = 7}};
    stage.run(1);
    stage.move(thief, {0, 0, 6});
    stage.add_thief({0, 0, 5}, "newcomer");
    const Log log = stage.run(one_tick);
    EXPECT_EQ(std::ranges::count(log, "seen thief"), 1);
    EXPECT_EQ(std::ranges::count(log, "seen newcomer"), 1);
}

TEST(Attention, TurnsOnlyToSomebodyClearlyMoreImportant) {
    Stage stage;
    const AgentId guard = stage.add_guard();
    const AgentId first = stage.add_thief({0, 0, 10}, "first");
    const AgentId second = stage.add_thief({1, 0, 11}, "second");
    const auto attended_after = [&](AgentId mover, Vec3 place, float seconds) {
        stage.move(mover, place);
        stage.run(seconds);
        return stage.perception.attended(guard)->target;
    };
    EXPECT_EQ(attended_after(second, {1, 0, 11}, 1), first);
    EXPECT_EQ(attended_after(second, {1, 0, 9}, 1), first);
    EXPECT_EQ(attended_after(first, {0, 0, -10}, 0.6f), first);
    EXPECT_EQ(attended_after(first, {0, 0, -10}, 0.6f), second);
    EXPECT_EQ(attended_after(first, {0, 0, 8}, 1), second);
    EXPECT_EQ(attended_after(first, {0, 0, 4}, one_look), first);
}

TEST(Factions, HaveUsualAttitudesThatChangeOneWay) {
    Factions factions;
    const FactionId red = factions.add("red");
    const FactionId blue = factions.add("blue");
    const FactionId green = factions.add("green");
    EXPECT_EQ(factions.add("red"), red);
    EXPECT_EQ(factions.add(""), FactionId::none);
    EXPECT_EQ(factions.name(blue), "blue");
    EXPECT_FALSE(factions.find("pink"));

    EXPECT_TRUE(factions.set_attitude(red, green, Attitude::friendly));
    EXPECT_FALSE(factions.set_attitude(red, FactionId::none, Attitude::hostile));
    EXPECT_FALSE(factions.set_attitude(red, FactionId{9}, Attitude::hostile));
    EXPECT_EQ(factions.attitude(red, green), Attitude::friendly);
    EXPECT_EQ(factions.attitude(green, red), Attitude::hostile);
    EXPECT_EQ(factions.attitude(red, red), Attitude::friendly);
    EXPECT_EQ(factions.attitude(red, blue), Attitude::hostile);
    EXPECT_EQ(factions.attitude(red, FactionId::none), Attitude::neutral);
    EXPECT_EQ(factions.attitude(FactionId::none, FactionId::none), Attitude::neutral);
}

TEST(Factions, DecideWhoIsNoticed) {
    const auto noticed = [](Notices notices) {
        Stage stage;
        stage.add_guard({.notices = notices});
        stage.add("fellow", "watch", {0, 0, 3});
        stage.add("farmer", "", {0, 0, 4});
        stage.add_thief({0, 0, 5});
        return stage.run(1);
    };
    EXPECT_EQ(noticed(Notices::hostiles), Log{"seen thief"});
    EXPECT_EQ(noticed(Notices::strangers), (Log{"seen thief", "seen farmer"}));
    EXPECT_EQ(noticed(Notices::everyone), (Log{"seen thief", "seen farmer", "seen fellow"}));
}

TEST(Factions, PeaceEndsAttentionAtOnce) {
    Stage stage;
    const AgentId guard = stage.add_guard();
    const AgentId thief = stage.add_thief({0, 0, 5});
    stage.run(0.1f);
    Perception& perception = stage.perception;
    perception.factions().set_attitude(perception.faction(guard), perception.faction(thief), Attitude::neutral);
    stage.step();
    EXPECT_EQ(perception.attended(guard), nullptr);
    EXPECT_EQ(stage.run(10), (Log{"lost thief", "forgot thief"}));
}

TEST(Perception, DescribesAMemberAndChecksItsDef) {
    Stage stage;
    const AgentId guard = stage.add_guard();
    stage.add_thief({0, 0, 5});
    stage.step();
    Description description;
    Describer describer{description, &stage.entities};
    stage.perception.describe(guard, describer);
    EXPECT_EQ(description.find("faction")->value, "watch");
    EXPECT_EQ(description.find("attended")->value, "thief");
    EXPECT_EQ(description.find("contacts.0.visible")->value, "true");

    EXPECT_TRUE(validate(SensesDef{}));
    EXPECT_TRUE(test::fails_with(validate(SensesDef{.field_of_view = 400}), "field_of_view"));
}

} // namespace
} // namespace troupe::sense

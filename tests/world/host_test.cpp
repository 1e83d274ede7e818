// Agents that the host moves, and links that it animates.
#include "grounds.h"

#include <deque>
#include <map>

namespace troupe {
namespace {

using test::floor_with;
using test::furnished;
using test::must;
using test::Stage;

constexpr float touching = 0.58f; // Two usual bodies, less rounding.

// A host that applies 70% of the desired velocity, three ticks late.
struct SluggishHost {
    void step() {
        stage.step();
        EXPECT_TRUE(stage.world.events().blockages.empty());
        exits += stage.world.events().mesh_exits.size();
        returns += stage.world.events().mesh_returns.size();
        wishes.push_back(stage.view(id).desired_velocity);
        const Vec3 move = wishes.front() * (0.7f / static_cast<float>(stage.world.tick_rate()));
        wishes.pop_front();
        walked += length(move);
        position = position + move;
        must(stage.world.report(id, position));
    }

    Stage& stage;
    AgentId id;
    Vec3 position = stage.view(id).position;
    std::deque<Vec3> wishes{{}, {}, {}};
    std::size_t exits = 0;
    std::size_t returns = 0;
    float walked = 0;
};

float min_gap(const Stage& stage) {
    float least = infinity;
    for (const AgentId a : stage.world.agents()) {
        for (const AgentId b : stage.world.agents()) {
            if (a == b || !stage.view(a).link.empty() || !stage.view(b).link.empty()) continue;
            if (stage.view(a).is_corpse || stage.view(b).is_corpse) continue;
            least = std::min(least, distance(stage.view(a).position, stage.view(b).position));
        }
    }
    return least;
}

std::ptrdiff_t count_ending(const Stage& stage, std::string_view end) {
    return std::ranges::count_if(stage.story, [&](const std::string& line) { return line.ends_with(end); });
}

TEST(HostDriven, ASluggishHostKnocksItOffTheMeshAndItRecoversOnItsOwnFloor) {
    Level level = floor_with({{-0.3f, -8, 0.3f, 1}}, 8);
    level.geometry.add_box({-8, 2.1f, 3}, {8, 2.2f, 13}); // Overhangs the place to which it is knocked.
    const NavMesh mesh = test::baked(level);
    for (std::uint64_t seed = 1; seed <= 9; ++seed) {
        Random random{seed};
        Stage stage{mesh, {.tick_rate = std::array{10, 30, 60}[seed % 3]}};
        const Vec3 origin{random.between(-50, 50), 3, 7};
        stage.world.set_origin(origin);
        const Vec3 goal = Vec3{5, 0, random.between(-6, -2)} - origin;
        const AgentId id = stage.spawn({.name = "a",
                                        .position = Vec3{-6, 0, random.between(4, 7)} - origin,
                                        .max_speed = random.between(1.4f, 5),
                                        .host_driven = true});
        stage.world.give_order(id, {.goal = goal, .tolerance = 0.03f});
        SluggishHost host{stage, id};
        while (stage.world.time() < 0.7) host.step();

        // Lifted too, so that the floor above is the nearest.
        host.position = Vec3{host.position.x + origin.x, 1.2f, 9.7f} - origin;
        must(stage.world.report(id, host.position));
        host.step();
        ASSERT_EQ(host.exits, 1) << seed;
        EXPECT_LT(distance(stage.world.events().mesh_exits[0].position, host.position), 0.3f);
        EXPECT_TRUE(stage.view(id).is_off_mesh);
        EXPECT_LT(stage.view(id).desired_velocity.z, -1);
        must(stage.world.load(stage.world.save()));
        host.position.y = -origin.y;
        host.walked = 0;
        const Vec3 corner = Vec3{0, 0, 1.5f} - origin;
        const float shortest = distance(host.position, corner) + distance(corner, goal);

        while (stage.count("a arrives") == 0 && stage.world.time() < 40) host.step();
        for (int tick = 0; tick < 20; ++tick) host.step();
        EXPECT_EQ(stage.story, std::vector<std::string>{"a arrives"}) << seed;
        EXPECT_EQ(host.exits, 1) << seed;
        EXPECT_EQ(host.returns, 1) << seed;
        EXPECT_LT(length(flat(host.position - goal)), 0.06f) << seed;
        EXPECT_LT(host.walked, 1.15f * shortest) << seed;
    }
}

TEST(HostDriven, OthersGoRoundAPlayerWhoNeverDodges) {
    const NavMesh mesh = test::baked(floor_with({}, 8));
    for (const float speed : {0.0f, 1.0f, 2.5f}) {
        Stage stage{mesh};
        Vec3 place{speed == 0 ? 0 : -5.0f, 0, 0};
        const AgentId player = stage.spawn({.position = place, .max_speed = 3, .host_driven = true});
        stage.send({.name = "a", .position = {5, 0, 0}}, {-7, 0, 0});
        for (int tick = 0; tick < 400; ++tick) {
            place.x = std::min(place.x + speed / 30, 7.0f);
            must(stage.world.report(player, place));
            stage.step();
            ASSERT_EQ(stage.view(player).desired_velocity, Vec3{});
            ASSERT_LT(distance(stage.view(player).position, place), 0.001f);
            ASSERT_GT(min_gap(stage), touching) << speed;
        }
        EXPECT_EQ(stage.count("a arrives"), 1) << speed;
    }
}

// A deck 4 m over the half of a floor where z is positive.
Level deck() {
    Level level = floor_with({}, 8);
    level.geometry.add_box({-8, 0, 0}, {8, 4, 8});
    return level;
}

const NavMesh& ladder() {
    static const NavMesh mesh =
        furnished(deck(), {.links = {{.name = "ladder", .from = {0, 0, -0.6f}, .to = {0, 4, 0.6f}, .capacity = 1}}});
    return mesh;
}

TEST(HostDriven, TeleportsKeepTheOrderAndBadCallsChangeNothing) {
    Stage stage{ladder()};
    const AgentId plain = stage.send({.name = "a", .position = {-5, 0, -5}}, {5, 4, 5});
    const AgentId driven = stage.spawn({.position = {5, 0, -5}, .host_driven = true});
    stage.run(1);
    const std::uint64_t hash = stage.world.hash();
    EXPECT_FALSE(stage.world.report(plain, {}));
    EXPECT_FALSE(stage.world.report(driven, {infinity, 0, 0}));
    EXPECT_FALSE(stage.world.report({}, {}));
    EXPECT_FALSE(stage.world.teleport(plain, {50, 0, 0}));
    EXPECT_FALSE(stage.world.finish_link(plain));
    EXPECT_FALSE(stage.world.abort_link(plain));
    EXPECT_FALSE(stage.world.set_focus(plain, {.walker = plain}));
    EXPECT_EQ(stage.world.hash(), hash);

    must(stage.world.teleport(plain, {-5, 4, 5}));
    must(stage.world.report(driven, {5, 4, 2}));
    stage.step();
    EXPECT_TRUE(stage.world.events().mesh_exits.empty());
    EXPECT_EQ(stage.view(driven).velocity, Vec3{});
    stage.finish(9);
    EXPECT_EQ(stage.story, std::vector<std::string>{"a arrives"});
}

TEST(HostDriven, ASluggishHostQueuesForALadderAndClimbsIt) {
    for (const int rate : {10, 30, 60}) {
        Stage stage{ladder(), {.tick_rate = rate}};
        const Vec3 origin{100, 5, -30};
        stage.world.set_origin(origin);
        stage.send({.name = "first", .position = Vec3{0, 0, -1} - origin, .max_speed = 1}, Vec3{-3, 4, 3} - origin);
        const AgentDef def{.name = "a", .position = Vec3{4, 0, -4} - origin, .max_speed = 3, .host_driven = true};
        SluggishHost host{stage, stage.send(def, Vec3{4, 4, 5} - origin)};
        while (stage.view(host.id).link.empty() && stage.world.time() < 9) host.step();
        EXPECT_EQ(stage.count("first leaves ladder"), 1);
        EXPECT_LT(distance(stage.view(host.id).link_end + origin, {0, 4, 0.6f}), 0.1f);
        stage.run(5);
        must(stage.world.finish_link(host.id));
        ASSERT_TRUE(stage.run_until("a leaves ladder", 0.01));
        host.position = stage.world.events().link_exits[0].position;
        while (stage.count("a arrives") == 0 && stage.world.time() < 25) host.step();
        EXPECT_LT(distance(host.position + origin, {4, 4, 5}), 0.15f) << rate;
        EXPECT_EQ(host.exits, 0);
    }
}

// A host that takes everyone over links in a fixed time, and checks that nobody is inside anybody.
struct Animator {
    void step() {
        stage.step();
        EXPECT_TRUE(stage.world.events().blockages.empty());
        for (const LinkEvent& entry : stage.world.events().link_entries) {
            climbs.push_back({entry, stage.world.time()});
            entries.push_back(entry);
        }
        std::erase_if(climbs, [&](const Climb& climb) {
            const LinkEvent& entry = climb.entry;
            if (stage.view(entry.agent).link.empty() || stage.view(entry.agent).is_corpse) return true;
            const auto share = static_cast<float>((stage.world.time() - climb.began) / seconds);
            must(stage.world.report(entry.agent, entry.position + (entry.end - entry.position) * share));
            if (share >= 1) must(stage.world.finish_link(entry.agent));
            return share >= 1;
        });
        max_at_once = std::max(max_at_once, climbs.size());
        gap = std::min(gap, min_gap(stage));
    }
    void run_until_arrivals(std::ptrdiff_t count, double limit) {
        while (count_ending(stage, "arrives") < count && stage.world.time() < limit) step();
        EXPECT_EQ(count_ending(stage, "arrives"), count);
        EXPECT_EQ(count_ending(stage, "stuck"), 0);
        EXPECT_GT(gap, touching);
    }

    struct Climb {
        LinkEvent entry;
        double began;
    };
    Stage& stage;
    double seconds;
    std::vector<Climb> climbs{};
    std::vector<LinkEvent> entries{};
    std::size_t max_at_once = 0;
    float gap = infinity;
};

TEST(LinkQueues, ThreeClimbALadderInTurnAndADeathOrAnAbortFreesIt) {
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        Random random{seed};
        Stage stage{ladder()};
        std::vector<AgentId> ids;
        for (const float away : {2.0f, 4.5f, 7.0f}) {
            const Vec3 start = lift(unit_vector(random.between(-2.6f, -0.5f)) * away) + Vec3{0, 0, -0.6f};
            AgentDef climber{.position = start, .animates_links = true};
            climber.fighter = combat::FighterDef{.remains = 99};
            ids.push_back(stage.send(climber, {2 * away - 9, 4, 6}));
        }
        Animator host{stage, 14};
        while (stage.world.time() < 8) host.step();
        EXPECT_NEAR(stage.view(ids[0]).position.y, 1.9f, 0.2f);
        for (const AgentId waiter : {ids[1], ids[2]}) {
            EXPECT_GT(distance(stage.view(waiter).position, {0, 0, -0.6f}), 1.5f);
            EXPECT_LT(length(stage.view(waiter).velocity), 0.01f);
        }
        if (seed % 4 == 1) must(stage.world.despawn(ids[0]));
        if (seed % 4 == 2) stage.world.hurt(ids[0], 9);
        if (seed % 4 == 3) {
            must(stage.world.abort_link(ids[0]));
            host.step();
            EXPECT_LT(distance(stage.view(ids[0]).position, host.entries[0].position), 0.01f);
            EXPECT_EQ(count_ending(stage, "leaves ladder"), 1);
        }
        host.run_until_arrivals(seed % 4 == 0 ? 3 : 2, seed % 4 == 0 ? 56 : 50);
        EXPECT_EQ(stage.view(ids[0]).is_corpse, seed % 4 == 2);
        EXPECT_EQ(stage.view(ids[0]).link, "") << seed;
        EXPECT_EQ(host.max_at_once, 1);
        EXPECT_TRUE(std::ranges::equal(host.entries, ids, {}, &LinkEvent::agent)) << seed;
    }
}

TEST(LinkQueues, FiveDropFromALedgeAtOnceEachNearWhereItStands) {
    const LinkDef ledge{.name = "ledge",
                        .from = {-5, 4, 0.6f},
                        .to = {-5, 0, -0.6f},
                        .from_end = Vec3{5, 4, 0.6f},
                        .to_end = Vec3{5, 0, -0.6f},
                        .two_way = false,
                        .capacity = 1};
    const NavMesh mesh = furnished(deck(), {.links = {ledge}});
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        Random random{seed};
        Stage stage{mesh};
        std::map<std::string, float, std::less<>> stood;
        for (const float middle : {-4.0f, -2.0f, 0.0f, 2.0f, 4.0f}) {
            const float x = middle + random.between(-0.3f, 0.3f);
            for (const float z : {1.5f, 3.0f}) {
                const AgentId id = stage.send({.position = {x, 4, z}, .animates_links = true}, {x, 0, z - 8});
                stood.emplace(stage.world.name(id), x);
            }
        }
        Animator host{stage, 3};
        host.run_until_arrivals(10, 20);
        EXPECT_EQ(host.max_at_once, 5);
        for (const LinkEvent& entry : host.entries)
            EXPECT_NEAR(entry.position.x, stood.find(stage.world.name(entry.agent))->second, 1);
    }
}

void send_both_ways(Stage& stage, Random& random, int pairs, bool animates) {
    for (int i = 0; i < pairs; ++i) {
        const float x = 2 * static_cast<float>(i) - 4;
        const Vec3 below{x, 0, random.between(-4, -2)};
        const Vec3 above{x, 4, random.between(2, 4)};
        stage.send({.position = below, .max_speed = 2, .animates_links = animates}, {-x, 4, 7});
        stage.send({.position = above, .max_speed = 2, .animates_links = animates}, {-x, 0, -7});
    }
}

TEST(LinkQueues, TwoWayTrafficSharesOneLadderPastOneWhoStandsAtItsTop) {
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        Random random{seed};
        Stage stage{ladder(), {.tick_rate = seed > 4 ? 10 : 30}};
        if (seed % 2 == 0) stage.spawn({.position = {0, 4, 0.6f}, .max_speed = 0});
        send_both_ways(stage, random, 5, true);
        Animator host{stage, 2};
        host.run_until_arrivals(10, 65);
        EXPECT_EQ(host.max_at_once, 1) << seed;
    }
}

TEST(LinkQueues, AQueueBehindAClimbThatNeverEndsStalls) {
    Stage stage{ladder()};
    stage.send({.position = {0, 0, -2}, .animates_links = true}, {0, 4, 5});
    stage.send({.name = "b", .position = {0, 0, -5}}, {2, 4, 5});
    EXPECT_TRUE(stage.run_until("b stuck", 25));
}

TEST(LinkQueues, OneIsSetDownBesideOnlyThoseThatItAvoids) {
    for (const std::uint32_t avoids : {0U, ~0U}) {
        Stage stage{ladder()};
        stage.spawn({.position = {0, 4, 0.6f}, .max_speed = 0});
        stage.send({.name = "a", .position = {0, 0, -2}, .manners = {.avoids = avoids}}, {0, 4, 5});
        ASSERT_TRUE(stage.run_until("a leaves ladder", 6));
        EXPECT_NEAR(min_gap(stage), avoids == 0 ? 0 : 0.63f, 0.02f);
    }
}

TEST(LinkQueues, ASaveAtEveryTickGoesOnAlike) {
    Stage stage{ladder(), {.tick_rate = 10}};
    Stage twin{ladder()};
    Random random{1};
    send_both_ways(stage, random, 2, false);
    while (count_ending(stage, "arrives") < 4) {
        must(twin.world.load(stage.world.save()));
        stage.step();
        twin.step();
        ASSERT_EQ(twin.world.hash(), stage.world.hash());
        ASSERT_LE(count_ending(stage, "enters ladder") - count_ending(stage, "leaves ladder"), 1);
        ASSERT_LT(stage.world.time(), 30);
    }
}

TEST(Bearing, ItArrivesOnceAtAnExactPlaceAndDirection) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        Random random{seed};
        Stage stage{ladder(), {.tick_rate = std::array{5, 30, 60, 240}[seed % 4]}};
        const Vec3 facing = lift(random.direction());
        const Vec3 seat{random.between(0, 3), 0, -3};
        const AgentId id = stage.spawn({.name = "a", .position = {-2, 0, -5}, .max_speed = random.between(1, 6)});
        stage.world.give_order(id, {.goal = seat, .tolerance = 0.01f, .facing = facing});
        ASSERT_TRUE(stage.run_until("a arrives", 8));
        EXPECT_GT(dot(stage.view(id).facing, facing), 0.9998f);
        stage.run(1);
        EXPECT_LT(length(flat(stage.view(id).position - seat)), 0.02f) << seed;
        EXPECT_EQ(stage.count("a arrives"), 1);
    }
}

TEST(Bearing, GaitsAndStancesSetTheSpeedAndAFocusOutlastsOrders) {
    Stage stage{ladder()};
    const AgentId id = stage.spawn({.position = {-7, 0, -3}, .max_speed = 5, .gaits = {.walk = 1, .run = 3}});
    const AgentId other = stage.spawn({.position = {0, 0, -7}});
    must(stage.world.set_focus(id, {.walker = other}));
    const auto speed_at = [&](motion::Gait gait) {
        must(stage.world.teleport(id, {-7, 0, -3}));
        stage.world.give_order(id, {.goal = {7, 0, -3}, .gait = gait});
        stage.run(1);
        return length(stage.view(id).velocity);
    };
    EXPECT_NEAR(speed_at(motion::Gait::walk), 1, 0.01f);
    EXPECT_NEAR(speed_at(motion::Gait::sprint), 5, 0.01f);
    EXPECT_NEAR(speed_at(motion::Gait::run), 3, 0.01f);
    EXPECT_GT(dot(stage.view(id).facing, normalized(stage.view(other).position - stage.view(id).position)), 0.999f);
    must(stage.world.despawn(other));
    must(stage.world.set_stance(id, motion::Stance::crouch));
    EXPECT_NEAR(speed_at(motion::Gait::run), 1.5f, 0.01f);
    EXPECT_GT(stage.view(id).facing.x, 0.999f);
}

TEST(Bearing, ACroucherHidesBehindALowWallAndStandsOnlyOnceOutOfATunnel) {
    Level level = floor_with({}, 8);
    level.geometry.add_box({-1.5f, 1.3f, -8}, {1.5f, 3, 8});
    level.geometry.add_box({-8, 0, 3}, {-3, 1.3f, 3.2f});
    Stage stage{test::baked(level, {.crouch_height = 1.1f})};
    stage.spawn({.name = "guard",
                 .position = {-6, 0, 7},
                 .facing = {0, 0, -1},
                 .faction = "red",
                 .senses = {.sight_range = 9}});
    const AgentId id = stage.spawn({.name = "a", .position = {-6, 0, 2.5f}, .max_speed = 4, .faction = "blue"});
    ASSERT_TRUE(stage.run_until("guard sees", 1));
    must(stage.world.set_stance(id, motion::Stance::crouch));
    ASSERT_TRUE(stage.run_until("guard loses", 2));
    stage.world.move_to(id, {0, 0, 0});
    ASSERT_TRUE(stage.run_until("a arrives", 6));
    must(stage.world.set_stance(id, motion::Stance::stand));
    stage.run(0.5f);
    EXPECT_EQ(stage.view(id).stance, motion::Stance::crouch);
    stage.world.move_to(id, {6, 0, 0});
    ASSERT_TRUE(stage.run_until("a arrives", 6));
    EXPECT_EQ(stage.view(id).stance, motion::Stance::stand);
}

TEST(Bearing, ATreeStrafesAndSitsDown) {
    Stage stage{ladder()};
    const AgentId id = stage.spawn({.name = "a", .position = {-4, 0, -3}, .max_speed = 5, .behavior = test::tree_of(R"(
        <Sequence>
          <Parallel success_count="1"><KeepFacing target="0,0,-900"/><MoveTo target="4,0,-3" gait="walk"/></Parallel>
          <MoveTo target="4,0,-3" tolerance="0.01" facing="-1,0,0" stay_put="true"/>
          <SetStance stance="crouch"/><Log message="sits"/><Wait seconds="99"/>
        </Sequence>)")});
    stage.run(2);
    EXPECT_NEAR(stage.view(id).velocity.x, 1.4f, 0.01f);
    EXPECT_LT(stage.view(id).facing.z, -0.999f);
    ASSERT_TRUE(stage.run_until("a sits", 6));
    EXPECT_LT(stage.view(id).facing.x, -0.999f);
    EXPECT_EQ(stage.view(id).stance, motion::Stance::crouch);
    stage.run(1);
    const Vec3 seat = stage.view(id).position;
    stage.world.move_to(stage.spawn({.position = {1, 0, -3}}), {7, 0, -3});
    stage.run(6);
    EXPECT_EQ(stage.view(id).position, seat);
}

TEST(Chasing, AGoalThatMovesAtEveryTickIsSeldomSearchedFor) {
    Stage stage{test::baked(floor_with({{-3, -3, 3, 3}}, 10))};
    const AgentId id = stage.spawn({.position = {-8, 0, 0}, .max_speed = 2.9f});
    int searches = 0;
    Vec3 quarry;
    for (int tick = 0; tick < 900; ++tick) {
        quarry = lift(unit_vector(static_cast<float>(tick) / 60) * 6);
        stage.world.move_to(id, quarry);
        stage.step();
        searches += stage.world.search_stats().started;
    }
    EXPECT_LT(searches, 90);
    EXPECT_LT(distance(stage.view(id).position, quarry), 4);
}

} // namespace
} // namespace troupe

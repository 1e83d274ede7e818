// Stale ids, numbers that are not finite, and calls from inside a step are refused, and harm nothing.
#include "support/stage.h"

#include <troupe/world/probe.h>

#include <gtest/gtest.h>

#include <functional>
#include <limits>

namespace troupe {
namespace {

using test::must;
using test::Stage;

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

struct Arguments {
    AgentId agent;
    AgentId other;
    Vec3 point;
    float number;
};

/// Calls all that changes a world, and returns how many calls were taken.
int call_everything(World& world, const Arguments& given) {
    const auto [agent, other, point, number] = given;
    int taken = 0;
    const auto count = [&](const auto& result) { taken += result ? 1 : 0; };
    count(world.spawn({.position = point, .max_speed = number}));
    count(world.spawn_from("wolf", point));
    count(world.move_to(agent, point));
    count(world.give_order(agent, {.goal = point, .speed = number, .tolerance = number, .facing = point}));
    count(world.set_focus(agent, {.point = point}));
    count(world.report(agent, point, point));
    count(world.teleport(agent, point, point));
    count(world.lead_formation(agent, {.spacing = number}));
    count(world.make_noise(point, number, agent));
    count(world.hold_grudge(agent, other, number));
    count(world.set_light(agent, number));
    count(world.set_ambient_light(number));
    count(world.put_occluder({.name = "door", .from = point, .to = {1, 0, 1}, .height = number}));
    count(world.put_obstacle({.name = "cart", .corners = {point, {1, 1, 1}}}));
    count(world.fight(agent, {.fire = point}));
    count(world.hurt(agent, number, other));
    count(world.afflict(agent, {.size = number, .seconds = number}, other));
    count(world.revive(agent, number));
    count(world.add_pickup({.position = point, .health = number}));
    count(world.add_trigger({.position = point, .radius = number}));
    count(world.add_prop({.position = point}));
    count(world.attach(other, agent, point));
    count(world.set_calendar(number, number));
    count(world.relate(agent, "owes", other, number));
    count(world.put_viewpoint("camera", point));
    count(world.lock_detail(agent, number));
    count(world.set_key(agent, "goal", point));
    return taken;
}

/// Those that take only ids.
int command(World& world, AgentId agent, AgentId other) {
    int taken = 0;
    const auto count = [&](const auto& result) { taken += result ? 1 : 0; };
    count(world.stop(agent));
    count(world.set_stance(agent, motion::Stance::crouch));
    count(world.set_profile(agent, "standard"));
    count(world.join_formation(agent, other));
    count(world.leave_formation(agent));
    count(world.disband_formation(agent));
    count(world.finish_link(agent));
    count(world.abort_link(agent));
    count(world.give_weapon(agent, "gun"));
    count(world.join_squad(agent, "alpha"));
    count(world.set_routine(agent, ""));
    count(world.send_message(agent, "alarm"));
    count(world.pause(agent));
    count(world.resume(agent));
    count(world.finish_task(agent, 1));
    count(world.despawn(agent));
    return taken;
}

struct Pair : Stage {
    Pair() : Stage(test::baked(test::floor_with({})), {.combat = {.weapons = {{.name = "gun"}}}}) {
        const AgentDef fighter{.name = "wolf",
                               .behavior = test::tree_of(R"(<MoveTo target="{goal}"/>)"),
                               .fighter = combat::FighterDef{.health = 100, .weapons = {"gun"}}};
        must(world.add_template({.def = fighter}));
        one = must(world.spawn_from("wolf", Vec3{-3, 0, 0}));
        two = must(world.spawn_from("wolf", Vec3{3, 0, 0}));
    }

    AgentId one;
    AgentId two;
};

TEST(Misuse, NumbersThatAreNotNumbersAreRefused) {
    Pair pair;
    const std::uint64_t before = pair.world.hash();
    EXPECT_EQ(call_everything(pair.world, {pair.one, pair.two, {nan, 0, 0}, nan}), 0);
    EXPECT_EQ(pair.world.hash(), before);
    EXPECT_GT(call_everything(pair.world, {pair.one, pair.two, {2, 0, 2}, 1}), 18);
}

TEST(Misuse, AWorldCanBeSavedAndGoesOnAfterAnyArguments) {
    constexpr std::array numbers{nan, infinity, -infinity, 3e38f, -3e38f, 1e9f, -1.0f, 0.0f, 1e-40f, 0.5f, 2.0f};
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Pair pair;
        Random random{seed};
        const auto number = [&] { return numbers.at(random.below(numbers.size())); };
        const auto coordinate = [&] { return random.chance(0.4f) ? number() : random.between(0, 1); };
        const std::array ids{pair.one, pair.one, pair.two, AgentId{}, AgentId{~0U, 7}, AgentId{pair.one.index, 99}};
        for (int round = 0; round < 4; ++round) {
            call_everything(pair.world, {ids.at(random.below(ids.size())),
                                         ids.at(random.below(ids.size())),
                                         {coordinate(), coordinate(), coordinate()},
                                         number()});
            pair.run(0.2f);
        }
        for (const AgentId agent : pair.world.agents()) ASSERT_TRUE(is_finite(pair.view(agent).position)) << seed;
        const auto loaded = pair.world.load(pair.world.save());
        ASSERT_TRUE(loaded) << seed << ": " << loaded.error().text();
    }
}

TEST(Misuse, AStaleIdGetsEmptyAnswers) {
    Pair pair;
    must(pair.world.despawn(pair.one));
    const Probe probe{pair.world};
    for (const AgentId stale : {pair.one, AgentId{}, AgentId{~0U, 7}}) {
        EXPECT_EQ(command(pair.world, stale, pair.two), 0);
        EXPECT_FALSE(pair.world.navmesh_of(stale).empty());
        EXPECT_TRUE(pair.world.claims(stale).empty() && pair.world.traits(stale).empty() && probe.path(stale).empty());
        EXPECT_FALSE(pair.world.appointment(stale) || probe.last_query(stale) || probe.resident(stale));
        EXPECT_EQ(probe.steering(stale).radius, 0);
    }
}

/// Calls back into its world, as a game's node with a pointer to it can.
struct Meddle {
    const std::function<void(AgentId)>* meddle = nullptr;

    void fields(auto& /*f*/) {}
    brain::Status tick(brain::Context& context) const {
        (*meddle)(context.self());
        return brain::Status::running;
    }
    void halt(brain::Context& context) const { (*meddle)(context.self()); }
};

TEST(Misuse, ANodeCannotChangeItsWorld) {
    Pair pair;
    World& world = pair.world;
    const Bytes save = world.save();
    int calls = 0;
    const std::function<void(AgentId)> meddle = [&](AgentId self) {
        ++calls;
        EXPECT_EQ(call_everything(world, {self, pair.two, {2, 0, 2}, 1}) + command(world, pair.one, pair.two), 0);
        const auto despawned = world.despawn(self);
        EXPECT_NE(despawned.error().cause().find("inside a node"), std::string::npos);
        EXPECT_FALSE(world.load(save));
        world.step();
        world.skip(10);
    };
    brain::Registry registry = nodes::standard_nodes();
    registry.add<Meddle>("Meddle", "", {&meddle});
    const AgentId meddler = pair.spawn({.behavior = test::tree_of("<Meddle/>", registry)});
    pair.step();
    must(world.despawn(meddler));
    EXPECT_EQ(calls, 2);
    EXPECT_EQ(world.tick(), 1);
    EXPECT_EQ(world.agents().size(), 2U);
}

TEST(Misuse, ACrowdTakesNoOrdersForStrangers) {
    motion::Crowd crowd{test::baked(test::floor_with({}))};
    const EntityId gone{0, 1};
    must(crowd.add(gone, {}));
    crowd.remove(gone);
    crowd.stop(gone);
    crowd.face(gone, {1, 0, 0});
    crowd.set_stance(gone, motion::Stance::crouch);
    EXPECT_FALSE(crowd.teleport(gone, {}) || crowd.report(gone, {}) || crowd.location(gone) || crowd.is_stuck(gone));
    EXPECT_EQ(crowd.status(gone), motion::MoveStatus::idle);
    EXPECT_TRUE(crowd.path(gone).empty());
}

TEST(Misuse, APlaceOfAnotherMeshLeadsNowhere) {
    const NavMesh mesh = test::baked(test::floor_with({}));
    const Location good = must(mesh.snap({}));
    PathFinder finder{mesh};
    Random random{1};
    const LatticePoint far{lattice_limit, -lattice_limit};
    for (const Location bad : {Location{}, Location{PolygonId{1U << 30}, good.point}, Location{good.polygon, far}}) {
        EXPECT_FALSE(mesh.holds(bad) || mesh.is_straight(bad, good) || mesh.carry_over(mesh, bad));
        EXPECT_TRUE(mesh.ray_cast(bad, good.point).blocked && is_finite(mesh.position(bad)));
        EXPECT_EQ(mesh.walk_cost(bad, good), infinity);
        EXPECT_EQ(mesh.random_location_near(bad, 3, random), bad);
        EXPECT_FALSE(mesh.nearest_wall(bad, 1));
        EXPECT_EQ(finder.find(bad, good).status, PathStatus::off_mesh);
        EXPECT_EQ(finder.find(good, bad).status, PathStatus::off_mesh);
    }
    EXPECT_FALSE(mesh.link(LinkId::none).open);
}

} // namespace
} // namespace troupe

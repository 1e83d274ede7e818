// How formations move.
#include "squad.h"

#include <troupe/nav/edit.h>

namespace troupe::motion {
namespace {

using test::baked;
using test::floor_with;
using test::must;
using test::places_of;
using test::Squad;

constexpr std::array shapes{Shape::column, Shape::line, Shape::wedge};

const NavMesh& field() {
    static const NavMesh mesh = baked(floor_with({}, 25));
    return mesh;
}

NavMesh wall_with_door(float width) {
    return baked(floor_with({{-2, -25, -1.6f, -width / 2}, {-2, width / 2, -1.6f, 25}}, 25));
}

// Moves a leader that the host drives.
void drive(Squad& squad, Vec2 velocity, float seconds, Vec2 facing = {}) {
    for (Tick left = squad.clock.ticks(seconds); left > 0; --left) {
        const Vec3 position = squad.position(squad.leader) + lift(velocity * squad.clock.step());
        must(squad.crowd.report(squad.leader, position, lift(facing == Vec2{} ? velocity : facing)));
        squad.step();
    }
}

TEST(Formation, ItsOrdersNeverEndAndItsPaceLeavesTheOrdersSpeedAlone) {
    Squad squad{field()};
    const EntityId id = squad.stand({});
    EXPECT_FALSE(squad.crowd.keep_up(id, {.goal = {infinity, 0, 0}}));
    EXPECT_TRUE(squad.crowd.keep_up(id, {.goal = {3, 0, 0}, .speed = 1}));
    squad.crowd.set_pace(id, 0.5f);
    squad.run(2);
    EXPECT_NEAR(squad.position(id).x, 1, 0.05f);
    EXPECT_EQ(squad.crowd.order(id).speed, 1);
    squad.run(6);
    EXPECT_NEAR(squad.position(id).x, 3, 0.05f);
    EXPECT_EQ(squad.crowd.status(id), MoveStatus::moving);
    EXPECT_EQ(squad.endings + squad.searches, 0);
    squad.crowd.move_to(id, {.goal = {4, 0, 0}});
    EXPECT_FALSE(squad.crowd.is_keeping_up(id));
}

TEST(Formation, FormsOnTheMarchThoughNobodyIsFasterThanTheLeader) {
    for (const Shape shape : shapes) {
        for (const int rate : {5, 30, 120}) {
            SCOPED_TRACE(testing::Message() << name_of(shape) << " at " << rate);
            Squad squad{field(), rate};
            squad.muster({-15, 0, 0}, {.shape = shape}, 4, rate);
            squad.crowd.move_to(squad.leader, {.goal = {22, 0, 0}});
            squad.run(20);
            const Vec3 velocity = squad.crowd.pose(squad.leader).velocity;
            EXPECT_LT(squad.misfit(places_of(shape, 4), normalized(flat(velocity))), 0.3f);
            EXPECT_GT(length(velocity), 1.35f);
            EXPECT_EQ(squad.searches, 1);
            EXPECT_EQ(squad.endings + squad.troubles + squad.left_behind, 0);
        }
    }
}

TEST(Formation, ComesToRestFacingItsWayAndStaysSilent) {
    for (const Shape shape : shapes) {
        Squad squad{field()};
        squad.muster({0, 0, -10}, {.shape = shape}, 6);
        squad.march_to({0, 0, 15});
        EXPECT_TRUE(squad.settles(3));
        squad.crowd.face(squad.leader, {1, 0, -1});
        EXPECT_TRUE(squad.settles(0));
        squad.run(12);
        EXPECT_LT(squad.misfit(places_of(shape, 6), {0, 1}), 0.4f);
        for (const EntityId id : squad.followers) EXPECT_GT(squad.crowd.pose(id).facing.z, 0.99f);
        EXPECT_EQ(squad.endings, 1);
        EXPECT_EQ(squad.troubles, 0);
    }
}

class FormationDoor : public testing::TestWithParam<float> {};

TEST_P(FormationDoor, NarrowsSmoothlyAndOpensAgain) {
    const NavMesh mesh = wall_with_door(GetParam());
    for (int seed = 0; seed < 9; ++seed) {
        const Shape shape = shapes[seed % 3];
        const int count = 2 + seed / 3 * 4;
        SCOPED_TRACE(testing::Message() << name_of(shape) << " of " << count);
        Random random{static_cast<std::uint64_t>(seed)};
        Squad squad{mesh};
        squad.muster({-15, 0, random.between(-5, 5)}, {.shape = shape}, count, seed,
                     {.max_speed = seed % 2 == 0 ? 1.4f : 3});
        ASSERT_TRUE(squad.settles(25));
        squad.zigzags = 0;
        EXPECT_LT(squad.march_to({23, 0, 0}), 42);
        EXPECT_TRUE(squad.settles());
        EXPECT_LT(squad.misfit(places_of(shape, count), flat(squad.crowd.pose(squad.leader).facing)), 0.5f);
        EXPECT_LE(squad.zigzags, 1);
        EXPECT_LE(squad.searches, 1 + count);
        EXPECT_EQ(squad.troubles + squad.left_behind, 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Widths, FormationDoor, testing::Values(0.9f, 1.2f, 1.5f, 1.8f, 2.1f, 2.4f, 3.0f, 4.5f));

TEST(Formation, TurnsAboutWithoutAnyoneCrossingTheLeadersWay) {
    for (const int count : {3, 4, 7}) {
        Squad squad{field()};
        squad.muster({-10, 0, 0}, {.shape = Shape::wedge}, count);
        squad.march_to({10, 0, 0});
        std::vector<float> lanes;
        lanes.reserve(count);
        for (const EntityId id : squad.followers) lanes.push_back(squad.position(id).z);
        EXPECT_LT(squad.march_to({-10, 0, 0}), 16);
        for (int i = 0; i < count; ++i) EXPECT_NEAR(squad.position(squad.followers[i]).z, lanes[i], 0.4f);
        EXPECT_LT(squad.misfit(places_of(Shape::wedge, count / 2 * 2), {-1, 0}), 0.5f);
    }
}

TEST(Formation, TurnsAboutInACorridorWhereNobodyCanPass) {
    const NavMesh mesh = baked(floor_with({{-5, -25, 20, -0.5f}, {-5, 0.5f, 20, 25}}, 25));
    for (int count = 1; count <= 7; count += 2) {
        SCOPED_TRACE(count);
        Squad squad{mesh};
        squad.muster({-12, 0, 0}, {.shape = Shape::column}, count, count);
        squad.march_to({10, 0, 0});
        EXPECT_LT(squad.march_to({5, 0, 0}), 6);
        EXPECT_TRUE(squad.settles());
        EXPECT_LT(squad.march_to({-22, 0, 0}), 26);
        EXPECT_TRUE(squad.settles());
        EXPECT_LT(squad.misfit(places_of(Shape::column, count), {-1, 0}), 0.8f);
        EXPECT_EQ(squad.troubles, 0);
    }
}

TEST(Formation, FollowsOverALadderAndThroughATeleporter) {
    Level level = floor_with({{5, -20, 6, 20}});
    level.geometry.add_box({-8, 0, -20}, {5, 3, 20});
    const NavMesh mesh = must(
        baked(level).edited({.links = {{.name = "ladder", .from = {-9, 0, 0}, .to = {-7.4f, 3, 0}, .capacity = 1},
                                       {.name = "portal", .from = {3, 3, 0}, .to = {8, 0, -15}, .length = 0.0f}}}));
    for (const Shape shape : shapes) {
        Squad squad{mesh};
        squad.muster({-16, 0, 0}, {.shape = shape}, 4);
        EXPECT_LT(squad.march_to({8.1f, 0, 15}, 80), 70);
        squad.march_to({18, 0, 15});
        EXPECT_TRUE(squad.settles());
        EXPECT_LT(squad.misfit(places_of(shape, 4)), 0.7f) << name_of(shape);
        EXPECT_EQ(squad.troubles, 0);
    }
}

TEST(Formation, WaitsOnlySoLongForOneWhoIsStuckAndTakesItBack) {
    for (const float patience : {0.0f, 2.0f, 6.0f}) {
        SCOPED_TRACE(patience);
        Squad squad{field()};
        squad.muster({-15, 0, 0}, {.shape = Shape::wedge, .patience = patience}, 2, 1, {.max_speed = 2});
        const EntityId stuck = squad.enlist({-17, 0, 2}, {.host_driven = true});
        squad.march_to({-14, 0, 0});
        const float delay = squad.march_to({14, 0, 0}) - 20;
        EXPECT_GE(delay, 0.4f * patience);
        EXPECT_LE(delay, patience + 1.5f);
        EXPECT_TRUE(squad.formations.is_straggling(stuck));
        EXPECT_LT(squad.misfit(places_of(Shape::wedge, 2)), 0.5f) << "the others close ranks";

        for (int tick = 0; tick < 900; ++tick) {
            const Pose pose = squad.crowd.pose(stuck);
            must(squad.crowd.report(stuck, pose.position + pose.desired_velocity * squad.clock.step()));
            squad.step();
        }
        EXPECT_FALSE(squad.formations.is_straggling(stuck));
        EXPECT_LT(distance(squad.position(stuck), squad.position(squad.leader)), 3.5f);
    }
}

TEST(Formation, KeepsThePaceOfASlowFollowerButNotOfACrawlingOne) {
    for (const float speed : {1.0f, 0.4f}) {
        Squad squad{field()};
        squad.muster({-20, 0, 0}, {}, 0);
        squad.enlist({-21.5f, 0, 0}, {.max_speed = speed});
        const float seconds = squad.march_to({20, 0, 0}, 100);
        EXPECT_LT(seconds, 45);
        EXPECT_EQ(squad.left_behind, speed < 0.7f ? 1 : 0);
        EXPECT_EQ(squad.spread() < 2, speed >= 0.7f);
    }
}

TEST(Formation, GoesOnWhenAGateShutsOnSomeOfIt) {
    const NavMesh open = wall_with_door(1.2f);
    Squad squad{open};
    squad.muster({-12, 0, 0}, {.shape = Shape::wedge}, 6, 1, {.max_speed = 2.5f});
    squad.crowd.move_to(squad.leader, {.goal = {22, 0, 0}});
    while (squad.position(squad.leader).x < 2) squad.step();
    squad.crowd.set_mesh(
        must(open.edited({.obstacles = {{.name = "gate", .corners = {{-2, -1, -1}, {-1.6f, 2, 1}}}}})));
    EXPECT_LT(squad.march_to({22, 0, 0}), 25);
    EXPECT_GE(squad.left_behind, 2);
    EXPECT_LT(squad.searches, 100);
    squad.crowd.set_mesh(open);
    EXPECT_TRUE(squad.settles(20));
    EXPECT_LT(squad.misfit(places_of(Shape::wedge, 6)), 0.5f);
}

TEST(Formation, OneWhosePlaceIsWalledInByThoseWhoStayPutSettlesNearby) {
    Squad squad{field()};
    squad.muster({}, {.shape = Shape::column, .spacing = 3}, 0);
    constexpr int ring = 8;
    for (int i = 0; i < ring; ++i) {
        const Vec3 seat = Vec3{-3, 0, 0} + lift(unit_vector(2 * pi * static_cast<float>(i) / ring) * 1.0f);
        squad.crowd.move_to(squad.stand(seat), {.goal = seat, .stay_put = true});
    }
    squad.run(1);
    const EntityId follower = squad.enlist({-8, 0, 0.3f});
    EXPECT_TRUE(squad.settles(15));
    EXPECT_LT(distance(squad.position(follower), {-3, 0, 0}), 3);
}

TEST(Formation, ADogKeepsToHeelAndLetsItsOwnerLookAtIt) {
    Squad squad{field()};
    squad.muster({-15, 0, 0}, {.shape = Shape::heel}, 0, 1, {}, {.max_speed = 5, .host_driven = true});
    const EntityId dog = squad.enlist({-18, 0, -1}, {.radius = 0.2f, .max_speed = 6});
    for (const float speed : {1.4f, 4.0f}) {
        drive(squad, {speed, 0}, 5);
        EXPECT_LT(squad.misfit({{-0.9f, 0.375f}}), 0.3f);
    }
    ASSERT_TRUE(squad.settles(3));
    const Vec3 seat = squad.position(dog);
    EXPECT_LT(distance(seat, squad.position(squad.leader)), 1.3f);
    // The owner's feet shuffle in a small circle as it turns, and then it steps back for a better look.
    for (int turn = 0; turn < 24; ++turn) {
        const Vec2 facing = unit_vector(static_cast<float>(turn) * pi / 12);
        drive(squad, right_of(facing) * 0.3f, 0.1f, facing);
    }
    drive(squad, {0, 0.5f}, 1, {0, -1});
    squad.run(2);
    EXPECT_EQ(squad.position(dog), seat);
    drive(squad, {-1.4f, 0}, 6);
    EXPECT_LT(squad.misfit({{0.9f, 0.375f}}, {-1, 0}), 0.3f) << "it keeps to its side of the way";
    EXPECT_EQ(squad.searches, 0);
}

TEST(Formation, KeepsUpWithAPlayerWhoRunsAboutAtRandom) {
    const NavMesh mesh = baked(floor_with(test::random_blocks(7, 30)));
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        Squad squad{mesh};
        squad.muster(test::somewhere(mesh, random), {.shape = static_cast<Shape>(seed % 4)}, 3, seed, {.max_speed = 5},
                     {.max_speed = 4, .host_driven = true});
        for (int dash = 0; dash < 20; ++dash) {
            const Vec3 stride = lift(random.direction() * (random.between(0, 4) * squad.clock.step()));
            for (Tick left = squad.clock.ticks(random.between(0.2f, 3)); left > 0; --left) {
                const LatticePoint to = mesh.lattice().to_lattice(squad.position(squad.leader) + stride);
                const Location here = squad.crowd.location(squad.leader).value_or(Location{});
                must(squad.crowd.report(squad.leader, mesh.position(mesh.slide(here, to))));
                squad.step();
            }
            EXPECT_LT(squad.spread(), 10);
        }
        EXPECT_TRUE(squad.settles(10));
        EXPECT_LT(squad.spread(), 6);
    }
}

TEST(Formation, KeepsCustomPlacesAndFormationsWithinIt) {
    Squad squad{field()};
    const std::vector<FormationPlace> places{{0, -3}, {2, 1}, {0, 4}};
    squad.muster({-15, 0, 0}, {.shape = Shape::custom, .places = places}, 0);
    for (const Vec3 start : {Vec3{-14, 0, -2}, Vec3{-16, 0, 2}}) squad.enlist(start);
    const EntityId sergeant = squad.enlist({-19, 0, 0});
    must(squad.formations.lead(sergeant, {.shape = Shape::line}));
    for (const float z : {-2.0f, 2.0f})
        must(squad.formations.join(squad.followers.emplace_back(squad.stand({-22, 0, z})), sergeant));
    squad.march_to({15, 0, 0});
    EXPECT_TRUE(squad.settles(4));
    EXPECT_LT(squad.misfit(places), 0.4f);
    EXPECT_LT(squad.misfit({{-1.5f, 4}, {1.5f, 4}}), 0.5f);
}

TEST(Formation, ChangesShapeAndClosesGaps) {
    Squad squad{field()};
    squad.muster({0, 0, 0}, {}, 6);
    for (const Shape shape : {Shape::wedge, Shape::column, Shape::line}) {
        must(squad.formations.lead(squad.leader, {.shape = shape}));
        EXPECT_TRUE(squad.settles());
        EXPECT_LT(squad.misfit(places_of(shape, 6)), 0.45f) << name_of(shape);
    }
    for (int i = 0; i < 2; ++i) {
        squad.formations.remove(squad.followers.back());
        squad.crowd.remove(squad.followers.back());
        squad.followers.pop_back();
    }
    EXPECT_TRUE(squad.settles());
    EXPECT_LT(squad.misfit(places_of(Shape::line, 4)), 0.45f);
    EXPECT_EQ(squad.troubles, 0);
}

TEST(Formation, TwoThatMeetInADoorBothGetThrough) {
    const NavMesh mesh = wall_with_door(1.2f);
    for (int seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Squad squad{mesh};
        squad.muster({10, 0, 0}, {.shape = shapes[seed % 3]}, 4, seed);
        const EntityId other = squad.leader;
        squad.crowd.move_to(other, {.goal = {-20, 0, 0}});
        const std::vector<EntityId> others = std::exchange(squad.followers, {});
        squad.muster({-14, 0, 0}, {.shape = Shape::wedge}, 4, seed);
        squad.march_to({16, 0, 0});
        EXPECT_TRUE(squad.settles(40));
        EXPECT_LT(squad.spread(), 4);
        for (const EntityId id : others) EXPECT_LT(squad.position(id).x, -12);
    }
}

TEST(Formation, GetsThroughADoorAgainstAThrongAndFormsAgain) {
    const NavMesh mesh = wall_with_door(1.2f);
    for (int seed = 0; seed < 3; ++seed) {
        SCOPED_TRACE(seed);
        Squad squad{mesh};
        squad.muster({-12, 0, 0}, {.shape = shapes[seed % 3]}, 6, seed);
        Random random{static_cast<std::uint64_t>(seed)};
        std::vector<EntityId> throng(20);
        for (EntityId& id : throng) {
            id = squad.stand({random.between(3, 14), 0, random.between(-5, 5)});
            squad.crowd.move_to(id, {.goal = {random.between(-23, -15), 0, random.between(-20, 20)}, .tolerance = 1});
        }
        EXPECT_LT(squad.march_to({20, 0, 0}, 100), 100);
        EXPECT_TRUE(squad.settles(60));
        EXPECT_LT(squad.misfit(places_of(shapes[seed % 3], 6), flat(squad.crowd.pose(squad.leader).facing)), 0.7f);
        for (const EntityId id : throng) EXPECT_EQ(squad.crowd.status(id), MoveStatus::arrived);
    }
}

TEST(Formation, FollowsAndSettlesAmongRandomWalls) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const NavMesh mesh = baked(floor_with(test::random_blocks(seed, 60)));
        Random random{seed};
        for (const Shape shape : {Shape::column, Shape::line, Shape::wedge, Shape::heel}) {
            SCOPED_TRACE(testing::Message() << name_of(shape) << " on seed " << seed);
            Squad squad{mesh};
            squad.muster(test::somewhere(mesh, random), {.shape = shape}, 5, seed, {.max_speed = 2});
            for (int leg = 0; leg < 3; ++leg) {
                EXPECT_LT(squad.march_to(test::somewhere(mesh, random)), 60);
                EXPECT_TRUE(squad.settles(20)) << leg;
                EXPECT_LT(squad.spread(), 10);
            }
            EXPECT_EQ(squad.endings, 3);
        }
    }
}

} // namespace
} // namespace troupe::motion

// Riders and their mounts, at every level of detail.
#include "grounds.h"

#include <set>

namespace troupe {
namespace {

using test::must;
using test::Stage;

TEST(Riders, ShareTheirMountsDetailAndWayAndStayWhereTheyGetOff) {
    Stage stage{test::baked(test::floor_with({}, 40)),
                {.detail = DetailDef{.full_range = 10, .simplified_range = 20, .margin = 2}}};
    World& world = stage.world;
    must(world.put_viewpoint("camera", Vec3{0, 0, 5}));
    const AgentId horse =
        stage.send({.name = "horse", .position = {-35, 0, 0}, .max_speed = 4, .manners = {.layer = 2, .avoids = 0b101}},
                   {35, 0, 0});
    const AgentId rider = stage.spawn({.position = {-35, 0, 1}, .manners = {.layer = 1, .avoids = 0b011}});
    must(world.relate(rider, "rides", horse));
    std::set<Detail> levels;
    while (stage.count("horse arrives") == 0 && world.time() < 30) {
        stage.step();
        const AgentView above = stage.view(rider);
        levels.insert(above.detail);
        ASSERT_EQ(above.detail, stage.view(horse).detail);
        ASSERT_LT(distance(above.position, stage.view(horse).position), above.detail == Detail::dormant ? 2.5f : 0.01f);
    }
    EXPECT_EQ(levels.size(), 3U);
    EXPECT_NEAR(world.time(), 70 / 4.0, 0.5) << "the horse does not dodge its rider";

    stage.run(1);
    EXPECT_TRUE(world.unrelate(rider, "rides"));
    world.move_to(horse, {35, 0, 9});
    stage.run(3);
    EXPECT_LT(distance(stage.view(rider).position, {35, 0, 0}), 0.2f);
}

} // namespace
} // namespace troupe

// What a world draws through its host.
#include "support/stage.h"

#include <troupe/world/debug_draw.h>

namespace troupe {
namespace {

struct Sketch final : DebugDraw {
    Sketch(World& world, const DrawDef& def) { draw(world, *this, def); }
    void line(Vec3 from, Vec3 to, Colour /*colour*/) override {
        metres += distance(from, to);
        bounds.include(from);
        bounds.include(to);
    }
    void label(Vec3 /*position*/, std::string_view text, Colour /*colour*/) override { labels.emplace_back(text); }

    float metres = 0;
    Bounds bounds;
    std::vector<std::string> labels;
};

TEST(DebugDraw, EachLayerShowsItsPartAroundTheOriginAndChangesNothing) {
    test::Stage stage{test::baked(test::floor_with({}, 10))};
    World& world = stage.world;
    stage.send(
        {.name = "guard", .max_speed = 0.01f, .faction = "watch", .senses = {.sight_range = 5, .field_of_view = 180}},
        {0, 0, 7});
    stage.spawn({.name = "far", .position = {8, 0, -8}});
    stage.run(0.2f);
    world.set_origin({100, 0, 0});
    const std::uint64_t hash = world.hash();
    const auto only = [&](bool DrawDef::* layer) {
        DrawDef def{false, false, false, false, {-100, 0, 0}, 6};
        def.*layer = true;
        return Sketch{world, def};
    };

    EXPECT_NEAR(only(&DrawDef::navmesh).bounds.max.x, -90.3f, 0.3f);
    EXPECT_EQ(only(&DrawDef::agents).labels, std::vector<std::string>{"guard"});
    EXPECT_NEAR(only(&DrawDef::agents).bounds.size().y, 1.8f, 0.01f);
    EXPECT_NEAR(only(&DrawDef::paths).metres, 7, 0.1f);
    EXPECT_NEAR(only(&DrawDef::senses).metres, 5 * (2 + pi), 0.1f);
    EXPECT_NEAR(only(&DrawDef::senses).bounds.max.z, 5, 0.05f);
    EXPECT_EQ(Sketch(world, {}).labels.size(), 2U);
    EXPECT_EQ(world.hash(), hash);
}

} // namespace
} // namespace troupe

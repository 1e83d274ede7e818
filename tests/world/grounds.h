// Levels with areas, links and obstacles.
#pragma once

#include "support/stage.h"

namespace troupe::test {

inline std::vector<Vec3> corners_of(const Block& block) { return {{block.x0, -1, block.z0}, {block.x1, 2, block.z1}}; }

inline ObstacleDef patch(std::string name, const Block& block, std::string area) {
    return {std::move(name), corners_of(block), std::move(area)};
}

inline NavMesh furnished(const Level& level, const NavMeshEdit& edit, float tile = 6) {
    return must(baked(level, {.tile = tile}).edited(edit));
}

/// Walls across z, 2 m apart from x = -17 on, each with a gap at one end or the other.
inline std::vector<Block> switchbacks(int count) {
    std::vector<Block> walls;
    for (int i = 0; i < count; ++i) {
        const float x = -17 + 2 * static_cast<float>(i);
        walls.push_back({x, i % 2 == 0 ? -20 : -2.0f, x + 0.4f, i % 2 == 0 ? 2.0f : 20});
    }
    return walls;
}

inline NavMeshEdit unloading(const NavMesh& mesh, Vec3 point) {
    return {.unload_tiles = mesh.tiles_in({point, point})};
}
inline NavMeshEdit loading(const NavMesh& whole, Vec3 point) {
    return {.tiles = {whole.tile(whole.tiles_in({point, point}).at(0))}};
}

/// Two halves that only links join, with mud, a road and a pond that swimmers can cross.
inline NavMesh fairground() {
    std::vector<Block> blocks = random_blocks(3, 40);
    std::erase_if(blocks, [](const Block& block) { return block.x0 < 4 && block.x1 > -4; });
    blocks.push_back({-0.3f, -20, 0.3f, 20});
    return furnished(floor_with(blocks),
                     {.areas = {{"mud", 4}, {"road", 0.5f}, {.name = "pond", .closed = true}},
                      .profiles = {{.name = "swimmer", .costs = {{"pond", 2}}}},
                      .obstacles = {patch("mud", {-15, -8, -8, 8}, "mud"), patch("road", {2, -18, 4, 18}, "road"),
                                    patch("pond", {-4, 4, -2, 8}, "pond")},
                      .links = {{.name = "the door in the middle of the wall", .from = {-1, 0, 0}, .to = {1, 0, 0}},
                                {.name = "portal", .from = {-2, 0, -15}, .to = {2, 0, 15}, .length = 0},
                                {.name = "rope", .from = {2, 0, -12}, .to = {-3, 0, 12}, .two_way = false}}});
}

/// Saves and reloads know an edited tree by its name.
inline brain::Tree named_tree(const std::string& name, const std::string& body) {
    const std::string source =
        "<root BTCPP_format='4'><BehaviorTree ID='" + name + "'>" + body + "</BehaviorTree></root>";
    return must(brain::compile(source, nodes::standard_nodes()));
}

inline brain::Tree visitor_tree() {
    return tree_of(R"(
        <Sequence>
          <SetProfile profile="swimmer"/><FollowRoute mode="once"/>
          <SetProfile profile="standard"/><FollowRoute mode="once"/>
        </Sequence>)");
}

inline void fill_fairground(World& world, std::uint64_t seed, int count) {
    const brain::Tree visitor = visitor_tree();
    Random random{seed};
    const auto anywhere = [&] { return somewhere(world.navmesh(), random); };
    for (int i = 0; i < count; ++i) {
        must(world.spawn({.position = anywhere(),
                          .max_speed = 4,
                          .faction = i % 2 == 0 ? "red" : "blue",
                          .senses = {.sight_range = 6, .memory = 1},
                          .behavior = visitor,
                          .route = {anywhere(), anywhere()}}));
    }
}

} // namespace troupe::test

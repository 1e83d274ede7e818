// Seeded meshes with everything in them: walls, roads, mud, closed ground and links.
#pragma once

#include "drawn_mesh.h"

namespace troupe::test {

// NOLINTBEGIN(*-throwing-static-initialization): a test may end if memory is short.
inline const std::vector<AreaDef> landscape_areas{
    {"ground"}, {"road", 0.5f}, {"mud", 4}, {.name = "yard", .closed = true}, {"ladder", 2}};
inline const std::vector<ProfileDef> landscape_profiles{{.name = "owner", .costs = {{"yard", 1}, {"road", 1}}},
                                                        {.name = "horse", .closed = {"mud", "ladder"}}};
// NOLINTEND(*-throwing-static-initialization)

/// A strip from one point to another. With no area, it is a wall.
inline ObstacleDef strip(std::string name, Vec2 from, Vec2 to, float width, std::string area = {}) {
    const Vec2 aside = right_of(normalized(to - from)) * (width / 2);
    return {std::move(name),
            {lift(from - aside, -1), lift(from + aside, 1), lift(to - aside), lift(to + aside)},
            std::move(area)};
}

struct LandscapeDef {
    std::uint64_t seed = 1;
    std::uint32_t width = 40;
    std::uint32_t depth = 40;
    std::uint32_t walls = 30;
    int roads = 0;
    int patches = 0; ///< Of mud and yards.
    float mud_cost = 4;
    int links = 0; ///< Short ones, half of them one-way.
    int long_links = 0;
    int teleporters = 0;
    float radius = 0.05f; ///< For so small an agent, the hierarchy's cells are 8 m and 32 m across.
};

inline NavMeshDef landscape_def(const LandscapeDef& plan) {
    NavMeshDef def = drawn_def(scattered_walls(plan.seed, plan.width, plan.depth, plan.walls, 12), 4);
    def.agent.radius = plan.radius;
    def.areas = landscape_areas;
    def.areas[2].cost = plan.mud_cost;
    def.profiles = landscape_profiles;
    Random random{plan.seed + 1000};
    const auto anywhere = [&] {
        return Vec2{random.between(0, static_cast<float>(plan.width)),
                    random.between(0, static_cast<float>(plan.depth))};
    };
    const auto near = [&](Vec2 point, float reach) {
        const Vec2 direction = random.direction();
        return point + direction * random.between(1, reach);
    };
    for (int i = 0; i < plan.patches + plan.roads; ++i) {
        const Vec2 from = anywhere();
        const bool is_road = i >= plan.patches;
        const Vec2 to = is_road ? anywhere() : near(from, 12);
        def.obstacles.push_back(strip("", from, to, random.between(1, is_road ? 2 : 6),
                                      is_road      ? "road"
                                      : i % 3 == 0 ? "yard"
                                                   : "mud"));
    }
    for (int i = 0; i < plan.links + plan.long_links + plan.teleporters; ++i) {
        const Vec2 from = anywhere();
        LinkDef link{
            .from = lift(from), .to = lift(i < plan.links ? near(from, 5) : anywhere()), .two_way = i % 2 == 0};
        if (i % 3 == 0) link.area = "ladder";
        if (i >= plan.links + plan.long_links) link.length = 1;
        def.links.push_back(link);
    }
    return def;
}

inline NavMesh landscape(const LandscapeDef& plan) { return must(NavMesh::build(landscape_def(plan))); }

/// Whether each stretch of a path can be walked, or is the link that it claims to be.
inline testing::AssertionResult is_passable(const NavMesh& mesh, const Path& path) {
    for (std::size_t i = 1; i < path.locations.size(); ++i) {
        const Location& from = path.locations[i - 1];
        const Location& to = path.locations[i];
        const bool is_open =
            mesh.holds(from) && mesh.holds(to) &&
            (path.links[i] == LinkId::none ? mesh.is_straight(from, to) : mesh.link_between(from, to) != LinkId::none);
        if (!is_open)
            return testing::AssertionFailure()
                   << "stretch " << i << " of " << path.locations.size() - 1 << " is blocked";
    }
    return testing::AssertionSuccess();
}

} // namespace troupe::test

#include "scenery.h"

#include "blueprints.h"
#include "relief.h"

namespace troupe::games::village {
namespace {

constexpr float road_width = 5;
constexpr float bridge_deck = 1.9f; // Just below the banks.

void lay_ground(Level& level, const Relief& relief) {
    const auto stride = static_cast<std::uint32_t>(relief.cells() + 1);
    Geometry& geometry = level.geometry;
    for (int row = 0; row <= relief.cells(); ++row) {
        for (int column = 0; column <= relief.cells(); ++column) {
            const auto near = static_cast<std::uint32_t>(geometry.vertices.size());
            const std::uint32_t far = near + stride;
            geometry.vertices.push_back(relief.corner(column, row));
            if (row == relief.cells() || column == relief.cells()) continue;
            geometry.indices.insert(geometry.indices.end(), {near, far, near + 1, near + 1, far, far + 1});
            level.material_of.insert(level.material_of.end(), 2, static_cast<std::uint16_t>(relief.cover(column, row)));
        }
    }
}

void plant_woods(Mason& mason, const Relief& relief, Random random) {
    for (int row = 0; row < relief.cells(); ++row) {
        for (int column = 0; column < relief.cells(); ++column) {
            const Material cover = relief.cover(column, row);
            const bool is_open = cover == Material::grass && relief.remoteness(column, row) > 2 * Relief::spacing;
            if (!random.chance(cover == Material::forest ? 0.35f : is_open ? 0.012f : 0)) continue;
            const Vec2 offset{random.between(1, Relief::spacing - 1), random.between(1, Relief::spacing - 1)};
            const Vec2 turn = random.direction();
            mason.plant_tree(relief.ground(flat(relief.corner(column, row)) + offset), turn, random.between(9, 15));
        }
    }
}

// Where the ground falls away, it goes on as a bridge.
void lay_road(Mason& mason, const Relief& relief, const Road& road) {
    const auto rim = [&](std::size_t i, float side) {
        const Vec2 way = normalized(road[std::min(i + 1, road.size() - 1)] - road[std::max<std::size_t>(i, 1) - 1]);
        const Vec3 ground = relief.ground(road[i] + right_of(way) * (side * road_width / 2));
        return lift(flat(ground), std::max(ground.y, bridge_deck) + 0.1f);
    };
    for (std::size_t i = 1; i < road.size(); ++i) {
        const bool is_bridge = relief.ground((road[i - 1] + road[i]) * 0.5f).y < bridge_deck - 0.2f;
        mason.pave(is_bridge ? Material::plank : Material::road,
                   {rim(i - 1, -1), rim(i - 1, 1), rim(i, 1), rim(i, -1)});
        for (const float side : {-1.0f, 1.0f}) {
            if (!is_bridge) break;
            const Vec2 span = flat(rim(i, side) - rim(i - 1, side));
            const Frame rail{rim(i - 1, side), normalized(span)};
            mason.build(rail, {Material::timber, {-0.1f, -0.3f, 0}, {0.1f, 0.9f, length(span)}});
            if (i % 3 == 0) mason.build(rail, {Material::stone, {-0.3f, -4.5f, -0.3f}, {0.3f, 1.1f, 0.3f}});
        }
    }
}

void build_walls_and_streets(Mason& mason, const Village& village) {
    constexpr float gate = street_width / 2 + 0.5f;
    const float half = village.half_width;
    for (const Vec2 side : {forwards, backwards, leftwards, rightwards}) {
        const Frame frame = village.frame * Frame{{}, side};
        mason.build(frame, {Material::stone, {-half, -2, half - 0.5f}, {-gate, 3.5f, half}});
        mason.build(frame, {Material::stone, {gate, -2, half - 0.5f}, {half, 3.5f, half}});
        for (const float x : {-gate - 1, gate + 1, half}) {
            mason.build(frame, {Material::stone, {x - 1, -2, half - 1.2f}, {x + 1, 5, half + 0.8f}});
            mason.roof(frame, {Material::thatch, {x - 1.3f, 5, half - 1.5f}, {x + 1.3f, 7, half + 1.1f}});
        }
        const auto corner = [&](float x, float z) { return frame.point({x * street_width / 2, 0.05f, z}); };
        mason.pave(Material::road, {corner(-1, street_width / 2), corner(0, 0), corner(1, street_width / 2),
                                    corner(1, half), corner(-1, half)});
    }
    for (const Frame& pile : woodpiles(village))
        mason.build(pile, {Material::bark, {-1.6f, -1, 0.7f}, {1.6f, 0.7f, 2.2f}});
}

void build_plots(Mason& mason, const Village& village, std::vector<LinkDef>& doors) {
    constexpr float doorstep = 0.75f; // From the middle of a door to each end of its link.
    for (std::size_t i = 0; i < village.plots.size(); ++i) {
        const auto& [purpose, frame] = village.plots[i];
        const Blueprint& print = blueprint_of(purpose);
        for (const Block& block : print.blocks) mason.build(frame, block);
        for (const Block& block : print.roofs) mason.roof(frame, block);
        if (purpose == Purpose::garden) mason.plant_tree(frame.point({6.5f, 0, -5}), frame.ahead, 9);
        if (!print.door) continue;
        const Frame door = frame * print.door->frame;
        doors.push_back({.name = name_of_plot(village, i) + "_door",
                         .from = door.point({0, 0, doorstep}),
                         .to = door.point({0, 0, -doorstep}),
                         .area = "indoors"});
    }
}

} // namespace

scenario::MadeLevel make_scenery(const Plan& plan) {
    scenario::MadeLevel made;
    const Relief relief{plan};
    lay_ground(made.level, relief);
    Mason mason{made.level};
    plant_woods(mason, relief, Random::stream(plan.def().seed, "trees"));
    for (const Road& road : plan.roads()) lay_road(mason, relief, road);
    for (const Village& village : plan.villages()) {
        build_walls_and_streets(mason, village);
        build_plots(mason, village, made.links);
    }
    const Village& first = plan.villages().front();
    const Frame start = first.frame * Frame{{0, 0, 8 - first.half_width}};
    made.level.markers = {{"start", start.origin, lift(start.ahead)}, {"nav_water"}};
    return made;
}

} // namespace troupe::games::village

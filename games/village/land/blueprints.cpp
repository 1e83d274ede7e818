#include "blueprints.h"

namespace troupe::games::village {
namespace {

constexpr float wall = 0.3f;
constexpr float eaves = 3;
constexpr float use_distance = 0.6f; // From a piece of furniture to where its user stands.

void put(Blueprint& print, const Frame& frame, const Block& block) {
    Bounds box;
    box.include(frame.point(block.min));
    box.include(frame.point(block.max));
    print.blocks.push_back({block.material, box.min, box.max});
}

// Too steep to walk on.
void add_roof(Blueprint& print, Vec2 half, Material material = Material::thatch) {
    const Vec2 rim = half + Vec2{0.5f, 0.5f};
    print.roofs.push_back({material, lift(-rim, eaves), lift(rim, eaves + 1.1f * rim.z)});
}

void add_posts(Blueprint& print, Vec2 half) {
    for (const Vec2 corner : {half, -half, Vec2{half.x, -half.z}, Vec2{-half.x, half.z}})
        put(print, {lift(corner)}, {Material::timber, {-0.2f, 0, -0.2f}, {0.2f, eaves, 0.2f}});
}

/// A room with a door ahead. The ground of its threshold is closed, so all go through the door's link.
Blueprint room(std::string_view kind, Vec2 half, Material walls, float half_door = 0.8f) {
    const float front = half.z - wall / 2;
    Blueprint print{kind, length(half)};
    print.blocks = {
        {Material::floor, lift(-half, -0.5f), {half.x, 0.04f, front - 0.45f}},
        {Material::threshold, {-half_door - 0.1f, -0.5f, front - 0.45f}, {half_door + 0.1f, 0.06f, front + 0.45f}},
        {walls, lift(-half), {half.x, eaves, wall - half.z}},
        {walls, lift(-half), {wall - half.x, eaves, half.z}},
        {walls, {half.x - wall, 0, -half.z}, lift(half, eaves)},
        {walls, {-half.x, 0, half.z - wall}, {-half_door, eaves, half.z}},
        {walls, {half_door, 0, half.z - wall}, lift(half, eaves)},
        {Material::timber,
         {-half_door - 0.2f, 2.2f, half.z - wall - 0.05f},
         {half_door + 0.2f, eaves, half.z + 0.05f}}};
    add_posts(print, half - Vec2{0.1f, 0.1f});
    add_roof(print, half);
    print.door = {"door", {{0, 0, front}}, half_door};
    return print;
}

/// `wall_foot` faces into the room.
void add_bench(Blueprint& print, const Frame& wall_foot) {
    put(print, wall_foot, {Material::timber, {-1.7f, 0, 0}, {1.7f, 0.5f, 0.45f}});
    print.fixtures.push_back({"bench", wall_foot * Frame{{0, 0, 0.3f + use_distance}}});
}

/// Something to work at, whose user stands at `spot` and faces it.
void add_workplace(Blueprint& print, std::string_view kind, const Frame& spot, const Block& shape) {
    put(print, spot * Frame{{0, 0, use_distance}}, shape);
    print.fixtures.push_back({kind, spot});
}

void add_fireplace(Blueprint& print, std::string_view kind, const Frame& spot) {
    add_workplace(print, kind, spot, {Material::stone, {-0.7f, 0, 0}, {0.7f, 1.3f, 0.9f}});
    put(print, spot, {Material::ember, {-0.35f, 0.45f, use_distance - 0.02f}, {0.35f, 0.9f, use_distance}});
}

Blueprint house() {
    Blueprint print = room("house", {5.2f, 4}, Material::plaster);
    for (int bed = 0; bed < 8; ++bed)
        put(print, {{1.2f * (static_cast<float>(bed) - 3.5f), 0, -2.7f}},
            {Material::linen, {-0.45f, 0, -1}, {0.45f, 0.55f, 1}});
    print.fixtures.push_back({"beds", {{0, 0, -1.25f}}}); // With no room behind the sleepers to be trapped in.
    add_fireplace(print, "stove", {{3.4f, 0, 2.3f}, rightwards});
    add_bench(print, {{-4.9f, 0, 1.8f}, rightwards});
    return print;
}

Blueprint tavern() {
    Blueprint print = room("tavern", {7.5f, 5.5f}, Material::plaster, 1);
    for (const float x : {-3.8f, 0.0f, 3.8f}) add_bench(print, {{x, 0, -5.2f}, forwards});
    for (const float z : {-1.6f, 2.2f}) add_bench(print, {{-7.2f, 0, z}, rightwards});
    add_bench(print, {{7.2f, 0, -1.6f}, leftwards});
    add_workplace(print, "counter", {{6.4f, 0, 3.4f}, leftwards}, {Material::timber, {-0.9f, 0, 0}, {0.9f, 1, 0.6f}});
    put(print, {{0, 0, -0.6f}}, {Material::stone, {-0.7f, 0, -0.7f}, {0.7f, 0.6f, 0.7f}});
    put(print, {{0, 0, -0.6f}}, {Material::ember, {-0.45f, 0.6f, -0.45f}, {0.45f, 0.7f, 0.45f}});
    put(print, {{2, 0, 5.5f}}, {Material::cloth, {-0.05f, 2.1f, 0}, {0.05f, 2.8f, 1.1f}});
    print.fixtures.push_back({"yard", {{0, 0, 11}}, 3.5f});
    return print;
}

Blueprint chapel() {
    Blueprint print = room("chapel", {4.5f, 5.5f}, Material::stone);
    add_workplace(print, "altar", {{0, 0, -3.6f}, backwards}, {Material::linen, {-1, 0, 0}, {1, 1, 1}});
    put(print, {{0, 0, -2}}, {Material::stone, {-1.2f, eaves, -1.2f}, {1.2f, 12, 1.2f}});
    print.roofs.push_back({Material::iron, {-1.5f, 12, -3.5f}, {1.5f, 17, -0.5f}});
    return print;
}

Blueprint bakery() {
    Blueprint print = room("workshop", {4.5f, 3.5f}, Material::plaster);
    for (const float x : {-2.0f, 2.0f}) add_fireplace(print, "oven", {{x, 0, -1.7f}, backwards});
    put(print, {{2, 0, -2.7f}}, {Material::stone, {-0.4f, 1.3f, -0.4f}, {0.4f, 7, 0.4f}});
    return print;
}

Blueprint shed(std::string_view kind, Vec2 half) {
    Blueprint print{kind, length(half), {{Material::timber, lift(-half), {half.x, eaves, wall - half.z}}}};
    add_posts(print, half);
    add_roof(print, half);
    return print;
}

Blueprint smithy() {
    Blueprint print = shed("workshop", {4.5f, 3});
    for (const float x : {-2.0f, 2.0f})
        add_workplace(print, "anvil", {{x, 0, 0}, forwards}, {Material::iron, {-0.45f, 0, 0}, {0.45f, 0.8f, 0.4f}});
    put(print, {{0, 0, -2.7f}}, {Material::stone, {-1, 0, 0}, {1, 0.9f, 1}});
    put(print, {{0, 0, -2.7f}}, {Material::ember, {-0.8f, 0.9f, 0.1f}, {0.8f, 1, 0.9f}});
    return print;
}

Blueprint stable() {
    Blueprint print = shed("stable", {4, 3});
    put(print, {{0, 0, -2.7f}}, {Material::thatch, {-3, 0, 0}, {3, 0.7f, 0.6f}});
    print.fixtures.push_back({"stall", {{0, 0, 1}}});
    return print;
}

Blueprint market() {
    Blueprint print{"market", 9};
    for (int stall = 0; stall < 6; ++stall) {
        const Vec2 facing = stall % 2 == 0 ? forwards : backwards;
        const Frame spot{{5 * static_cast<float>(stall % 3 - 1), 0, -5 * facing.z}, facing};
        add_workplace(print, "booth", spot, {Material::timber, {-1.2f, 0, 0}, {1.2f, 0.9f, 0.7f}});
        for (const float x : {-1.15f, 1.15f})
            put(print, spot, {Material::timber, {x - 0.05f, 0.9f, 0.9f}, {x + 0.05f, 2.3f, 1}});
        print.roofs.push_back({Material::cloth, spot.point({0, 2.3f, 0.6f}) - Vec3{1.5f, 0, 1},
                               spot.point({0, 3.4f, 0.6f}) + Vec3{1.5f, 0, 1}});
    }
    return print;
}

Blueprint green() {
    Blueprint print{.blocks = {{Material::stone, {-0.8f, 0, -0.8f}, {0.8f, 0.9f, 0.8f}},
                               {Material::timber, {-0.8f, 0.9f, -0.07f}, {-0.66f, 2.3f, 0.07f}},
                               {Material::timber, {0.66f, 0.9f, -0.07f}, {0.8f, 2.3f, 0.07f}}},
                    .roofs = {{Material::thatch, {-1.1f, 2.3f, -1}, {1.1f, 3.4f, 1}}},
                    .fixtures = {{"well"}, {"green", {}, 7}}};
    return print;
}

Blueprint garden() {
    Blueprint print;
    for (const float z : {-3.0f, 0.0f, 3.0f})
        print.blocks.push_back({Material::field, {-5, -0.5f, z - 0.8f}, {5, 0.05f, z + 0.8f}});
    return print;
}

} // namespace

const Blueprint& blueprint_of(Purpose purpose) {
    static const std::array all{green(), market(), chapel(), bakery(), smithy(), stable(), tavern(), house(), garden()};
    return all[static_cast<std::size_t>(purpose)];
}

std::array<Frame, 4> woodpiles(const Village& village) {
    const auto beside_gate = [&](Vec2 side) {
        return village.frame * Frame{{}, side} * Frame{{-9, 0, village.half_width + 2.2f}, backwards};
    };
    return {beside_gate(forwards), beside_gate(rightwards), beside_gate(backwards), beside_gate(leftwards)};
}

std::string name_of_plot(const Village& village, std::size_t plot) {
    constexpr std::array names{"green", "market", "chapel", "bakery", "smithy", "stable", "tavern", "house", "garden"};
    const Purpose purpose = village.plots[plot].purpose;
    const auto earlier = std::ranges::count(std::span{village.plots}.first(plot), purpose, &Plot::purpose);
    return village.name + '_' + names[static_cast<std::size_t>(purpose)] +
           (purpose >= Purpose::house ? std::to_string(earlier + 1) : "");
}

} // namespace troupe::games::village

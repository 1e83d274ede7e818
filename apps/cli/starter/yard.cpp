#include "starter/yard.h"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::cli {
namespace {

struct Block {
    Vec2 min;
    Vec2 max;
    float height;
};

struct Place {
    std::string_view name;
    Vec3 position;
};

constexpr Block floor_plan{{-22, -16}, {22, 16}, 0};

constexpr auto blocks = std::to_array<Block>({
    // The outer walls.
    {{-22, -16}, {22, -15.5f}, 3},
    {{-22, 15.5f}, {22, 16}, 3},
    {{-22, -16}, {-21.5f, 16}, 3},
    {{21.5f, -16}, {22, 16}, 3},
    // The barracks, with a door to the south and one to the east.
    {{-17, -11}, {-7, -10.6f}, 3},
    {{-17, -11}, {-16.6f, -4}, 3},
    {{-17, -4.4f}, {-14.5f, -4}, 3},
    {{-12.5f, -4.4f}, {-7, -4}, 3},
    {{-7.4f, -11}, {-7, -9.5f}, 3},
    {{-7.4f, -7.5f}, {-7, -4}, 3},
    // The storehouse, the stable, and the two wings of the workshop.
    {{6, -11}, {16, -5}, 4},
    {{-16, 4}, {-9, 11}, 3.5f},
    {{7, 3}, {11, 11}, 3.5f},
    {{11, 7.5f}, {17, 11}, 3.5f},
    // A well that can be seen over, and stacks of crates that cannot.
    {{-1, -1}, {1, 1}, 0.9f},
    {{-5, 7}, {-3, 10}, 2.2f},
    {{1.5f, 10}, {3.5f, 12}, 2.2f},
    {{15, -1}, {17, 1}, 2.2f},
    {{-18, -1}, {-16, 1}, 2.2f},
    // The lookout, and its steps.
    {{-3, -15.5f}, {3, -12}, 1.5f},
    {{-1.5f, -12}, {1.5f, -11.4f}, 1.2f},
    {{-1.5f, -11.4f}, {1.5f, -10.8f}, 0.9f},
    {{-1.5f, -10.8f}, {1.5f, -10.2f}, 0.6f},
    {{-1.5f, -10.2f}, {1.5f, -9.6f}, 0.3f},
});

constexpr auto places = std::to_array<Place>({
    {"barracks", {-13, 0, -7.5f}},
    {"lookout", {0, 1.5f, -13.5f}},
    {"well", {-2.5f, 0, 2}},
    {"stable", {-12.5f, 0, 2}},
    {"north_east", {19, 0, -13}},
    {"east_wall", {19, 0, 3.5f}},
    {"workshop", {5, 0, 1.5f}},
    {"north_lane", {4.5f, 0, -13}},
    {"south_west", {-19, 0, 13}},
    {"gate", {-0.5f, 0, 13.5f}},
    {"storehouse", {11, 0, -3.5f}},
});

Route through(std::initializer_list<std::string_view> names) {
    Route route;
    for (const std::string_view name : names) {
        route.push_back({std::ranges::find(places, name, &Place::name)->position, std::string{name}});
    }
    return route;
}

} // namespace

std::string yard_obj() {
    Geometry solids;
    solids.add_box(lift(floor_plan.min, -0.5f), lift(floor_plan.max));
    for (const Block& block : blocks) solids.add_box(lift(block.min), lift(block.max, block.height));

    std::string obj = "# A walled yard, in metres with Y up. An object that holds one point is a marker.\no yard\n";
    for (const Vec3 vertex : solids.vertices) obj += fmt::format("v {} {} {}\n", vertex.x, vertex.y, vertex.z);
    for (std::size_t i = 0; i < solids.indices.size(); i += 3) {
        obj += fmt::format("f {} {} {}\n", solids.indices[i] + 1, solids.indices[i + 1] + 1, solids.indices[i + 2] + 1);
    }
    for (const auto& [name, position] : places)
        obj += fmt::format("o {}\nv {} {} {}\np -1\n", name, position.x, position.y, position.z);
    return obj;
}

Cast yard_cast() {
    return {.guards = {through({"barracks", "lookout", "well", "stable"}),
                       through({"workshop", "north_lane", "north_east", "east_wall"})},
            .intruder = through({"south_west", "north_east", "storehouse", "gate"})};
}

} // namespace troupe::cli

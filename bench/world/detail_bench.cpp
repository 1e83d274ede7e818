// `detail`: what people cost at each level of detail, in hamlets that run the trees of examples/tavern.
#include "benchmarks.h"

#include <troupe/bake/bake.h>
#include <troupe/collision/level_collision.h>
#include <troupe/troupe.h>

#include <fmt/core.h>

namespace troupe::bench {
namespace {

constexpr int hamlets_a_side = 32;
constexpr float hamlet_size = 80; // Metres.
constexpr int houses = 13;        // In a hamlet, each for eight.
constexpr int people_in_a_hamlet = 100;
constexpr int ticks_measured = 7200; // The hour in which everybody gets up and goes to work.

Vec3 middle_of(int hamlet) {
    const auto [row, column] = std::div(hamlet, hamlets_a_side);
    return Vec3{static_cast<float>(column) + 0.5f, 0, static_cast<float>(row) + 0.5f} * hamlet_size;
}

Vec3 house_of(int hamlet, int house) {
    const auto [row, column] = std::div(house, 5);
    return middle_of(hamlet) + Vec3{14 * static_cast<float>(column - 2), 0, 12 * static_cast<float>(row) - 32};
}

Level make_level() {
    Level level;
    level.geometry.add_box({0, -1, 0}, {hamlets_a_side * hamlet_size, 0, hamlets_a_side * hamlet_size});
    for (int hamlet = 0; hamlet < hamlets_a_side * hamlets_a_side; ++hamlet) {
        for (int house = 0; house < houses; ++house) {
            const Vec3 at = house_of(hamlet, house);
            for (const auto& [least, most] : {std::pair<Vec2, Vec2>{{-5, -3}, {5, -2.7f}},
                                              {{-5, -3}, {-4.7f, 3}},
                                              {{4.7f, -3}, {5, 3}},
                                              {{-5, 2.7f}, {-1, 3}},
                                              {{1, 2.7f}, {5, 3}}})
                level.geometry.add_box(at + lift(least), at + lift(most, 3));
        }
    }
    return level;
}

brain::Tree tree_of(std::string_view name) {
    return must(brain::compile_file(fmt::format(TROUPE_EXAMPLES "/tavern/{}.xml", name), nodes::standard_nodes()));
}

society::Customs make_customs() {
    society::KindDef house{"house", {{"sleep", tree_of("sleep")}}};
    for (int bed = 0; bed < 8; ++bed) house.places.push_back({{static_cast<float>(bed) - 3.5f, 0, -2}});
    return {.calendar = {.hour = 5.9f},
            .kinds = {house, {"field", {{"work", tree_of("hoe")}}}},
            .routines = {{"labourer", {{6.5f, "work", "works_at"}, {22, "sleep", "home"}}, 30}}};
}

void settle(World& world, int people) {
    const brain::Tree villager = tree_of("villager");
    EntityId field;
    EntityId home;
    for (int person = 0; person < people; ++person) {
        const auto [hamlet, number] = std::div(person, people_in_a_hamlet);
        const Vec3 house = house_of(hamlet, number / 8);
        if (number == 0)
            field =
                must(world.add_object({.kind = "field", .position = middle_of(hamlet) + Vec3{0, 0, 20}, .radius = 18}));
        if (number % 8 == 0) home = must(world.add_object({.kind = "house", .position = house}));
        const AgentId agent = must(world.spawn({.position = house + Vec3{3.5f - static_cast<float>(number % 8), 0, -1},
                                                .faction = "folk",
                                                .behavior = villager,
                                                .routine = "labourer"}));
        must(world.relate(agent, "home", home));
        must(world.relate(agent, "works_at", field));
    }
}

struct Morning {
    double seconds_a_tick = 0;
    double bytes = 0;
    bool is_all_well = false;
};

Morning live_a_morning(WorldDef def, int people, int in_full, int simplified) {
    def.detail =
        DetailDef{.full_range = 450, .simplified_range = 450, .max_full = in_full, .max_simplified = simplified};

    const std::size_t before = bytes_in_use();
    World world = must(World::create(def));
    settle(world, people);
    if (in_full + simplified > 0) must(world.put_viewpoint("camera", middle_of(0)));
    while (world.hours() < 6) world.step();
    const double seconds = processor_seconds_of([&] {
        for (int tick = 0; tick < ticks_measured; ++tick) world.step();
    });
    const auto bytes = static_cast<double>(bytes_in_use() - before);
    const DetailCounts counts = world.detail_counts();
    world.skip(90);
    const auto works = [&](AgentId agent) { return world.agent(agent).value_or(AgentView{}).state == "works"; };
    return {seconds / ticks_measured, bytes,
            std::cmp_equal(counts.full, in_full) && std::cmp_equal(counts.simplified, simplified) &&
                world.troubles().empty() && std::ranges::all_of(world.agents(), works)};
}

} // namespace

Outcome live_at_each_detail() {
    const NavMesh mesh = must(bake::bake(make_level(), {.cell = 0.3f}));
    const auto collision = must(collision::LevelCollision::create(mesh.geometry()));
    const WorldDef def{.navmesh = mesh, .customs = make_customs(), .collision = &collision};
    Outcome outcome{.unit = "ms"};
    const auto live = [&](int people, int in_full, int simplified) {
        const Morning morning = live_a_morning(def, people, in_full, simplified);
        outcome.require(morning.is_all_well, fmt::format("of {} people, {} in full, some are astray", people, in_full));
        return morning;
    };
    outcome.note("full_ns", live(500, 500, 0).seconds_a_tick * 1e9 / 500);
    outcome.note("simplified_ns", live(500, 0, 500).seconds_a_tick * 1e9 / 500);
    outcome.note("dormant_ns", live(100'000, 0, 0).seconds_a_tick * 1e9 / 100'000);
    outcome.note("ms_600", live(600, 50, 150).seconds_a_tick * 1e3);
    outcome.note("ms_6000", live(6000, 50, 150).seconds_a_tick * 1e3);
    const Morning town = live(10'000, 500, 0);
    outcome.note("ms_10000", town.seconds_a_tick * 1e3);
    const Morning multitude = live(100'000, 500, 0);
    outcome.ours = multitude.seconds_a_tick * 1e3;
    outcome.note("bytes_each", (multitude.bytes - town.bytes) / 90'000);
    outcome.note("megabytes", multitude.bytes / 1e6);
    return outcome;
}

} // namespace troupe::bench

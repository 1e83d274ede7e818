// Counts every allocation in the program, to show that a running world makes none.
#include "support/counting_memory.h"
#include "support/town.h"
#include "world/grounds.h"

#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

std::atomic<std::size_t> allocations = 0;
std::atomic<std::size_t> bytes_in_use = 0;

/// It stands before each block, since the C libraries share no way to align one, or to ask for its size.
struct Tag {
    void* start;
    std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) {
    ++allocations;
    std::size_t room = size + alignment;
    Tag* const start = static_cast<Tag*>(std::malloc(sizeof(Tag) + room));
    if (start == nullptr) throw std::bad_alloc{};
    void* memory = start + 1;
    std::align(alignment, size, memory, room);
    static_cast<Tag*>(memory)[-1] = {start, size};
    bytes_in_use += size;
    return memory;
}

void release(void* memory) {
    if (memory == nullptr) return;
    const Tag tag = static_cast<Tag*>(memory)[-1];
    bytes_in_use -= tag.size;
    std::free(tag.start);
}

} // namespace

void* operator new(std::size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, std::max(static_cast<std::size_t>(alignment), sizeof(void*)));
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { release(memory); }
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { release(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { release(memory); }

namespace troupe {
namespace {

void expect_no_allocation_in_steady_ticks(Scheduler* scheduler) {
    test::Stage stage{test::town_mesh(), {.scheduler = scheduler}};
    const std::size_t at_first = allocations;
    test::populate(stage.world, 150);
    stage.run(3);
    ASSERT_GT(allocations, at_first) << "the counter does not work";

    std::array<std::size_t, 6> happened{};
    const std::size_t before = allocations;
    for (int tick = 0; tick < 600; ++tick) {
        stage.world.step();
        const Events e = stage.world.events();
        const std::array now{e.arrivals.size(), e.sightings.size(), e.forgettings.size(),
                             e.hearings.size(), e.states.size(),    e.logs.size()};
        std::ranges::transform(happened, now, happened.begin(), std::plus{});
    }
    EXPECT_EQ(allocations - before, 0);
    for (const std::size_t count : happened) EXPECT_GT(count, 20);
}

TEST(Allocation, ASteadyTickAllocatesNothing) { expect_no_allocation_in_steady_ticks(nullptr); }

TEST(Threads, ASteadyTickAllocatesNothingOnAPool) {
    ThreadPool pool{3};
    expect_no_allocation_in_steady_ticks(&pool);
}

TEST(Allocation, NorDoLinksProfilesSlicedSearchesOrAMovedOrigin) {
    test::Stage stage{test::fairground(), {.search_work_per_tick = 200}};
    test::fill_fairground(stage.world, 1, 40);
    stage.world.set_origin({5, 0, 5});
    stage.run(60);
    std::size_t crossings = 0;
    int waits = 0;
    const std::size_t before = allocations;
    for (int tick = 0; tick < 600; ++tick) {
        stage.world.step();
        crossings += stage.world.events().link_exits.size();
        waits += stage.world.search_stats().waiting;
    }
    EXPECT_EQ(allocations - before, 0);
    EXPECT_GT(crossings, 10);
    EXPECT_GT(waits, 10);
}

TEST(Allocation, NorDoFormationsOnPatrol) {
    World world = test::must(World::create({.navmesh = test::baked(test::floor_with({{0, -20, 1, 3}}))}));
    const AgentId captain = test::must(
        world.spawn({.position = {-9, 0, 0},
                     .behavior = test::tree_of(R"(<Sequence><LeadFormation shape="wedge"/><FollowRoute/></Sequence>)"),
                     .route = {{9, 0, 0}, {-9, 0, 0}}}));
    for (int i = 0; i < 6; ++i)
        test::must(world.join_formation(test::must(world.spawn({.position = {-12, 0, 0}})), captain));
    while (world.time() < 60) world.step();
    const std::size_t before = allocations;
    std::size_t arrivals = 0;
    for (; world.time() < 120; world.step()) arrivals += world.events().arrivals.size();
    EXPECT_EQ(allocations - before, 0);
    EXPECT_GE(arrivals, 2);
}

TEST(Allocation, NorDoCombatQueriesAndSmartObjects) {
    brain::Registry registry = nodes::standard_nodes();
    Report report;
    const query::QueryDef roam{.name = "roam",
                               .options = {{{{.type = "grid", .radius = 4}},
                                            {{.type = "path_length", .max = 9}, {.type = "random", .weight = 1}}}}};
    const query::QueryDef seat{
        .name = "seat",
        .options = {{{{.type = "objects", .radius = 30, .tag = "rest"}}, {{.type = "distance", .weight = -1}}}}};
    nodes::add_queries(registry, std::array{roam, seat}, report);
    const brain::Tree tree = test::tree_of(R"(<Fire><Sequence><RunQuery query="roam" result="{to}"/>
        <MoveTo target="{to}"/><RunQuery query="seat" entity="{bench}"/>
        <Use behavior="rest" object="{bench}"/></Sequence></Fire>)",
                                           registry);
    const brain::Tree rest = test::named_tree(
        "Rest", R"(<Sequence><MoveTo target="{spot}"/><Log message="rests"/><Wait seconds="0.5"/></Sequence>)");
    WorldDef def;
    def.combat.weapons = {{.name = "gun", .magazine = 6}, {.name = "rocket", .rate = 1, .speed = 20, .blast = 1}};
    def.customs.kinds = {{"bench", {{"rest", rest}}, {{{-1, 0, 0}}, {{1, 0, 0}}}}};
    test::Stage stage{test::baked(test::floor_with({{-1, -1, 1, 1}}, 10)), def};
    World& world = stage.world;
    test::must(world.add_object({.name = "north", .kind = "bench", .position = {0, 0, 5}}));
    test::must(world.add_object({.name = "south", .kind = "bench", .position = {0, 0, -5}}));
    for (int i = 0; i < 8; ++i) {
        stage.spawn({.position = {i % 2 == 0 ? -6.0f : 6.0f, 0, static_cast<float>(i) - 4},
                     .max_speed = 4,
                     .faction = i % 2 == 0 ? "west" : "east",
                     .senses = {.field_of_view = 360},
                     .behavior = tree,
                     .fighter = combat::FighterDef{.weapons = {i < 4 ? "gun" : "rocket"}, .immortal = true}});
    }
    while (world.time() < 60) world.step();
    const std::size_t before = allocations;
    std::size_t hits = 0;
    std::size_t rests = 0;
    for (; world.time() < 90; world.step()) {
        hits += world.events().combat.hits.size();
        rests += world.events().logs.size();
    }
    EXPECT_EQ(allocations - before, 0);
    EXPECT_GT(hits, 20);
    EXPECT_GT(rests, 10);
}

TEST(Allocation, ObstaclesThatComeAndGoOneAtATimeLeaveNothingInAWorld) {
    test::Stage stage{test::baked(test::floor_with({}, 6), {.tile = 4})};
    World& world = stage.world;
    stage.spawn(
        {.position = {-5, 0, 0}, .behavior = test::tree_of("<FollowRoute/>"), .route = {{5, 0, 0}, {-5, 0, 0}}});
    Random random{1};
    int made = 0;
    const auto come_and_go = [&](int count) {
        for (int i = 0; i < count; ++i) {
            const std::string name = "one of many crates, number " + std::to_string(++made);
            const Vec3 corner{random.between(-4, 3), -1, random.between(-4, 3)};
            test::must(world.put_obstacle({name, {corner, corner + Vec3{1, 2, 1}}}));
            world.step();
            test::must(world.remove_obstacle(name));
            world.step();
        }
    };
    come_and_go(1000);
    const std::size_t warmed_up = bytes_in_use;
    come_and_go(3000);
    EXPECT_LT(bytes_in_use.load(), warmed_up + 3000) << "that is a byte for each";
}

TEST(Allocation, AgentsLiveInTheHostsMemoryAndChurnLeaksNone) {
    test::CountingMemory memory;
    {
        World world = test::must(World::create({.navmesh = test::town_mesh(), .memory = &memory}));
        const AgentDef def{.position = world.navmesh().stats().bounds.min,
                           .faction = "watch",
                           .behavior = test::guard_tree(),
                           .route = {{0, 0, 0}}};
        const auto churn = [&] {
            for (int i = 0; i < 50; ++i) test::must(world.spawn(def));
            world.step();
            while (!world.agents().empty()) test::must(world.despawn(world.agents()[0]));
            world.step();
        };
        const std::size_t when_empty = memory.in_use;
        churn();
        const std::size_t after_one = memory.in_use;
        EXPECT_GT(after_one, when_empty + std::size_t{50} * 500);
        for (int round = 0; round < 20; ++round) churn();
        EXPECT_EQ(memory.in_use, after_one);
    }
    EXPECT_EQ(memory.in_use, 0);
}

} // namespace
} // namespace troupe

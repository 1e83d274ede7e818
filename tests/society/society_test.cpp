// Relations, the calendar and routines, with no world.
#include <troupe/core/archive.h>
#include <troupe/core/random.h>
#include <troupe/society/society.h>

#include <gtest/gtest.h>

#include <set>

namespace troupe::society {
namespace {

std::vector<EntityId> neighbours(const Relations& relations, EntityId id, Way way) {
    std::vector<EntityId> all;
    relations.for_each(id, way, [&](EntityId other, const Relation&) { all.push_back(other); });
    return all;
}

TEST(Relations, MatchASetThroughAnyChangesAndKeepTheirOrderAcrossASave) {
    Entities entities;
    std::vector<EntityId> ids(12);
    std::ranges::generate(ids, [&] { return *entities.create(""); });
    Random random{2};
    Relations relations;
    std::set<std::tuple<EntityId, std::string, EntityId>> model;
    for (int round = 0; round < 1500; ++round) {
        const EntityId from = ids[random.below(12)];
        const EntityId to = ids[random.below(12)];
        const std::string name = random.chance(0.5f) ? "home" : "owner";
        if (random.chance(0.02f)) {
            relations.remove_all(from);
            std::erase_if(model, [&](const auto& one) { return std::get<0>(one) == from || std::get<2>(one) == from; });
        } else if (random.chance(0.4f)) {
            ASSERT_EQ(relations.remove(from, symbol_of(name), to), model.erase({from, name, to}) > 0);
        } else {
            relations.set(from, name, to, static_cast<float>(round));
            model.emplace(from, name, to);
            ASSERT_EQ(relations.value(from, symbol_of(name), to), round);
        }
        ASSERT_EQ(relations.size(), model.size());
        const auto leads_here = [&](const auto& one) { return std::get<1>(one) == name && std::get<2>(one) == to; };
        ASSERT_EQ(std::ssize(neighbours(relations, to, {symbol_of(name), true})),
                  std::ranges::count_if(model, leads_here));
        if (round % 50 != 0) continue;
        Writer writer;
        relations.save(writer);
        Reader reader{writer.bytes()};
        Relations loaded;
        loaded.load(reader, entities);
        ASSERT_FALSE(reader.failed());
        for (const Way way : {Way{}, Way{.is_backwards = true}})
            ASSERT_EQ(neighbours(loaded, to, way), neighbours(relations, to, way));
    }
}

TEST(Relations, AreSearchedBreadthFirstOnceRoundACircleAndNoDeeperThanAMatch) {
    Relations relations;
    for (std::uint32_t i = 0; i < 6; ++i) relations.set({i, 1}, "next", {(i + 1) % 6, 1});
    const auto visited = [&](std::vector<Way> ways, int depth, std::uint32_t wanted) {
        std::string order;
        relations.search({0, 1}, ways, depth, [&](EntityId id, const Relation&) {
            order += std::to_string(id.index);
            return id.index == wanted;
        });
        return order;
    };
    const Symbol next = symbol_of("next");
    EXPECT_EQ(visited({{next}}, 64, 9), "12345");
    EXPECT_EQ(visited({{next}}, 2, 9), "12");
    EXPECT_EQ(visited({{next}, {next, true}}, 64, 2), "1524");
    EXPECT_EQ(visited({{symbol_of("other")}}, 64, 9), "");
}

TEST(Calendar, FindsTheFirstTickOfAnHourAtAnyRateAndKeepsTheHourWhenTheDayChangesItsLength) {
    Random random{3};
    for (int round = 0; round < 500; ++round) {
        const Clock clock{random.below(1'000'000), 1 + static_cast<int>(random.below(240))};
        Calendar calendar{{.day_seconds = random.between(60, 90'000), .hour = random.between(0, 24)}};
        const double now = calendar.hours(clock);
        calendar.set(now, random.between(60, 90'000), clock);
        ASSERT_EQ(calendar.hours(clock), now);
        const double later = now + random.between(0.01f, 200);
        const Tick tick = calendar.tick_at(later, clock);
        ASSERT_GE(calendar.hours({tick, clock.tick_rate}), later);
        ASSERT_LT(calendar.hours({tick - 1, clock.tick_rate}), later);
    }
}

TEST(Routines, GoOnPastMidnightAndKnowTheDaysOfTheWeek) {
    const RoutineDef routine{.day = {{22, "sleep"}, {7, "work"}, {.at = 7, .activity = "pray", .days = {7}}}};
    const auto at = [&](double hours) {
        const Engagement now = engagement_at(routine, hours);
        return std::pair{now.appointment->activity, now.ends};
    };
    using Expected = std::pair<std::string, double>;
    EXPECT_EQ(at(3), Expected("sleep", 7));
    EXPECT_EQ(at(7), Expected("work", 22));
    EXPECT_EQ(at(-0.1), Expected("sleep", 7));
    EXPECT_EQ(at(6 * 24 + 8), Expected("pray", 6 * 24 + 22));
    EXPECT_EQ(at(7 * 24 + 8), Expected("work", 7 * 24 + 22));
}

} // namespace
} // namespace troupe::society

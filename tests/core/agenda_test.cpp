#include <troupe/core/detail/agenda.h>
#include <troupe/core/random.h>

#include <gtest/gtest.h>

#include <set>

namespace troupe {
namespace {

TEST(Agenda, GivesEntitiesInTheOrderOfASortedSet) {
    Random random{1};
    Agenda agenda;
    std::set<std::pair<Tick, EntityId>> model;
    for (int round = 0; round < 5000; ++round) {
        const EntityId id{random.below(60), 1};
        const Tick tick = random.chance(0.2f) ? never : random.below(40);
        std::erase_if(model, [&](const auto& entry) { return entry.second == id; });
        if (tick != never) model.emplace(tick, id);
        agenda.set(id, tick);
        const Tick now = random.below(8);
        const bool is_due = !model.empty() && model.begin()->first <= now;
        ASSERT_EQ(agenda.take_due(now), is_due ? model.extract(model.begin()).value().second : EntityId{});
        ASSERT_EQ(agenda.size(), model.size());
    }
}

} // namespace
} // namespace troupe

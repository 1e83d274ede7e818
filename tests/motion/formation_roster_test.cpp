// Who leads and who follows, whatever is done to them.
#include "squad.h"

#include <troupe/core/archive.h>

namespace troupe::motion {
namespace {

using test::must;
using test::Squad;

const NavMesh& yard() {
    static const NavMesh mesh = test::baked(test::floor_with(test::random_blocks(3, 12, 12), 12));
    return mesh;
}

void meddle(Squad& squad, Random& random) {
    const auto pick = [&](std::size_t count) { return static_cast<std::size_t>(random.next() % count); };
    const EntityId one = squad.crowd.members()[pick(squad.crowd.members().size())];
    const EntityId other = squad.crowd.members()[pick(squad.crowd.members().size())];
    const Vec3 place = test::somewhere(yard(), random);
    switch (pick(12)) {
    case 0: must(squad.formations.lead(one, {.shape = static_cast<Shape>(pick(5)), .places = {{1, -2}}})); break;
    case 1: (void)squad.formations.leave(one); break;
    case 2: (void)squad.formations.disband(one); break;
    case 3: squad.crowd.move_to(one, {.goal = place}); break;
    case 4: squad.crowd.stop(one); break;
    case 5: must(squad.crowd.teleport(one, place)); break;
    case 6:
        squad.formations.remove(one);
        squad.crowd.remove(one);
        squad.entities.destroy(one);
        squad.stand(place);
        break;
    default: (void)squad.formations.join(one, other);
    }
}

Bytes saved(const Squad& squad) {
    Writer writer;
    writer.group("crowd", [&] { squad.crowd.save(writer); });
    writer.group("formations", [&] { squad.formations.save(writer); });
    return {writer.bytes().begin(), writer.bytes().end()};
}

Result<void> load(Squad& squad, const Squad& original, ByteView bytes) {
    Reader reader{bytes};
    reader.group("crowd", [&] { squad.crowd.load(reader, original.entities); });
    reader.group("formations", [&] { squad.formations.load(reader); });
    squad.clock = original.clock;
    return reader.result();
}

TEST(FormationRoster, HasNoCirclesAndSurvivesASaveWhateverIsDone) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Random random{seed};
        Squad squad{yard()};
        for (int i = 0; i < 10; ++i) squad.stand(test::somewhere(yard(), random));
        std::size_t ties = 0;
        for (int round = 0; round < 150; ++round) {
            for (int i = 0; i < 3; ++i) meddle(squad, random);
            for (EntityId id : squad.crowd.members()) {
                for (int depth = 0; (id = squad.formations.leader_of(id)); ++depth, ++ties)
                    ASSERT_TRUE(depth < 10 && squad.crowd.contains(id));
            }
            Squad copy{yard()};
            must(load(copy, squad, saved(squad)));
            squad.run(0.2f);
            copy.run(0.2f);
            ASSERT_EQ(saved(copy), saved(squad)) << "seed " << seed << ", round " << round;
        }
        EXPECT_GT(ties, 300);
    }
}

TEST(FormationRoster, ADamagedSaveIsRefusedOrHarmless) {
    Random random{1};
    Squad squad{yard()};
    squad.muster(test::somewhere(yard(), random), {.shape = Shape::wedge}, 4);
    squad.march_to(test::somewhere(yard(), random), 3);
    Writer writer;
    squad.formations.save(writer);
    const Bytes whole = saved(squad);
    int refused = 0;
    for (int attempt = 0; attempt < 500; ++attempt) {
        Bytes damaged = whole;
        damaged[whole.size() - 1 - random.next() % writer.bytes().size()] =
            static_cast<Bytes::value_type>(random.next());
        Squad copy{yard()};
        if (load(copy, squad, damaged)) {
            copy.run(0.1f);
            for (const EntityId id : copy.crowd.members()) ASSERT_TRUE(is_finite(copy.crowd.pose(id).velocity));
        } else {
            ++refused;
        }
    }
    EXPECT_GT(refused, 20);
}

TEST(FormationRoster, CopesWithWalkersThatAreRemovedBehindItsBack) {
    Random random{1};
    Squad squad{yard()};
    squad.muster(test::somewhere(yard(), random), {}, 3);
    for (const EntityId id : {squad.followers[0], squad.leader}) {
        squad.crowd.remove(id);
        squad.entities.destroy(id);
    }
    const EntityId recruit = squad.stand(test::somewhere(yard(), random)); // It has the index of one of those.
    must(squad.formations.join(recruit, squad.followers[2]));
    squad.run(1);
    EXPECT_EQ(squad.formations.leader_of(squad.followers[2]), squad.followers[1]);
    EXPECT_EQ(squad.formations.leader_of(recruit), squad.followers[2]);
}

TEST(FormationRoster, IsLimitedInSize) {
    Random random{1};
    Squad squad{yard()};
    squad.muster(test::somewhere(yard(), random), {}, FormationDef::max_followers);
    const EntityId latecomer = squad.stand(test::somewhere(yard(), random));
    EXPECT_TRUE(test::fails_with(squad.formations.join(latecomer, squad.leader), "at most 256"));
    squad.crowd.stop(squad.followers[0]);
    EXPECT_TRUE(squad.formations.join(latecomer, squad.leader));
}

} // namespace
} // namespace troupe::motion

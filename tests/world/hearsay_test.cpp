// Who comes to know of a deed, and whom they blame.
#include "grounds.h"

namespace troupe {
namespace {

using society::Source;
using test::must;
using test::Stage;
using test::tree_of;

class Hearsay : public testing::Test {
protected:
    const society::Information& known_by(AgentId agent) const {
        const std::span<const society::Information> known = world.society().knowledge.known_by(agent);
        if (known.size() != 1) throw std::runtime_error("it does not know of exactly one deed");
        return known[0];
    }

    // A wall hides the doer.
    Stage stage{test::baked(test::floor_with({{-8, 1, 8, 1.4f}})),
                {.customs = {.deeds = {{.name = "theft", .reputation = -5, .noise = 30}}}}};
    World& world = stage.world;
    AgentId thief = stage.spawn({.position = {0, 0, 2}});
};

TEST_F(Hearsay, ABystanderIsBlamedAndHearsOfItButDoesNotSuspectItself) {
    const AgentId bystander = stage.spawn({});
    const AgentId crier = stage.spawn({.position = {0, 0, -6},
                                       .senses = {.notices = sense::Notices::everyone},
                                       .behavior = tree_of(R"(<Recall suspect="{suspect}"><Fallback>
        <Observe key="{suspect}" is="set" aborts="both"><Sequence><Shout/><Report/><AlwaysRunning/></Sequence></Observe>
        <AlwaysRunning/></Fallback></Recall>)")});
    const AgentId neighbour = stage.spawn({.position = {9, 0, -9}});
    const EntityId town = must(world.add_prop({.name = "town"}));
    must(world.relate(crier, "guards", town));
    must(world.commit("theft", thief));
    stage.run(2);
    EXPECT_TRUE(known_by(crier).suspect == bystander && known_by(crier).source == Source::inferred);
    EXPECT_TRUE(known_by(neighbour).suspect == bystander && known_by(neighbour).teller == crier);
    EXPECT_FALSE(known_by(bystander).suspect);
    EXPECT_EQ(world.reputation(town, bystander), -5);
    EXPECT_EQ(world.reputation(town, thief), 0);
}

} // namespace
} // namespace troupe

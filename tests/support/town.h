// A busy scene in which everything happens: patrols, sightings, noises, chases and flights.
#pragma once

#include "support/stage.h"

namespace troupe::test {

inline brain::Tree guard_tree() {
    return tree_of(R"(
        <Perceive target="{enemy}" visible="{sees}" position="{last_seen}">
          <Fallback>
            <Observe key="{sees}" is="true" aborts="both">
              <Sequence><SetState state="chases"/><MoveTo target="{enemy}" tolerance="1"/><Wait seconds="0.5"/></Sequence>
            </Observe>
            <Observe key="{enemy}" is="set" aborts="both">
              <Sequence><SetState state="searches"/><MoveTo target="{last_seen}" tolerance="1"/><LookAround/></Sequence>
            </Observe>
            <Sequence><SetState state="patrols"/><FollowRoute speed="1.2" pause="0.5"/></Sequence>
          </Fallback>
        </Perceive>)");
}

inline brain::Tree thief_tree() {
    return tree_of(R"(
        <Footsteps><Perceive target="{enemy}" visible="{sees}">
          <Fallback>
            <Observe key="{sees}" is="true" aborts="lower">
              <Sequence><Log message="runs"/><Flee from="{enemy}"/></Sequence>
            </Observe>
            <Sequence><Wander speed="1"/><Wait seconds="1" deviation="0.5"/></Sequence>
          </Fallback>
        </Perceive></Footsteps>)");
}

inline NavMesh town_mesh() { return baked(floor_with(random_blocks(11, 70, 30), 30)); }

inline void populate(World& world, int count) {
    const brain::Tree guard = guard_tree();
    const brain::Tree thief = thief_tree();
    Random random{1};
    const auto anywhere = [&] { return somewhere(world.navmesh(), random); };
    for (int i = 0; i < count; ++i) {
        AgentDef def{.position = anywhere(),
                     .max_speed = 3,
                     .faction = "watch",
                     .senses = {.sight_range = 10, .memory = 2},
                     .behavior = guard,
                     .route = {anywhere(), anywhere(), anywhere()}};
        if (i % 5 == 0) {
            def.max_speed = 4;
            def.faction = "thieves";
            def.behavior = thief;
        }
        must(world.spawn(def));
    }
}

} // namespace troupe::test

// One tick of a world.
#include "world_state.h"

#include <troupe/core/jobs.h>

namespace troupe {
namespace {

constexpr std::size_t brains_per_job = 64;
constexpr std::size_t poses_per_job = 1024;
constexpr std::size_t acts_per_agent = 4; // Room that is set aside; a tick with more allocates once.

} // namespace

void World::step() {
    State& state = *state_;
    ++state.clock.now;
    state.take_commands();
    state.sense();
    state.think();
    state.settle_acts();
    state.crowd.plan(state.def.searches_per_tick);
    state.move();
    state.publish_events();
}

void World::State::take_commands() {
    spawns.clear();
    for (const AgentId agent : newcomers) {
        if (entities.alive(agent)) spawns.push_back({agent, crowd.pose(agent).position});
    }
    newcomers.clear();
}

void World::State::sense() {
    perception.step(clock, def.collision != nullptr ? *def.collision : navmesh_collision, def.scheduler,
                    def.rays_per_tick);
}

void World::State::think() {
    const std::span<const AgentId> thinkers = brains.slots().ids();
    acts.prepare(chunk_count(thinkers.size(), brains_per_job), acts_per_agent * brains_per_job);
    parallel_for(def.scheduler, thinkers.size(), brains_per_job, [&](Chunk chunk) {
        const nodes::Actor::Stage lent = stage(acts[chunk.index]);
        for (auto slot = static_cast<std::uint32_t>(chunk.begin); slot < chunk.end; ++slot) {
            Role& role = roles[agents.find(thinkers[slot])];
            nodes::Actor actor{lent, thinkers[slot], role.route};
            brains.tick(slot, {clock, role.random, &actor});
        }
    });
}

void World::State::settle_acts() {
    for (auto* list : {&states, &logs}) {
        list->clear();
        list->reserve(acts_per_agent * roles.capacity());
    }
    acts.drain([&](const nodes::Act& act) {
        switch (act.kind) {
        case nodes::Act::Kind::noise: make_noise(act); break;
        case nodes::Act::Kind::log: logs.push_back({act.agent, act.text}); break;
        case nodes::Act::Kind::state:
            if (std::pmr::string& state = roles[agents.find(act.agent)].state; state != act.text) {
                state = act.text;
                states.push_back({act.agent, act.text});
            }
            break;
        }
    });
}

void World::State::make_noise(const nodes::Act& act) {
    perception.make_noise({crowd.pose(act.agent).position, act.range, act.agent});
}

void World::State::move() {
    crowd.move(clock);
    parallel_for(def.scheduler, agents.size(), poses_per_job, [&](Chunk chunk) {
        for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) show_pose(agents.ids()[slot]);
    });
}

void World::State::show_pose(AgentId agent) {
    const motion::Pose pose = crowd.pose(agent);
    perception.set_pose(agent, {pose.position, flat(pose.facing), pose.velocity});
}

void World::State::publish_events() {
    const auto publish = [&](std::span<const AgentId> walkers, std::pmr::vector<AgentEvent>& events) {
        events.clear();
        events.reserve(roles.capacity());
        for (const AgentId agent : walkers) events.push_back({agent, crowd.pose(agent).position});
    };
    const motion::MoveEvents moves = crowd.events();
    publish(moves.arrivals, arrivals);
    publish(moves.dead_ends, dead_ends);
    publish(moves.stalls, stalls);
}

Events World::events() const {
    const State& state = *state_;
    const sense::Percepts percepts = state.perception.percepts();
    return {.spawns = state.spawns,
            .arrivals = state.arrivals,
            .dead_ends = state.dead_ends,
            .stalls = state.stalls,
            .sightings = percepts.seen,
            .losses = percepts.lost,
            .forgettings = percepts.forgot,
            .hearings = percepts.heard,
            .states = state.states,
            .logs = state.logs};
}

} // namespace troupe

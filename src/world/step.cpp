// One tick of a world.
#include "shifted_collision.h"
#include "world_state.h"

#include <troupe/core/jobs.h>

namespace troupe {
namespace {

constexpr std::size_t brains_per_job = 64;
constexpr std::size_t poses_per_job = 1024;
constexpr std::size_t acts_per_agent = 4; // Room that is set aside; a tick with more allocates once.

// The last word on a link holds, and one that changes nothing makes no edit.
void note_switch(std::vector<LinkSwitch>& switches, const NavMesh& mesh, std::string_view name, bool open) {
    std::erase_if(switches, [&](const LinkSwitch& earlier) { return earlier.link == name; });
    const LinkId link = mesh.find_link(name);
    if (link != LinkId::none && mesh.link(link).open != open) switches.push_back({std::string{name}, open});
}

} // namespace

void World::step() {
    State& state = *state_;
    ++state.clock.now;
    state.land_edits();
    state.take_commands();
    state.sense();
    state.think();
    state.settle_acts();
    state.plan();
    state.move();
    state.publish_events();
}

void World::State::take_commands() {
    events.begin_step(roles.capacity());
    for (const AgentId agent : newcomers) {
        if (entities.alive(agent)) events.spawns.push_back({agent, movers.pose(agent).position, movers.status(agent)});
    }
    newcomers.clear();
}

void World::State::sense() {
    const Collision& solids = def.collision != nullptr ? *def.collision : navmesh_collision;
    const ShiftedCollision shifted{solids, origin};
    const bool is_shifted = def.collision != nullptr && def.collision_follows_origin && origin != Vec3{};
    perception.step(clock, is_shifted ? shifted : solids, def.scheduler, def.rays_per_tick);
}

void World::State::think() {
    const std::span<const AgentId> thinkers = brains.slots().ids();
    acts.prepare(chunk_count(thinkers.size(), brains_per_job), acts_per_agent * brains_per_job);
    parallel_for(def.scheduler, thinkers.size(), brains_per_job, [&](Chunk chunk) {
        const nodes::Actor::Stage lent = stage(acts[chunk.index]);
        for (auto slot = static_cast<std::uint32_t>(chunk.begin); slot < chunk.end; ++slot) {
            Role& role = roles[agents.find(thinkers[slot])];
            nodes::Actor actor{lent, thinkers[slot], role.route};
            brains.tick(slot, {clock, role.random, &actor, &actor});
        }
    });
}

void World::State::settle_acts() {
    acts.drain([&](const nodes::Act& act) { settle(act); });
    switch_links();
}

void World::State::settle(const nodes::Act& act) {
    using Kind = nodes::Act::Kind;
    switch (act.kind) {
    case Kind::noise: perception.make_noise({movers.pose(act.agent).position, act.range, act.agent}); break;
    case Kind::log: events.logs.push_back({act.agent, act.text}); break;
    case Kind::state:
        if (std::pmr::string& state = roles[agents.find(act.agent)].state; state != act.text) {
            state = act.text;
            events.states.push_back({act.agent, act.text});
        }
        break;
    case Kind::message:
    case Kind::fault: break;
    case Kind::open_link:
    case Kind::close_link: note_switch(switches, latest_mesh(), act.text, act.kind == Kind::open_link); break;
    case Kind::lead:
    case Kind::join:
    case Kind::leave:
    case Kind::disband: settle_formation(act); break;
    }
}

void World::State::plan() {
    formations.update(clock);
    movers.plan({.searches = def.searches_per_tick, .work = def.search_work_per_tick, .max_work = def.max_search_work});
}

void World::State::move() {
    movers.move(clock);
    show_poses();
}

void World::State::show_poses() {
    parallel_for(def.scheduler, agents.size(), poses_per_job, [&](Chunk chunk) {
        for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) show_pose(agents.ids()[slot]);
    });
}

void World::State::show_pose(AgentId agent) {
    const motion::Pose pose = movers.pose(agent);
    perception.set_pose(agent, {pose.position, flat(pose.facing), pose.velocity, pose.stature});
}

void World::State::publish_events() {
    const auto publish = [&](std::span<const AgentId> whom, std::pmr::vector<AgentEvent>& list) {
        for (const AgentId agent : whom) list.push_back({agent, movers.pose(agent).position, movers.status(agent)});
    };
    const auto publish_uses = [&](std::span<const motion::LinkUse> uses, std::pmr::vector<LinkEvent>& list) {
        for (const auto& [agent, link] : uses) {
            const motion::Pose pose = movers.pose(agent);
            list.push_back({agent, pose.position, link, pose.link.empty() ? pose.position : pose.link_end});
        }
    };
    for (const motion::MoveEvents& moves : {movers.crowd().events(), movers.flock().events()}) {
        publish(moves.arrivals, events.arrivals);
        publish(moves.dead_ends, events.dead_ends);
        publish(moves.stalls, events.stalls);
        publish(moves.blockages, events.blockages);
        publish(moves.mesh_exits, events.mesh_exits);
        publish(moves.mesh_returns, events.mesh_returns);
        publish_uses(moves.link_entries, events.link_entries);
        publish_uses(moves.link_exits, events.link_exits);
    }
    publish(formations.stragglers(), events.stragglers);
    events.shift(-origin);
    events.show_percepts(perception.percepts(), origin);
}

Events World::events() const { return state_->events.view(); }

} // namespace troupe

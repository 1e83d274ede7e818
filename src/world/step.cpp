// One tick of a world.

#include "world_state.h"

#include <troupe/core/detail/growth.h>
#include <troupe/core/jobs.h>

#include <bit>

namespace troupe {
namespace {

constexpr std::size_t poses_per_job = 1024;

} // namespace

void World::step() {
    State& state = *state_;
    if (state.is_stepping || state.is_locked) return;
    const ScopedFlag lock{state.is_locked, true};
    ++state.clock.now;
    state.is_stepping = true;
    state.tracing.begin_step();
    state.land_edits();
    state.take_commands(*this);
    state.choose_detail();
    state.tracing.end_phase(Phase::commands);
    state.sense();
    state.gather_hearsay();
    state.tracing.end_phase(Phase::sense);
    state.think();
    state.settle_acts();
    state.tracing.end_phase(Phase::think);
    state.plan();
    state.tracing.end_phase(Phase::plan);
    state.move();
    state.tracing.end_phase(Phase::move);
    state.resolve_combat();
    state.tracing.end_phase(Phase::combat);
    state.publish_events();
    state.tracing.end_phase(Phase::events);
    state.run_level_logic(*this);
    state.keep_watch();
    state.shift_events();
    state.tracing.end_phase(Phase::level);
    state.solids.tap(nullptr);
    state.is_stepping = false;
}

void World::State::take_commands(World& world) {
    events.begin_step(std::bit_ceil(agents.size() - movers.travellers().members().size()));
    if (late_news.empty()) {
        retired.clear();
        brains.tidy();
        level.flows.tidy();
        for (std::size_t lane = 0; lane < society::max_claims; ++lane) society.objects.lane(lane).tidy();
    }
    for (const nodes::Act& act : late_news) announce(act);
    late_news.clear();
    tend_corpses();
    for (const AgentId agent : doomed) {
        if (agents.contains(agent)) dismiss(agent);
    }
    doomed.clear();
    {
        const ScopedFlag unlock{is_locked, false};
        respawn(world);
        direct_waves(world);
    }

    events.removals.assign(departed.begin(), departed.end());
    departed.clear();
    for (const AgentId agent : newcomers) {
        if (entities.alive(agent)) events.spawns.push_back({agent, movers.pose(agent).position, movers.status(agent)});
    }
    empty_sparingly(newcomers);
    tracing.add_newcomers(events.spawns);
}

void World::State::sense() {
    find_solids();
    follow_the_sun();
    shut_sectors();
    def.late_rays ? perceive_late() : perception.step(clock, solids, def.scheduler, def.rays_per_tick);
    signal_percepts(perception, [&](AgentId agent, const brain::Message& signal) { post(agent, signal); });
}

void World::State::plan() {
    formations.update(clock);
    const DetailDef lowered = def.detail.value_or(DetailDef{});
    movers.plan({def.searches_per_tick, def.search_work_per_tick, def.max_search_work},
                motion::SearchBudget{lowered.searches_per_tick, lowered.search_work_per_tick, def.max_search_work});
}

void World::State::move() {
    movers.move(clock);
    carry_riders();
    show_poses();
    meet_doors();
}

void World::State::show_poses() {
    for (const std::span<const AgentId> members : {movers.crowd().members(), movers.flock().members()}) {
        parallel_for(def.scheduler, members.size(), poses_per_job, [&](Chunk chunk) {
            for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) show_pose(members[slot]);
        });
    }
}

void World::State::show_pose(AgentId agent) {
    const motion::Pose pose = movers.pose(agent);
    perception.set_pose(agent, {pose.position, flat(pose.facing), pose.velocity, pose.stature});
    if (!fights.is_fighter(agent)) return;
    const float radius = movers.radius(agent);
    // A flyer's position is its centre.
    fights.set_body(agent,
                    movers.flies(agent)
                        ? combat::Body{pose.position - Vec3{0, radius, 0}, radius, 2 * radius}
                        : combat::Body{pose.position, radius, movers.walker(agent).height * pose.stature},
                    flat(pose.facing));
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
    for (const motion::MoveEvents& moves :
         {movers.crowd().events(), movers.travellers().events(), movers.flock().events()}) {
        signal_moves(moves, [&](AgentId agent, const brain::Message& signal) { post(agent, signal); });
        publish(moves.arrivals, events.arrivals);
        publish(moves.dead_ends, events.dead_ends);
        publish(moves.stuck, events.stuck);
        publish(moves.blockages, events.blockages);
        publish(moves.mesh_exits, events.mesh_exits);
        publish(moves.mesh_returns, events.mesh_returns);
        publish_uses(moves.link_entries, events.link_entries);
        publish_uses(moves.link_exits, events.link_exits);
    }
    for (const std::span<const AgentId> ended :
         {movers.travellers().events().arrivals, movers.travellers().events().dead_ends}) {
        for (const AgentId agent : ended) wake(agent);
    }
    publish(formations.stragglers(), events.stragglers);
}

void World::State::shift_events() {
    events.shift(-origin);
    events.show_percepts(perception.percepts(), origin);
}

Events World::events() const { return state_->events.view(); }

} // namespace troupe

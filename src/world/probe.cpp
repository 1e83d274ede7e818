#include "world_state.h"

#include <troupe/core/archive.h>
#include <troupe/world/probe.h>

namespace troupe {

void Probe::trace_next_step(EntityId entity) {
    if (world_->state_->entities.alive(entity)) world_->state_->tracing.ask_for(entity);
}

void Probe::time_next_step(double (*seconds_now)()) { world_->state_->tracing.ask_for_times(seconds_now); }

void Probe::tap_collision(std::shared_ptr<CollisionTap> tap) { world_->state_->solids.tap(std::move(tap)); }

std::span<const brain::TraceEntry> Probe::trace(EntityId entity) const {
    const brain::Trace* const trace = entity ? world_->state_->tracing.find(entity) : nullptr;
    return trace != nullptr ? trace->entries : std::span<const brain::TraceEntry>{};
}

PhaseTimes Probe::phase_times() const { return world_->state_->tracing.times(); }

brain::Tree Probe::behavior(EntityId entity) const { return world_->state_->brains_of(entity).tree(entity); }

bool Probe::is_running(EntityId entity, std::uint32_t node) const {
    return world_->state_->brains_of(entity).is_running(entity, node);
}

Description Probe::running_states(EntityId entity) const {
    Description states;
    Describer describer{states, &world_->state_->entities};
    world_->state_->brains_of(entity).describe_running(entity, describer);
    return states;
}

Steering Probe::steering(AgentId agent) const {
    if (!world_->state_->agents.contains(agent)) return {};
    const motion::Movers& movers = world_->state_->movers;
    const motion::Pose pose = movers.pose(agent);
    Steering steering{.radius = movers.radius(agent), .stature = pose.stature, .is_stuck = movers.is_stuck(agent)};
    if (movers.flies(agent)) {
        const std::span<const Vec3> ahead = movers.flock().path(agent);
        steering.height = 2 * steering.radius;
        if (!ahead.empty()) steering.way = normalized(ahead.front() - pose.position);
    } else if (movers.travels(agent)) {
        steering.height = movers.walker(agent).height;
        steering.way = normalized(pose.velocity);
    } else {
        const motion::Crowd& crowd = movers.crowd();
        const std::span<const Location> ahead = crowd.path(agent);
        steering.height = crowd.def(agent).height;
        steering.is_queueing = crowd.is_queueing(agent);
        steering.is_host_driven = crowd.def(agent).host_driven;
        if (!ahead.empty())
            steering.way =
                lift(normalized(flat(crowd.mesh().lattice().to_world(ahead.front().point, 0) - pose.position)));
    }
    if (!has_goal(movers.status(agent))) steering.way = {};
    return steering;
}

std::vector<Vec3> Probe::path(AgentId agent) const {
    const motion::Movers& movers = world_->state_->movers;
    if (!has_goal(movers.status(agent))) return {};
    if (movers.flies(agent)) return {movers.flock().path(agent).begin(), movers.flock().path(agent).end()};
    if (movers.travels(agent)) return movers.travellers().path(agent);
    std::vector<Vec3> points;
    const NavMesh& mesh = movers.crowd().mesh_of(agent);
    for (const Location& place : movers.crowd().path(agent)) {
        if (mesh.holds(place)) points.push_back(mesh.position(place));
    }
    return points;
}

std::optional<QueryView> Probe::last_query(AgentId agent) const {
    if (!world_->state_->agents.contains(agent)) return std::nullopt;
    const nodes::Asking* const asking = world_->state_->role_of(agent).asking.get();
    if (asking == nullptr || !asking->query) return std::nullopt;
    return QueryView{asking->last_ticket, &asking->query, &asking->run};
}

FacultyHashes Probe::hashes(AgentId agent, Writer& scratch) const {
    const World::State& state = *world_->state_;
    if (!state.agents.contains(agent)) return {};
    const Role& role = state.roles[state.agents.find(agent)];
    FacultyHashes hashes{};
    scratch.clear();
    const auto finish = [&](Faculty faculty) {
        hashes[static_cast<std::size_t>(faculty)] = scratch.hash();
        scratch.clear();
    };
    state.perception.save_member(agent, scratch);
    finish(Faculty::senses);
    state.brains.save_member(agent, scratch);
    scratch("asking", role.asking);
    finish(Faculty::behavior);
    read_fields(role, scratch);
    if (const society::Squads::Member* const member = state.squads.find(agent)) scratch("squad", *member);
    finish(Faculty::status);
    state.movers.save_member(agent, scratch);
    finish(Faculty::motion);
    state.fights.save_member(agent, scratch);
    finish(Faculty::combat);
    return hashes;
}

const society::Resident* Probe::resident(AgentId agent) const {
    return world_->state_->agents.contains(agent) ? &world_->state_->role_of(agent).resident : nullptr;
}

const WorldDef& Probe::def() const { return world_->state_->def; }

void Probe::for_each_agent(FunctionRef<void(AgentId, Vec3, Detail)> visit) const {
    const World::State& state = *world_->state_;
    for (std::size_t slot = 0; slot < state.roles.size(); ++slot) {
        const AgentId agent = state.agents.ids()[slot];
        visit(agent, state.movers.pose(agent).position, state.roles[slot].standing.level);
    }
}

std::uint64_t Probe::hash(Writer& scratch) const {
    scratch.clear();
    world_->state_->save(scratch);
    return scratch.hash();
}

void Probe::for_each_occluder(FunctionRef<void(const OccluderDef&)> visit) const {
    for (const OccluderDef& def : world_->state_->solids.occluders()) {
        if (is_solid(def, world_->navmesh())) visit(def);
    }
}

bool Probe::has_template(std::string_view name) const { return world_->state_->templates.contains(name); }

std::optional<Tick> Probe::respawn_tick(std::string_view name) const {
    const auto& waiting = world_->state_->respawns;
    const auto found = std::ranges::find(waiting, name, &Respawn::name);
    return found != waiting.end() ? std::optional{found->due} : std::nullopt;
}

} // namespace troupe

// Creating a world and its agents.
#include "world_state.h"

#include <troupe/core/detail/growth.h>
#include <troupe/core/jobs.h>
#include <troupe/core/validate.h>

#include <algorithm>

namespace troupe {

World::State::State(WorldDef world_def)
    : def(std::move(world_def)),
      navmesh_collision(def.navmesh, def.flight_volume),
      behaviors(def.memory),
      templates(def.memory),
      clock{.tick_rate = def.tick_rate},
      entities(def.memory),
      agents(def.memory),
      belongings(def.memory),
      roles(def.memory),
      newcomers(def.memory),
      doomed(def.memory),
      departed(def.memory),
      movers(def.navmesh, def.flight_volume, def.scheduler, def.memory),
      formations(movers.crowd(), def.memory),
      perception(def.memory),
      brains(def.memory),
      turns(def.memory),
      fights(def.combat, def.memory),
      reborn(def.memory),
      rebirths(def.memory),
      respawns(def.memory),
      lingerers(def.memory),
      remains(def.memory),
      paced(def.memory),
      own_speeds(def.memory),
      squads(def.memory),
      horde(def.seed, def.memory),
      society(def.customs, def.memory),
      crossers(def.memory),
      riders(def.memory),
      attention(def.memory),
      solids(def.memory),
      level(def.seed, def.memory),
      hearers(def.memory),
      acts(def.memory),
      asides(def.memory),
      late_news(def.memory),
      retired(def.memory),
      events(def.memory) {
    for (int worker = 0; worker < worker_count(def.scheduler); ++worker) finders.emplace_back(def.navmesh, def.memory);
    perception.set_ambient_light(def.light);
    perception.sectors() = sense::Sectors{def.sectors};
    find_solids();
}

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Result<World> World::create(const WorldDef& def) {
    if (const auto valid = validate(def); !valid) return valid.error();
    if (const auto valid = combat::Combat::check(def.combat); !valid) return valid.error();
    if (const auto valid = society::check(def.customs); !valid) return valid.error();
    if (def.navmesh.empty()) return Error{"a world needs a navmesh that has some ground"};
    if (def.sectors.size() > sense::Sectors::max_count) return Error{"a world can have at most 10000 sectors"};
    for (const sense::SectorDef& sector : def.sectors) {
        if (const auto valid = sense::Sectors::check(sector); !valid) return valid.error();
    }
    WorldDef complete = def;
    if (complete.memory == nullptr) complete.memory = std::pmr::get_default_resource();
    World world{std::make_unique<State>(complete)};
    if (def.waves) {
        auto generator = def.waves->generator();
        if (!generator) return generator.error();
        if (const auto valid = validate(*def.waves); !valid) return valid.error();
        if (const auto valid = spawn::Director::check(def.waves->waves); !valid) return valid.error();
        world.state_->horde.generator = std::move(*generator);
    }
    for (const society::KindDef& kind : def.customs.kinds) {
        for (const society::BehaviorDef& behavior : kind.behaviors) world.add_behavior(behavior.tree);
    }
    return world;
}

Tick World::tick() const { return state_->clock.now; }
double World::time() const { return state_->clock.seconds(tick()); }
int World::tick_rate() const { return state_->clock.tick_rate; }
motion::SearchStats World::search_stats() const { return state_->movers.search_stats(); }
const NavMesh& World::navmesh_of(AgentId walker) const { return state_->movers.mesh_of(walker); }
const FlightVolume& World::flight_volume() const { return state_->def.flight_volume; }
Vec3 World::origin() const { return state_->origin; }

bool World::set_origin(Vec3 level_point) {
    if (state_->is_locked) return false;
    if (!is_finite(level_point)) return false;
    State& state = *state_;
    state.events.shift(state.origin - level_point);
    state.origin = level_point;
    state.events.show_percepts(state.perception.percepts(), state.origin);
    return true;
}

// The place is checked first, so that a refusal uses up no id and leaves the hash as it was.
Result<AgentId> World::State::embody(const AgentDef& agent) {
    const Vec3 position = agent.position + origin;
    const auto create = [&](const auto& place, const auto& body) -> Result<AgentId> {
        if (!place) return place.error();
        auto id = entities.create(agent.name);
        if (!id) return id;
        if (const auto added = movers.add(*id, position, agent.facing, body); !added) return added.error();
        return id;
    };
    if (agent.flying) {
        if (!agent.profile.empty() || agent.host_driven || agent.animates_links)
            return Error{"a flyer cannot have a profile, be host_driven or animate links"};
        const motion::FlyerDef flyer{agent.radius, agent.max_speed, *agent.flying, agent.manners, agent.gaits};
        return create(movers.flock().find_room(position, flyer), flyer);
    }
    const auto profile = movers.crowd().mesh().find_profile(agent.profile);
    if (!profile) return profile.error();
    const motion::WalkerDef walker{.radius = agent.radius,
                                   .height = agent.height,
                                   .max_speed = agent.max_speed,
                                   .acceleration = agent.acceleration,
                                   .turn_rate = agent.turn_rate,
                                   .profile = *profile,
                                   .manners = agent.manners,
                                   .gaits = agent.gaits,
                                   .crouch = agent.crouch,
                                   .host_driven = agent.host_driven,
                                   .animates_links = agent.animates_links};
    return create(movers.crowd().mesh(*profile).snap(position), walker);
}

Result<AgentId> World::spawn(const AgentDef& def) {
    if (state_->is_locked) return locked();
    State& state = *state_;
    if (const auto valid = validate(def); !valid) return valid.error();
    if (def.behavior.is_flow_graph()) return Error{"a flow graph cannot be an agent's behaviour"};
    if (const auto valid = def.fighter ? state.fights.check(*def.fighter) : Result<void>{}; !valid)
        return valid.error();
    if (const auto known = state.check_routine(def.routine); !known) return known.error();
    if (def.flying && def.fighter && (def.fighter->remains || !def.fighter->moves.empty()))
        return Error{"a flyer cannot leave remains, or have moves"};
    const bool respawns = def.fighter && def.fighter->respawn;
    if (respawns && !state.templates.contains(def.template_name))
        return Error{"a fighter that respawns needs the name of a template in 'template_name'"};
    auto agent = state.embody(def);
    if (!agent) return agent;

    state.agents.add(*agent);
    make_room_sparingly(state.roles);
    Role& role = state.roles.emplace_back(state.def.memory, state.belongings);
    role.tasks.are_performed = def.performs_tasks;
    for (const Vec3 waypoint : def.route) (*role.route).waypoints.push_back(waypoint + state.origin);
    // The tick is mixed in, or an agent spawned again under its name would repeat its last life's choices.
    role.random =
        Random::stream(Random{state.def.seed}.next() + static_cast<std::uint64_t>(tick()), state.entities.name(*agent));
    // A flyer's position is its centre, so only its radius lies above that.
    state.perception.add(*agent, state.perception.factions().add(def.faction),
                         def.flying ? std::max(def.radius, 0.05f) : def.height, def.senses);
    if (def.fighter) {
        state.fights.add(*agent, *def.fighter,
                         {name(*agent), def.faction, static_cast<std::uint32_t>(state.perception.faction(*agent)),
                          Random{role.random.next()}});
    }
    if (respawns) {
        state.reborn.add(*agent);
        state.rebirths.push_back({def.template_name, def.position + state.origin, *def.fighter->respawn});
    }
    if (def.fighter && def.fighter->remains) {
        state.lingerers.add(*agent);
        state.remains.push_back({*def.fighter->remains});
    }
    state.squads.join(*agent, def.squad, def.leads);
    state.show_pose(*agent);
    add_behavior(def.behavior);
    state.brains.add(*agent, def.behavior);
    role.resident.routine = society::symbol_of(def.routine);
    role.resident.lateness = Random::stream(state.def.seed, name(*agent)).between(-1, 1);
    role.standing = {.prominence = def.prominence, .due = tick()};
    state.attention.keenest_hearing = std::max(state.attention.keenest_hearing, def.senses.hearing);
    // It starts dormant, so that spawning a multitude never makes room for them all in full.
    const bool can_be_lowered =
        !def.flying && !def.host_driven && !def.prominence.observer && !def.prominence.always_full;
    if (state.def.detail && can_be_lowered && state.transfer(*agent)) role.standing.level = Detail::dormant;
    state.attention.next_review = 0;
    state.attend_to(*agent);
    state.newcomers.push_back(*agent);
    return agent;
}

Result<void> World::despawn(AgentId agent) {
    if (state_->is_locked) return locked();
    State& state = *state_;
    if (!state.agents.contains(agent)) return stale_id();
    state.is_stepping ? state.doomed.push_back(agent) : state.dismiss(agent);
    return {};
}

void World::State::dismiss(AgentId agent) {
    // Only in full detail does a follower take over.
    if (movers.travellers().formation(agent) != nullptr) lock_detail(agent, 0);
    lend(agent, [&](const brain::Environment& lent) { brains.remove(agent, lent); });
    release_all(agent);
    sever(agent);
    society.knowledge.remove(agent);
    attention.sleepers.set(agent, never);
    std::erase(attention.observers, agent);
    switch_links();
    departed.push_back({agent, movers.pose(agent).position, movers.status(agent)});
    level.drop_props_of(agent, departed.back().position);
    turns.end_all(agent);
    fights.remove(agent);
    if (reborn.contains(agent)) remove_slot(reborn.remove(agent), rebirths);
    if (lingerers.contains(agent)) remove_slot(lingerers.remove(agent), remains);
    if (paced.contains(agent)) remove_slot(paced.remove(agent), own_speeds);
    if (horde.slots.contains(agent)) remove_slot(horde.slots.remove(agent), horde.recruits);
    squads.join(agent, {});
    perception.remove(agent);
    formations.remove(agent);
    movers.remove(agent);
    remove_slot(agents.remove(agent), roles);
    entities.destroy(agent);
}

std::span<const AgentId> World::agents() const { return state_->agents.ids(); }
AgentId World::find(std::string_view name) const {
    const EntityId id = find_entity(name);
    return state_->agents.contains(id) ? id : AgentId{};
}
std::string_view World::name(AgentId agent) const { return state_->entities.name(agent); }

} // namespace troupe

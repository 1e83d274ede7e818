// The host's dealings with senses and queries, and what those know of a world's things.
#include "world_state.h"

#include <troupe/core/validate.h>

namespace troupe {
namespace {

bool is_light(float light) { return light >= 0 && light <= 1; }

} // namespace

void World::State::find_solids() {
    if (!are_doors_hung) hang_doors();
    const bool follows_origin = def.collision != nullptr && def.collision_follows_origin;
    solids.use(def.collision != nullptr ? *def.collision : navmesh_collision, follows_origin ? origin : Vec3{},
               movers.crowd().mesh());
}

void World::State::shut_sectors() {
    const NavMesh& mesh = movers.crowd().mesh();
    if (def.sectors.empty() || std::exchange(sectors_mesh, mesh.fingerprint()) == mesh.fingerprint()) return;
    for (std::uint32_t sector = 0; sector < def.sectors.size(); ++sector) {
        const LinkId link = mesh.find_link(def.sectors[sector].link);
        if (link != LinkId::none) perception.sectors().set_barrier(sector, !mesh.link(link).open);
    }
}

EntityId World::State::Scenery::find(std::string_view name) const { return state.entities.find(name); }

void World::State::Scenery::for_each_agent(Vec3 centre, FunctionRef<void(AgentId)> visit) const {
    constexpr float reach_of_the_lowered = 100;
    for (const std::span<const AgentId> members : {state.movers.crowd().members(), state.movers.flock().members()}) {
        for (const AgentId agent : members) visit(agent);
    }
    state.movers.travellers().for_each_near(centre, reach_of_the_lowered, [&](AgentId agent, Vec3) { visit(agent); });
}

void World::State::Scenery::for_each_object(AgentId agent, std::string_view tag,
                                            FunctionRef<void(const query::Point&)> visit) const {
    state.fights.for_each_pickup([&](const combat::PickupView& pickup) {
        const query::Point point{pickup.def->position, pickup.id};
        const combat::PickupDef& gift = *pickup.def;
        const bool is_meant = tag == "pickup" || (tag == "health" && gift.health > 0) ||
                              (!gift.weapon.empty() && (tag == "weapon" || tag == gift.weapon));
        if ((is_meant || nodes::is_tagged(gift.name, tag)) && pickup.is_there && state.fights.wants(agent, gift))
            visit(point);
    });
    for (const AgentId other : tag == "corpse" ? state.lingerers.ids() : std::span<const AgentId>{}) {
        if (state.lies_dead(other)) visit({state.movers.pose(other).position, other});
    }
    const society::Objects& objects = state.society.objects;
    const society::Symbol name = society::symbol_of(tag);
    for (const EntityId id : objects.ids()) {
        if (const society::Object& object = *objects.find(id); object.kind == name || objects.is_free(id, name))
            visit({object.position, id});
    }
    const LevelLogic& logic = state.level;
    for (std::size_t slot = 0; slot < logic.props.size(); ++slot) {
        const EntityId id = logic.prop_slots.ids()[slot];
        if (nodes::is_tagged(state.entities.name(id), tag)) visit({logic.props[slot].position, id});
    }
}

bool World::State::Scenery::has_tag(const query::Point& point, std::string_view tag) const {
    const std::uint32_t trigger = state.level.triggers.slots().find(find(tag));
    if (trigger != SlotMap::none && state.level.triggers.holds(trigger, point.position)) return true;
    const auto effects = enum_names(combat::Effect{});
    if (const auto* const effect = std::ranges::find(effects, tag);
        effect != effects.end() &&
        state.fights.size_of(point.entity, static_cast<combat::Effect>(effect - effects.begin())) > 0)
        return true;
    const sense::Perception& senses = state.perception;
    return point.entity && (nodes::is_tagged(state.entities.name(point.entity), tag) ||
                            senses.factions().name(senses.faction(point.entity)) == tag);
}

const sense::Perception& World::perception() const { return state_->perception; }

const Collision& World::solids() {
    state_->find_solids();
    return state_->solids;
}

bool World::State::hold_grudge(AgentId agent, AgentId against, Tick until) {
    if (!agents.contains(agent) || !agents.contains(against)) return false;
    for (const AgentId one : {agent, against}) lock_detail(one, 1);
    return perception.hold_grudge(agent, against, until);
}

Result<void> World::hold_grudge(AgentId agent, AgentId against, float seconds) {
    if (state_->is_locked) return locked();
    if (!(seconds >= 0)) return Error{"a grudge lasts 0 seconds or more"};
    if (!state_->hold_grudge(agent, against, tick() + state_->clock.ticks(seconds) + 1))
        return Error{"a grudge is between two living agents"};
    return {};
}

Result<void> World::make_noise(Vec3 position, float range, AgentId source) {
    if (state_->is_locked) return locked();
    if (source && !state_->agents.contains(source)) return stale_id();
    if (!is_finite(position) || !std::isfinite(range) || range < 0) {
        return Error{"a noise needs a finite position, and a finite range of 0 or more"};
    }
    state_->perception.make_noise({position + state_->origin, range, source});
    return {};
}

Result<void> World::set_attitude(std::string_view faction, std::string_view towards, sense::Attitude attitude) {
    if (state_->is_locked) return locked();
    if (faction.empty() || towards.empty()) return Error{"an attitude is between two named factions"};
    sense::Factions& factions = state_->perception.factions();
    const sense::FactionId subject = factions.add(faction);
    factions.set_attitude(subject, factions.add(towards), attitude);
    return {};
}

Result<void> World::set_ambient_light(float light) {
    if (state_->is_locked) return locked();
    if (!is_light(light)) return Error{"light is from 0 to 1"};
    state_->perception.set_ambient_light(light);
    return {};
}

Result<void> World::set_light(AgentId agent, std::optional<float> light) {
    if (state_->is_locked) return locked();
    if (!state_->agents.contains(agent)) return stale_id();
    if (!is_light(light.value_or(1))) return Error{"light is from 0 to 1"};
    state_->perception.set_light(agent, light);
    return {};
}

Result<void> World::put_occluder(const OccluderDef& def) {
    if (state_->is_locked) return locked();
    if (auto valid = validate(def); !valid) return valid;
    if (def.name.empty() || flat(def.from) == flat(def.to))
        return Error{"an occluder needs a name, and two ends that differ"};
    if (!def.link.empty() && state_->latest_mesh().find_link(def.link) == LinkId::none)
        return Error{"there is no link '" + def.link + "'"};
    state_->solids.put({def.name, def.from + origin(), def.to + origin(), def.height, def.link});
    return {};
}

Result<void> World::remove_occluder(std::string_view name) {
    if (state_->is_locked) return locked();
    if (!state_->solids.remove(name)) return Error{"there is no occluder '" + std::string{name} + "'"};
    return {};
}

Result<query::Run> World::run_query(AgentId agent, const query::Query& query, std::uint64_t seed, bool is_thorough) {
    if (state_->is_locked) return locked();
    State& state = *state_;
    if (!state.agents.contains(agent)) return stale_id();
    if (!query) return Error{"the query is empty"};
    const auto places = [&](std::string_view context) -> std::optional<brain::Place> {
        if (!context.starts_with("key:")) return std::nullopt;
        const Result<brain::Value> value = key(agent, context.substr(4));
        return value ? brain::detail::from_cell<brain::Place>(brain::borrow(*value), {}) : std::nullopt;
    };
    query::Run run;
    state.find_solids();
    state.lend(agent, [&](const brain::Environment& lent) {
        const nodes::Outlook outlook{*lent.host.get<nodes::Actor>(), places};
        run.begin(query, outlook, seed, is_thorough);
        while (run.advance(query, outlook, state.def.query_work_per_agent) == query::Outcome::running) {
        }
    });
    return run;
}

} // namespace troupe

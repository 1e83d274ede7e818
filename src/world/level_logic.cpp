// Triggers, props, templates and flow graphs in a world.
#include "world_state.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/validate.h>

namespace troupe {
namespace {

using Kind = nodes::Act::Kind;

class FlowOutlet final : public brain::Outlet {
public:
    FlowOutlet(EntityId flow, FunctionRef<void(const nodes::Act&)> settle) : flow_(flow), settle_(settle) {}

    void log(brain::Name message) override { settle_({.kind = Kind::log, .agent = flow_, .text = message}); }
    void set_state(brain::Name state) override { settle_({.kind = Kind::notice, .agent = flow_, .text = state}); }
    void send(EntityId to, const brain::Message& message) override {
        settle_({.kind = Kind::message,
                 .agent = message.sender,
                 .other = to,
                 .text = message.topic,
                 .value = message.value});
    }
    void report(const brain::Fault& fault) override { settle_(nodes::Act::of(fault, flow_)); }

private:
    EntityId flow_;
    FunctionRef<void(const nodes::Act&)> settle_;
};

TriggerDef shifted(TriggerDef def, Vec3 offset) {
    if (def.corners.empty()) def.position = def.position + offset;
    for (Vec3& corner : def.corners) corner = corner + offset;
    return def;
}

Error no_prop() { return Error{"there is no such prop"}; }

} // namespace

void World::State::lend_flow(EntityId flow, World* world, FunctionRef<void(const brain::Environment&)> use) {
    const auto settle_at_once = [&](const nodes::Act& act) { settle(act); };
    FlowOutlet outlet{flow, settle_at_once};
    const ScopedFlag lock{is_locked, world == nullptr};
    use({.clock = clock, .random = level.random, .host = world, .outlet = &outlet, .trace = trace_of(flow)});
}

// A graph works in the level's coordinates, or where the host has put the origin would change its results.
void World::State::run_level_logic(World& world) {
    level.carry_props(movers);
    level.triggers.update(movers, events.trigger_entries, events.trigger_exits);
    for (const auto* list : {&events.trigger_exits, &events.trigger_entries}) {
        for (const TriggerEvent& event : *list) {
            const std::optional<float> light = level.triggers.def(level.triggers.slots().find(event.trigger)).light;
            if (light) perception.set_light(event.agent, list == &events.trigger_entries ? light : std::nullopt);
        }
    }
    const Vec3 hosts_origin = std::exchange(origin, {});
    events.show_percepts(perception.percepts(), origin);
    for (std::uint32_t slot = 0; slot < level.flows.size(); ++slot)
        lend_flow(level.flows.slots().ids()[slot], &world,
                  [&](const brain::Environment& lent) { level.flows.tick(slot, lent); });
    origin = hosts_origin;
    switch_links();
}

void LevelLogic::carry_props(const motion::Movers& movers) {
    for (Prop& prop : props) {
        if (!prop.carrier) continue;
        const motion::Pose pose = movers.pose(prop.carrier);
        const Vec2 ahead = flat(pose.facing);
        prop.position = pose.position + lift(right_of(ahead) * prop.offset.x + ahead * prop.offset.z, prop.offset.y);
    }
}

void LevelLogic::drop_props_of(AgentId carrier, Vec3 where) {
    for (Prop& prop : props) {
        if (prop.carrier == carrier) prop = {.position = where, .home = prop.home};
    }
}

void LevelLogic::describe(EntityId id, Describer& describer) const {
    flows.describe(id, describer);
    if (prop_slots.contains(id)) read_fields(props[prop_slots.find(id)], describer);
    if (triggers.slots().contains(id)) triggers.describe(triggers.slots().find(id), describer);
}

void LevelLogic::save(Writer& writer) const {
    writer("random", random);
    writer.group("triggers", [&] { triggers.save(writer); });
    writer.group("prop_slots", [&] { prop_slots.save(writer); });
    writer("props", props);
    writer.group("flows", [&] { flows.save(writer); });
}

void LevelLogic::load(Reader& reader, const Entities& entities, const SlotMap& agents,
                      std::span<const brain::Tree> known) {
    reader("random", random);
    reader.group("triggers", [&] { triggers.load(reader, entities); });
    reader.group("prop_slots", [&] { prop_slots.load(reader, entities); });
    reader("props", props);
    reader.group("flows", [&] { flows.load(reader, entities, known); });
    const auto is_sound = [&](const Prop& prop) {
        return validate(prop) && (!prop.carrier || agents.contains(prop.carrier));
    };
    const auto is_flow = [&](EntityId id) { return flows.tree(id).is_flow_graph() && !agents.contains(id); };
    reader.require(props.size() == prop_slots.size() && std::ranges::all_of(props, is_sound), "its props are damaged");
    reader.require(reader.failed() || std::ranges::all_of(flows.slots().ids(), is_flow), "its flow graphs are damaged");
}

EntityId World::find_entity(std::string_view name) const { return state_->entities.find(name); }

std::optional<Vec3> World::position_of(std::string_view name) const {
    const State& state = *state_;
    const EntityId id = find_entity(name);
    if (const auto view = prop(id)) return view->position;
    if (state.agents.contains(id)) return state.movers.pose(id).position - state.origin;
    if (const std::uint32_t slot = state.level.triggers.slots().find(id); slot != SlotMap::none)
        return state.level.triggers.middle(slot) - state.origin;
    if (const society::Object* const object = state.society.objects.find(id)) return object->position - state.origin;
    const Marker* const marker = navmesh().find_marker(name);
    return marker != nullptr ? std::optional{marker->position - state.origin} : std::nullopt;
}

Result<EntityId> World::add_trigger(const TriggerDef& def) {
    if (state_->is_locked) return locked();
    if (const auto valid = Triggers::check(def); !valid) return valid.error();

    auto id = state_->entities.create(def.name);
    if (id) state_->level.triggers.add(*id, shifted(def, origin()));
    return id;
}

std::span<const EntityId> World::triggers() const { return state_->level.triggers.slots().ids(); }

std::optional<TriggerDef> World::trigger(EntityId trigger) const {
    const std::uint32_t slot = state_->level.triggers.slots().find(trigger);
    if (slot == SlotMap::none) return std::nullopt;
    return shifted(state_->level.triggers.def(slot), -origin());
}

std::span<const AgentId> World::occupants(EntityId trigger) const {
    const std::uint32_t slot = state_->level.triggers.slots().find(trigger);
    return slot != SlotMap::none ? state_->level.triggers.occupants(slot) : std::span<const AgentId>{};
}

Result<EntityId> World::add_prop(const PropDef& def) {
    if (state_->is_locked) return locked();
    if (const auto valid = validate(def); !valid) return valid.error();
    auto id = state_->entities.create(def.name);
    if (!id) return id;
    state_->level.prop_slots.add(*id);
    state_->level.props.push_back({.position = def.position + origin(), .home = def.position + origin()});
    return id;
}

std::span<const EntityId> World::props() const { return state_->level.prop_slots.ids(); }

std::optional<PropView> World::prop(EntityId prop) const {
    const Prop* const found = state_->level.find_prop(prop);
    if (found == nullptr) return std::nullopt;
    return PropView{found->position - origin(), found->home - origin(), found->carrier};
}

Result<void> World::attach(EntityId prop, AgentId carrier, Vec3 offset) {
    if (state_->is_locked) return locked();
    Prop* const found = state_->level.find_prop(prop);
    if (found == nullptr) return no_prop();
    if (!state_->agents.contains(carrier)) return stale_id();
    if (!is_finite(offset)) return Error{"a prop's offset must be finite"};
    found->carrier = carrier;
    found->offset = offset;
    state_->level.carry_props(state_->movers);
    return {};
}

Result<void> World::put_prop(EntityId prop, Vec3 position) {
    if (state_->is_locked) return locked();
    Prop* const found = state_->level.find_prop(prop);
    if (found == nullptr) return no_prop();
    if (!is_finite(position)) return Error{"a prop's position must be finite"};
    *found = {.position = position + origin(), .home = found->home};
    return {};
}

Result<EntityId> World::add_flow(std::string_view name, const brain::Tree& graph) {
    if (state_->is_locked) return locked();
    if (!graph.is_flow_graph()) return Error{"'" + std::string{graph.name()} + "' is not a <FlowGraph>"};
    if (state_->is_stepping) return Error{"a flow graph cannot add another"};
    auto id = state_->entities.create(name);
    if (!id) return id;
    add_behavior(graph);
    state_->level.flows.add(*id, graph);
    return id;
}

std::span<const EntityId> World::flows() const { return state_->level.flows.slots().ids(); }

Result<void> World::remove(EntityId entity) {
    if (state_->is_locked) return locked();
    State& state = *state_;
    LevelLogic& level = state.level;
    if (state.agents.contains(entity)) return despawn(entity);
    if (!state.entities.alive(entity)) return Error{"there is no such entity: the id is null, or it was removed"};
    if (level.flows.slots().contains(entity)) {
        if (state.is_stepping) return Error{"a flow graph cannot remove one"};
        state.lend_flow(entity, this, [&](const brain::Environment& lent) { level.flows.remove(entity, lent); });
    }
    level.triggers.remove(entity);
    state.remove_object(entity);
    state.sever(entity);
    state.fights.remove(entity);
    if (level.prop_slots.contains(entity)) remove_slot(level.prop_slots.remove(entity), level.props);
    state.entities.destroy(entity);
    return {};
}

} // namespace troupe

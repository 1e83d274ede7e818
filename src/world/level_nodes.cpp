// The nodes of flow graphs that need a world. They use only what a host can.
#include <troupe/brain/flow.h>
#include <troupe/brain/setup.h>
#include <troupe/world/world.h>

#include <algorithm>

namespace troupe {
namespace {

using namespace brain;

World* world_of(const Flow& flow) { return flow.context().host<World>(); }

/// Reports a failure as a fault.
template <class T>
bool has_worked(const Flow& flow, const Result<T>& result) {
    if (!result) flow.fault(result.error().cause());
    return static_cast<bool>(result);
}

/// A point, an agent, or the name of anything that has a place.
std::optional<Vec3> locate(const Flow& flow, const Cell& place) {
    const World& world = *world_of(flow);
    if (place.type == Type::vector) return place.as<Vec3>();
    if (place.type == Type::agent) return world.position_of(world.name(place.as<EntityId>()));
    const std::optional<Vec3> point =
        place.type == Type::name ? world.position_of(place.as<Name>().text()) : std::nullopt;
    if (!point && place.type != Type::unset) flow.fault("nothing in the level is at '" + to_value(place).text() + "'");
    return point;
}

/// A node that does one thing to the world and passes the pulse on, unless it has failed.
template <class Deed>
struct Doing : Deed {
    static constexpr std::string_view inputs = "in", outputs = "out";

    void receive(Flow& flow, int /*input*/) const {
        if (World* world = world_of(flow); world != nullptr && Deed::perform(flow, *world)) flow.fire(0);
    }
};

struct AreaTrigger {
    static constexpr std::string_view inputs{}, outputs = "enter leave empty";

    std::string area;

    void fields(auto& f) { f("area", area, Required{}, RefersTo{"trigger"}, Help{"The name of a trigger"}); }
    void update(Flow& flow) const {
        const World* world = world_of(flow);
        if (world == nullptr) return;
        EntityId left;
        for (const TriggerEvent& exit : world->events().trigger_exits) {
            if (world->name(exit.trigger) != area) continue;
            left = exit.trigger;
            flow.fire(1, {exit.agent});
        }
        if (left && world->occupants(left).empty()) flow.fire(2);
        for (const TriggerEvent& entry : world->events().trigger_entries) {
            const bool is_dead = world->combat().is_corpse(entry.agent);
            if (world->name(entry.trigger) == area && !is_dead) flow.fire(0, {entry.agent});
        }
    }
};

struct OnAgent {
    static constexpr std::string_view inputs{}, outputs = "spawned removed arrived state died";

    static void update(Flow& flow) {
        const World* world = world_of(flow);
        if (world == nullptr) return;
        for (const AgentEvent& event : world->events().spawns) flow.fire(0, {event.agent, to_cell(event.position)});
        for (const AgentEvent& event : world->events().removals) flow.fire(1, {event.agent, to_cell(event.position)});
        for (const AgentEvent& event : world->events().arrivals) flow.fire(2, {event.agent, to_cell(event.position)});
        for (const TextEvent& event : flow.is_wired(3) ? world->events().states : std::span<const TextEvent>{})
            flow.fire(3, {event.agent, to_cell(flow.context().keep(event.text))});
        for (const combat::Hit& death : world->events().combat.deaths) flow.fire(4, {death.agent, to_cell(death.by)});
    }
};

struct FactionCheck {
    static constexpr std::string_view inputs = "in", outputs = "yes no";

    In<Name> faction;

    void fields(auto& f) { f("faction", faction, RefersTo{"faction"}, Help{"That of the pulse's agent, for 'yes'"}); }
    void receive(Flow& flow, int /*input*/) const {
        const auto agent = world_of(flow) != nullptr ? world_of(flow)->agent(flow.pulse().agent) : std::nullopt;
        const std::optional<Name> wanted = flow.context().get(faction);
        flow.fire(agent && wanted && agent->faction == wanted->text() ? 0 : 1);
    }
};

struct Agents {
    static constexpr std::string_view inputs = "in", outputs = "each done";

    std::string named;
    std::string faction;
    std::string area;
    bool dead = false;

    void fields(auto& f) {
        f("named", named, RefersTo{"agent"}, Help{"Only the one with this name, or the group"});
        f("faction", faction, RefersTo{"faction"}, Help{"Only those of this faction"});
        f("area", area, RefersTo{"trigger"}, Help{"Only those in this trigger"});
        f("dead", dead, Help{"Whether corpses count too"});
    }
    void receive(Flow& flow, int /*input*/) const {
        const World* world = world_of(flow);
        if (world == nullptr) return;
        // Pulses can spawn, which moves the list and adds to its end.
        const auto all = [&] { return area.empty() ? world->agents() : world->occupants(world->find_entity(area)); };
        const std::size_t total = all().size();
        int count = 0;
        for (std::size_t i = 0; i < std::min(total, all().size()); ++i) {
            if (const auto agent = world->agent(all()[i]);
                !agent || !fits(*agent) || (!dead && world->combat().is_corpse(all()[i])))
                continue;
            ++count;
            flow.fire(0, {all()[i], flow.pulse().value});
        }
        flow.fire(1, {flow.pulse().agent, to_cell(count)});
    }
    bool fits(const AgentView& agent) const {
        const bool is_named =
            named.empty() || agent.name == named || agent.name.substr(0, agent.name.rfind('-')) == named;
        return is_named && (faction.empty() || agent.faction == faction);
    }
};

struct Spawn {
    static constexpr std::string_view inputs = "in", outputs = "spawned";

    In<Name> kind;
    AnyIn at;
    In<int> count{1};
    In<Name> called;

    void fields(auto& f) {
        f("template", kind, RefersTo{"template"}, Help{"The name of one of the scenario's [[agents]] tables"});
        f("at", at, Optional{}, RefersTo{"place"},
          Help{"A point, an agent, or the name of a place; by default the template's"});
        f("count", count, Range{0, 1000}, Help{"How many; each is a pulse"});
        f("called", called, Optional{}, Help{"The name of the one; by default the template's, with a number"});
    }
    void receive(Flow& flow, int /*input*/) const {
        World* world = world_of(flow);
        const Context& context = flow.context();
        const std::optional<Name> name = context.get(kind);
        const std::optional<Vec3> point = world != nullptr ? locate(flow, context.get(at)) : std::nullopt;
        if (world == nullptr || !name || (at.given() && !point)) return;
        for (int left = context.get(count).value_or(0); left > 0 && !flow.is_cut(); --left) {
            const Result<AgentId> agent =
                world->spawn_from(name->text(), point, context.get(called).value_or(Name{}).text());
            if (!has_worked(flow, agent)) return;
            flow.fire(0, {*agent, flow.pulse().value});
        }
    }
};

struct Carry {
    static constexpr std::string_view inputs = "attach drop home", outputs = "attached lost";
    struct State {
        AgentId carrier{};

        void fields(auto& f) { f("carrier", carrier); }
    };

    std::string prop;
    Vec3 offset{0, 2.2f, 0};

    void fields(auto& f) {
        f("prop", prop, Required{}, RefersTo{"prop"}, Help{"The name of a prop"});
        f("offset", offset, Help{"Metres to the right of, above and ahead of its carrier's feet"});
    }
    void receive(Flow& flow, State& state, int input) const {
        World* world = world_of(flow);
        if (world == nullptr) return;
        const EntityId id = world->find_entity(prop);
        const PropView view = world->prop(id).value_or(PropView{});
        if (input != 0) {
            const auto carrier = world->agent(view.carrier);
            state.carrier = {};
            has_worked(flow, world->put_prop(id, input == 2 ? view.home : carrier ? carrier->position : view.position));
        } else if (has_worked(flow, world->attach(id, flow.pulse().agent, offset))) {
            state.carrier = flow.pulse().agent;
            flow.fire(0);
        }
    }
    static void update(Flow& flow, State& state) {
        if (state.carrier && world_of(flow) != nullptr && world_of(flow)->name(state.carrier).empty())
            flow.fire(1, {std::exchange(state.carrier, {})});
    }
};

/// An agent that is gone is no mistake: the pulse just ends.
bool is_there(const Flow& flow, const World& world) {
    if (!flow.pulse().agent) flow.fault("the pulse has no agent; let it pass an Agents node first");
    return !world.name(flow.pulse().agent).empty();
}

struct Despawn {
    static bool perform(const Flow& flow, World& world) {
        return is_there(flow, world) && has_worked(flow, world.despawn(flow.pulse().agent));
    }
};

struct Send {
    In<Name> message;
    AnyIn value;

    void fields(auto& f) {
        f("message", message, Help{"Its topic"});
        f("value", value, Optional{}, Help{"Anything that goes with it"});
    }
    bool perform(const Flow& flow, const World& world) const {
        const Context& context = flow.context();
        const std::optional<Name> topic = context.get(message);
        if (!topic || !is_there(flow, world)) return false;
        context.outlet().send(flow.pulse().agent, {*topic, context.self(), context.get(value)});
        return true;
    }
};

struct SetKey {
    std::string key;
    AnyIn value;
    AnyIn at;

    void fields(auto& f) {
        f("key", key, Required{}, Help{"A key of the agent's behaviour"});
        f("value", value, Optional{}, Help{"What it becomes; with neither this nor 'at', it is unset"});
        f("at", at, Optional{}, RefersTo{"place"},
          Help{"Instead: an agent, or the name of a place, whose point it becomes"});
    }
    void prepare(Setup& setup) const {
        if (value.given() && at.given()) setup.error(setup.line(), "SetKey takes either 'value' or 'at'");
    }
    bool perform(const Flow& flow, World& world) const {
        const std::optional<Vec3> point = locate(flow, flow.context().get(at));
        if (!is_there(flow, world) || (at.given() && !point)) return false;
        return has_worked(flow,
                          world.set_key(flow.pulse().agent, key, point ? *point : to_value(flow.context().get(value))));
    }
};

/// Its one port is where the pulse's agent is to be.
struct Bound {
    AnyIn to;

    void fields(auto& f) { f("to", to, RefersTo{"place"}, Help{"A point, an agent, or the name of a place"}); }
    std::optional<Vec3> goal(const Flow& flow, const World& world) const {
        return is_there(flow, world) ? locate(flow, flow.context().get(to)) : std::nullopt;
    }
};

struct GoTo : Bound {
    bool perform(const Flow& flow, World& world) const {
        const std::optional<Vec3> point = goal(flow, world);
        return point && world.move_to(flow.pulse().agent, *point);
    }
};

struct Teleport : Bound {
    bool perform(const Flow& flow, World& world) const {
        const std::optional<Vec3> point = goal(flow, world);
        return point && has_worked(flow, world.teleport(flow.pulse().agent, *point));
    }
};

struct SetLink {
    std::string link;
    In<bool> open{true};

    void fields(auto& f) {
        f("link", link, Required{}, RefersTo{"link"}, Help{"The name of one of the navmesh's links"});
        f("open", open, Help{"Whether it can be used"});
    }
    bool perform(const Flow& flow, World& world) const {
        return has_worked(flow, world.set_link_open(link, flow.context().get(open).value_or(false)));
    }
};

struct SetAttitude {
    std::string faction;
    std::string towards;
    sense::Attitude attitude{};

    void fields(auto& f) {
        f("faction", faction, Required{}, RefersTo{"faction"}, Help{"Whose attitude changes"});
        f("towards", towards, Required{}, RefersTo{"faction"}, Help{"The other faction"});
        f("attitude", attitude, Required{}, Help{"What it becomes"});
    }
    bool perform(const Flow& flow, World& world) const {
        return has_worked(flow, world.set_attitude(faction, towards, attitude));
    }
};

struct Announce {
    std::string type;
    AnyIn value;
    std::string label;

    void fields(auto& f) {
        f("type", type, Required{}, Help{"Such as 'scored'"});
        f("value", value, Optional{}, Help{"Anything that goes with it"});
        f("as", label, Help{"What that is called in logs; by default value"});
    }
    bool perform(const Flow& flow, World& world) const {
        world.announce(flow.pulse().agent, type, to_value(flow.context().get(value)), label);
        return true;
    }
};

struct Hurt {
    In<float> damage;

    void fields(auto& f) { f("damage", damage, Help{"Less than 0 heals"}); }
    bool perform(const Flow& flow, World& world) const {
        return world.hurt(flow.pulse().agent, flow.context().get(damage).value_or(0));
    }
};

struct Show {
    In<Name> text;

    void fields(auto& f) { f("text", text, Help{"A Script before it can put one together, as {value}"}); }
    bool perform(const Flow& flow, const World& /*world*/) const {
        const std::optional<Name> shown = flow.context().get(text);
        if (shown) flow.context().outlet().set_state(*shown);
        return shown.has_value();
    }
};

} // namespace

void add_level_nodes(Registry& registry) {
    registry.begin_family("Flow graphs");
    add_flow_node<AreaTrigger>(registry, "AreaTrigger",
                               "Fires as agents enter and leave a trigger, and when the last has left");
    add_flow_node<OnAgent>(
        registry, "OnAgent",
        "Fires for what happens to any agent; the value is the place, the state's name or the killer");
    add_flow_node<FactionCheck>(registry, "FactionCheck", "Sorts pulses by their agent's faction");
    add_flow_node<Agents>(registry, "Agents", "Fires for each agent that fits, and then 'done' with their number");
    add_flow_node<Spawn>(registry, "Spawn", "Spawns agents from a template");
    add_flow_node<Doing<Despawn>>(registry, "Despawn", "Removes the pulse's agent as the next step begins");
    add_flow_node<Carry>(registry, "Attach",
                         "Has the pulse's agent carry a prop; 'lost' fires if that agent is removed");
    add_flow_node<Doing<Send>>(registry, "Send", "Sends the pulse's agent a message, or signal");
    add_flow_node<Doing<SetKey>>(registry, "SetKey", "Writes a key of the pulse's agent");
    add_flow_node<Doing<GoTo>>(registry, "GoTo", "Orders the pulse's agent to a place");
    add_flow_node<Doing<Teleport>>(registry, "Teleport", "Puts the pulse's agent at a place");
    add_flow_node<Doing<SetLink>>(registry, "SetLink", "Opens or closes a link");
    add_flow_node<Doing<SetAttitude>>(registry, "SetAttitude", "Changes how one faction regards another");
    add_flow_node<Doing<Hurt>>(registry, "Hurt", "Deals the pulse's agent damage in the next step");
    add_flow_node<Doing<Announce>>(registry, "Announce",
                                   "Gives the host an event of the game's own, about the pulse's agent");
    add_flow_node<Doing<Show>>(registry, "Show", "Gives the host a 'notice' event, for the screen");
    registry.begin_family(Registry::custom_family);
}

} // namespace troupe

// Trees, and actions that are written in C.
#include "plugins.h"

#include <troupe/brain/compile.h>
#include <troupe/nodes/actor.h>

using namespace troupe;
using namespace troupe::capi;

struct TroupeCall {
    struct Port {
        brain::PortInfo info{};
        brain::AnyOut slot{};
    };

    brain::Context& context;
    void* state;
    std::span<const Port> ports;
};

namespace {

using ForeignPort = TroupeCall::Port;

struct ForeignAction {
    struct State {
        std::array<std::uint64_t, TROUPE_ACTION_STATE_SIZE / sizeof(std::uint64_t)> words{};

        void fields(auto& f) { f("words", words); }
    };

    void list_ports(brain::detail::PortList& list) {
        for (ForeignPort& port : ports) list.add(port.info, port.slot.binding);
    }
    void start(brain::Context& context, State& state) const { notify(def.start, context, state); }
    void halt(brain::Context& context, State& state) const { notify(def.halt, context, state); }
    brain::Status tick(brain::Context& context, State& state) const {
        static_assert(static_cast<int>(brain::Status::failure) == TROUPE_FAILURE);
        TroupeCall call{context, state.words.data(), ports};
        const int32_t status = def.tick(&call, def.user);
        if (status >= TROUPE_RUNNING && status <= TROUPE_FAILURE) return static_cast<brain::Status>(status);
        context.fault("", 0, "the action " + name + " returned " + std::to_string(status) + ", which is no status");
        return brain::Status::failure;
    }
    void notify(void (*hook)(TroupeCall*, void*), brain::Context& context, State& state) const {
        TroupeCall call{context, state.words.data(), ports};
        if (hook != nullptr) hook(&call, def.user);
    }

    std::string name;
    TroupeActionDef def; ///< Only its functions and `user` last.
    std::vector<ForeignPort> ports{};
};

brain::PortInfo describe(const TroupePort& port) {
    brain::PortInfo info{.name = std::string{required_text(port.name, "a port's name")},
                         .direction = port.is_output != 0 ? brain::Direction::out : brain::Direction::in,
                         .required = port.is_required != 0};
    if (port.type < TROUPE_BOOL || port.type > TROUPE_NAME) refuse("the port '" + info.name + "' has no type");
    info.types = {static_cast<brain::Type>(port.type)};
    // An integer fits wherever a number does.
    if (port.type == (port.is_output != 0 ? TROUPE_INTEGER : TROUPE_NUMBER))
        info.types = {brain::Type::integer, brain::Type::number};
    return info;
}

const ForeignPort& port_of(const TroupeCall* call, std::size_t number) {
    if (number >= given(call, "the call").ports.size()) refuse("the action has no port " + std::to_string(number));
    return call->ports[number];
}

nodes::Actor& actor_of(const TroupeCall* call) {
    nodes::Actor* const actor = nodes::Actor::of(given(call, "the call").context);
    if (actor == nullptr) refuse("the action is not run by an agent");
    return *actor;
}

brain::Registry registry_of(const TroupeNodes* nodes) { return nodes != nullptr ? nodes->registry : default_nodes(); }

} // namespace

TroupeNodes* troupe_nodes_create() {
    return guarded([] { return new TroupeNodes{default_nodes()}; });
}

int32_t troupe_nodes_add_action(TroupeNodes* nodes, const TroupeActionDef* def) {
    return guarded([&] {
        const std::string name{required_text(given(def, "the def").name, "the action's name")};
        if (name.empty() || def->tick == nullptr) refuse("an action needs a name and a tick function");
        ForeignAction action{name, *def};
        for (const TroupePort& port : given(def->ports, def->port_count, "the list of ports")) {
            const brain::PortInfo info = describe(port);
            if (std::ranges::any_of(action.ports, [&](const ForeignPort& one) { return one.info.name == info.name; }))
                refuse("two ports are named '" + info.name + "'");
            action.ports.push_back({info});
        }
        given(nodes, "the registry").registry.add(name, optional_text(def->help), std::move(action));
    });
}

void troupe_nodes_destroy(TroupeNodes* nodes) { delete nodes; }

TroupeTree* troupe_tree_compile(const char* xml, const char* file, const TroupeNodes* nodes) {
    return guarded([&] {
        return new TroupeTree{
            must(brain::compile(required_text(xml, "the XML"), registry_of(nodes), {.file = optional_text(file)}))};
    });
}

TroupeTree* troupe_tree_open(const char* path, const TroupeNodes* nodes) {
    return guarded(
        [&] { return new TroupeTree{must(brain::compile_file(required_text(path, "the path"), registry_of(nodes)))}; });
}

void troupe_tree_destroy(TroupeTree* tree) { delete tree; }

TroupeId troupe_call_agent(const TroupeCall* call) {
    return guarded([&] { return to_c(given(call, "the call").context.self()); });
}

void* troupe_call_state(TroupeCall* call) {
    return guarded([&] { return given(call, "the call").state; });
}

double troupe_call_time(const TroupeCall* call) {
    return guarded([&] {
        const Clock& clock = given(call, "the call").context.clock();
        return clock.seconds(clock.now);
    });
}

float troupe_call_random(TroupeCall* call) {
    return guarded([&] { return given(call, "the call").context.random().unit(); });
}

int32_t troupe_call_get(const TroupeCall* call, size_t port, TroupeValue* value) {
    return guarded([&] {
        const ForeignPort& read = port_of(call, port);
        brain::Cell cell = call->context.get(read.slot);
        if (cell.type == brain::Type::integer && read.info.direction == brain::Direction::in &&
            read.info.types.has(brain::Type::number))
            cell = brain::to_cell(static_cast<float>(cell.as<std::int64_t>()));
        given(value, "the result") = to_c(cell);
    });
}

int32_t troupe_call_set(TroupeCall* call, size_t port, const TroupeValue* value) {
    return guarded([&] {
        const ForeignPort& written = port_of(call, port);
        if (written.info.direction != brain::Direction::out) refuse("the port '" + written.info.name + "' is an input");
        brain::Cell cell = from_c(given(value, "the value"));
        if (cell.type == brain::Type::name) cell = brain::to_cell(call->context.keep(value->name));
        if (written.slot.given() && !call->context.set(written.slot, cell))
            refuse("the key of the port '" + written.info.name + "' cannot hold that type");
    });
}

int32_t troupe_call_position(const TroupeCall* call, TroupeVec3* position) {
    return guarded([&] { given(position, "the result") = to_c(actor_of(call).pose().position); });
}

int32_t troupe_call_move_to(TroupeCall* call, TroupeVec3 goal, float speed) {
    return guarded([&] {
        if (!actor_of(call).move_to({.goal = from_c(goal), .speed = speed}))
            refuse("the goal or the speed is not valid");
    });
}

int32_t troupe_call_follow_move(TroupeCall* call) {
    int32_t status = TROUPE_FAILURE;
    guarded([&] { status = static_cast<int32_t>(actor_of(call).follow_move()); });
    return status;
}

int32_t troupe_call_stop(TroupeCall* call) {
    return guarded([&] { actor_of(call).stop(); });
}

int32_t troupe_call_log(TroupeCall* call, const char* message) {
    return guarded([&] {
        brain::Context& context = given(call, "the call").context;
        context.outlet().log(context.keep(required_text(message, "the message")));
    });
}

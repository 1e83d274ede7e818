// Erases a node's C++ type into the functions that the compiler and the runtime call.
#pragma once

#include <troupe/brain/detail/port_list.h>
#include <troupe/core/archive.h>
#include <troupe/core/describe.h>

#include <memory>
#include <new>
#include <type_traits>

namespace troupe::brain {
class Flow;
class Setup;
} // namespace troupe::brain

namespace troupe::brain::detail {

/// The part of a compiled node that its own functions read.
struct NodeHead {
    const void* object = nullptr;
};

/// How a built-in node relates to its children.
struct Structure;

struct StateType {
    std::size_t size = 0;
    bool kept = false;
    void (*reset)(void* state) = nullptr;
    void (*save)(const void* state, Writer& writer) = nullptr;
    void (*load)(void* state, Reader& reader) = nullptr;
    void (*describe)(const void* state, Describer& describer) = nullptr;
};

struct NodeType {
    using Run = Status (*)(const NodeHead& node, Context& context, void* state, bool entering);
    using Hook = void (*)(const NodeHead& node, Context& context, void* state);

    NodeInfo info{};
    std::shared_ptr<const void> prototype{};
    std::shared_ptr<void> (*copy)(const void* prototype) = nullptr;
    void (*list_ports)(void* object, PortList& list) = nullptr;
    void (*prepare)(void* object, Setup& setup) = nullptr;
    Run run = nullptr;
    // Any of these may be null. A node leaves, halts and pauses after its children.
    Status (*leave)(const NodeHead& node, Context& context, void* state) = nullptr;
    Hook halt = nullptr;
    Hook pause = nullptr;
    Hook resume = nullptr;
    Tick (*next_event)(const NodeHead& node, Context& context, void* state) = nullptr;
    void (*receive)(const NodeHead& node, Flow& flow, void* state, int input) = nullptr;
    void (*update)(const NodeHead& node, Flow& flow, void* state) = nullptr;
    float exit_timeout = 5;
    bool is_stub = false;
    StateType state{};
    const Structure* structure = nullptr;
};

Status tick_only_child(const NodeHead& node, Context& context);
/// The ticks in `seconds`, moved at random by up to `deviation` either way.
Tick varied_ticks(Context& context, float seconds, float deviation);

struct NoState {
    void fields(auto& /*f*/) {}
};
template <class T>
struct StateFinder {
    using Found = NoState;
};
template <class T>
    requires requires { typename T::State; }
struct StateFinder<T> {
    using Found = typename T::State;
};
template <class T>
using StateOf = typename StateFinder<T>::Found;

template <class T>
concept KeepsState = requires { requires T::keeps_state; };

// Each calls one of a node's optional functions, and cannot be called if the node lacks it.
inline constexpr auto call_start = [](auto& node, auto&... with) -> decltype(node.start(with...)) {
    return node.start(with...);
};
inline constexpr auto call_leave = [](auto& node, auto&... with) -> decltype(node.leave(with...)) {
    return node.leave(with...);
};
inline constexpr auto call_halt = [](auto& node, auto&... with) -> decltype(node.halt(with...)) {
    return node.halt(with...);
};
inline constexpr auto call_pause = [](auto& node, auto&... with) -> decltype(node.pause(with...)) {
    return node.pause(with...);
};
inline constexpr auto call_resume = [](auto& node, auto&... with) -> decltype(node.resume(with...)) {
    return node.resume(with...);
};

inline constexpr auto call_next_event = [](auto& node, auto&... with) -> decltype(node.next_event(with...)) {
    return node.next_event(with...);
};

template <class T, const auto& Call>
concept Has = std::is_invocable_v<decltype(Call), T&, Context&, StateOf<std::remove_const_t<T>>&> ||
              std::is_invocable_v<decltype(Call), T&, Context&>;

/// Calls a function with or without its State, and does nothing if the node lacks it.
template <const auto& Call, class T>
auto call(const T& node, [[maybe_unused]] Context& context, [[maybe_unused]] StateOf<T>& state) {
    static_assert(Has<const T, Call> || !Has<T, Call>, "a node is shared by all agents: its functions must be const");
    if constexpr (std::is_invocable_v<decltype(Call), const T&, Context&, StateOf<T>&>) {
        return Call(node, context, state);
    } else if constexpr (Has<const T, Call>) {
        return Call(node, context);
    }
}

template <class T>
const T& object_of(const NodeHead& node) {
    return *static_cast<const T*>(node.object);
}

/// The node's State, made anew if the node is being entered and does not keep it.
template <class T>
StateOf<T>& state_of(void* state, bool entering) {
    if constexpr (!std::is_empty_v<StateOf<T>> && !KeepsState<T>) {
        if (entering) return *new (state) StateOf<T>{};
    }
    return *static_cast<StateOf<T>*>(state);
}

template <class T>
void start_node(const T& node, Context& context, StateOf<T>& state) {
    static_assert(Has<T, call_start> || !requires { &T::start; }, "start must be `void start(Context&, State&) const`");
    call<call_start>(node, context, state);
}

/// Null if the node lacks the function.
template <class Hook, const auto& Call, class T>
Hook hook() {
    if constexpr (Has<T, Call>) {
        return [](const NodeHead& head, Context& context, void* state) {
            return call<Call>(object_of<T>(head), context, state_of<T>(state, false));
        };
    } else {
        return nullptr;
    }
}

template <Action T>
Status run_action(const NodeHead& head, Context& context, void* memory, bool entering) {
    const T& node = object_of<T>(head);
    StateOf<T>& state = state_of<T>(memory, entering);
    if (entering) start_node(node, context, state);
    if constexpr (requires { node.tick(context, state); }) {
        return node.tick(context, state);
    } else {
        return node.tick(context);
    }
}

template <Condition T>
Status run_condition(const NodeHead& head, Context& context, void* /*state*/, bool /*entering*/) {
    return object_of<T>(head).check(context) ? Status::success : Status::failure;
}

template <Decorator T>
Status run_decorator(const NodeHead& head, Context& context, void* memory, bool entering) {
    const T& node = object_of<T>(head);
    StateOf<T>& state = state_of<T>(memory, entering);
    if (entering) start_node(node, context, state);
    const Child child{context, &head};
    Status status{};
    if constexpr (requires { node.decorate(context, state, child); }) {
        status = node.decorate(context, state, child);
    } else {
        status = node.decorate(context, child);
    }
    if (status != Status::running) child.abort();
    return status;
}

/// A service with its timing.
template <Service T>
struct Scheduled {
    static constexpr bool keeps_state = KeepsState<T>;
    struct State {
        Tick due = 0;
        [[no_unique_address]] StateOf<T> own{};

        void fields(auto& f) {
            f("next_update", due);
            own.fields(f);
        }
    };

    explicit Scheduled(T prototype) : service(std::move(prototype)) {
        if constexpr (requires { ServiceTiming{T::timing}; }) timing = T::timing;
    }

    void fields(auto& f) {
        if constexpr (HasFields<T>) service.fields(f);
        if constexpr (requires { service.list_ports(f); }) service.list_ports(f);
        timing.fields(f);
    }
    void prepare([[maybe_unused]] Setup& setup) {
        if constexpr (requires { service.prepare(setup); }) service.prepare(setup);
    }
    void halt(Context& context, State& state) const { call<call_halt>(service, context, state.own); }
    void pause(Context& context, State& state) const { call<call_pause>(service, context, state.own); }
    void resume(Context& context, State& state) const { call<call_resume>(service, context, state.own); }
    Tick next_event(Context& context, State& state) const {
        if constexpr (Has<T, call_next_event>) {
            return call<call_next_event>(service, context, state.own);
        } else {
            return std::max(state.due, context.next_poll());
        }
    }
    void update(Context& context, State& state) const {
        if constexpr (requires { service.update(context, state.own); }) {
            service.update(context, state.own);
        } else {
            service.update(context);
        }
    }

    static Status run(const NodeHead& head, Context& context, void* memory, bool entering) {
        const auto& node = object_of<Scheduled>(head);
        State& state = state_of<Scheduled>(memory, entering);
        if (entering) start_node(node.service, context, state.own);
        if (entering || context.now() >= state.due) {
            if (!entering || node.timing.on_entry) node.update(context, state);
            state.due = context.now() + varied_ticks(context, node.timing.interval, node.timing.deviation);
        }
        const Status status = tick_only_child(head, context);
        if (status != Status::running) node.halt(context, state);
        return status;
    }

    T service;
    ServiceTiming timing{};
};

template <class T>
StateType state_type() {
    using State = StateOf<T>;
    if constexpr (std::is_empty_v<State>) {
        return {};
    } else {
        static_assert(HasFields<State>, "a State needs a fields() list, so that it can be saved");
        static_assert(std::is_trivially_copyable_v<State> && alignof(State) <= alignof(Tick),
                      "a State is plain data: use InlineVector or std::array for a list");
        return {
            .size = sizeof(State),
            .kept = KeepsState<T>,
            .reset = [](void* state) { new (state) State{}; },
            .save = [](const void* state, Writer& to) { read_fields(*static_cast<const State*>(state), to); },
            .load = [](void* state, Reader& from) { static_cast<State*>(state)->fields(from); },
            .describe = [](const void* state, Describer& to) { read_fields(*static_cast<const State*>(state), to); }};
    }
}

/// Everything but the name, the help and the list of ports, which the registry adds.
template <class T>
NodeType erase(T prototype, NodeKind kind, NodeType::Run run) {
    static_assert(Has<T, call_halt> || !requires { &T::halt; }, "halt must be `void halt(Context&, State&) const`");
    static_assert(
        Has<T, call_leave> || !requires { &T::leave; }, "leave must be `Status leave(Context&, State&) const`");
    NodeType type{.info = {.kind = kind}, .run = run, .state = state_type<T>()};
    type.prototype = std::make_shared<T>(std::move(prototype));
    type.copy = [](const void* from) -> std::shared_ptr<void> {
        return std::make_shared<T>(*static_cast<const T*>(from));
    };
    if constexpr (requires(T& node, PortList& list) { node.list_ports(list); }) {
        type.list_ports = [](void* object, PortList& list) { static_cast<T*>(object)->list_ports(list); };
    } else if constexpr (HasFields<T>) {
        type.list_ports = [](void* object, PortList& list) { static_cast<T*>(object)->fields(list); };
    }
    if constexpr (requires(T& node, Setup& setup) { node.prepare(setup); })
        type.prepare = [](void* object, Setup& setup) { static_cast<T*>(object)->prepare(setup); };
    if constexpr (requires { T::takes_any_attribute; }) type.info.takes_any_attribute = T::takes_any_attribute;
    if constexpr (requires { T::exit_timeout; }) type.exit_timeout = T::exit_timeout;
    type.leave = hook<decltype(type.leave), call_leave, T>();
    type.halt = hook<NodeType::Hook, call_halt, T>();
    type.pause = hook<NodeType::Hook, call_pause, T>();
    type.resume = hook<NodeType::Hook, call_resume, T>();
    type.next_event = hook<decltype(type.next_event), call_next_event, T>();
    return type;
}

template <class T>
NodeType node_type(T prototype) {
    if constexpr (Action<T>) {
        return erase(std::move(prototype), NodeKind::action, &run_action<T>);
    } else if constexpr (Condition<T>) {
        return erase(std::move(prototype), NodeKind::condition, &run_condition<T>);
    } else if constexpr (Decorator<T>) {
        return erase(std::move(prototype), NodeKind::decorator, &run_decorator<T>);
    } else {
        return erase(Scheduled<T>{std::move(prototype)}, NodeKind::service, &Scheduled<T>::run);
    }
}

} // namespace troupe::brain::detail

// Erases a node's C++ type into the functions that the compiler and the runtime call.
#pragma once

#include <troupe/brain/detail/port_list.h>
#include <troupe/core/archive.h>
#include <troupe/core/describe.h>

#include <memory>
#include <new>
#include <type_traits>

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

    NodeInfo info{};
    std::shared_ptr<const void> prototype{};
    std::shared_ptr<void> (*copy)(const void* prototype) = nullptr;
    void (*list_ports)(void* object, PortList& list) = nullptr;
    Run run = nullptr;
    void (*halt)(const NodeHead& node, Context& context, void* state) = nullptr; ///< After its children's; or null.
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
template <class T>
concept Starts = requires(T& node, Context& c, StateOf<T>& state) { node.start(c, state); } ||
                 requires(T& node, Context& c) { node.start(c); };
template <class T>
concept Halts = requires(T& node, Context& c, StateOf<T>& state) { node.halt(c, state); } ||
                requires(T& node, Context& c) { node.halt(c); };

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
    static_assert(Starts<const T> || !(Starts<T> || requires { &T::start; }),
                  "start must be `void start(Context&, State&) const`");
    if constexpr (requires { node.start(context, state); }) {
        node.start(context, state);
    } else if constexpr (Starts<const T>) {
        node.start(context);
    }
}

template <class T>
void halt_node(const T& node, Context& context, StateOf<T>& state) {
    if constexpr (requires { node.halt(context, state); }) {
        node.halt(context, state);
    } else if constexpr (Halts<const T>) {
        node.halt(context);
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
        timing.fields(f);
    }
    void halt(Context& context, State& state) const { halt_node(service, context, state.own); }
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
    static_assert(Halts<const T> || !(Halts<T> || requires { &T::halt; }),
                  "halt must be `void halt(Context&, State&) const`");
    NodeType type{.info = {.kind = kind}, .run = run, .state = state_type<T>()};
    type.prototype = std::make_shared<T>(std::move(prototype));
    type.copy = [](const void* from) -> std::shared_ptr<void> {
        return std::make_shared<T>(*static_cast<const T*>(from));
    };
    if constexpr (HasFields<T>) {
        type.list_ports = [](void* object, PortList& list) { static_cast<T*>(object)->fields(list); };
    }
    if constexpr (Halts<const T>) {
        type.halt = [](const NodeHead& head, Context& context, void* state) {
            halt_node(object_of<T>(head), context, state_of<T>(state, false));
        };
    }
    return type;
}

template <class T>
NodeType node_type(T prototype) {
    if constexpr (Action<T>) {
        return erase(std::move(prototype), NodeKind::action, &run_action<T>);
    } else if constexpr (Condition<T>) {
        return erase(std::move(prototype), NodeKind::condition, &run_condition<T>);
    } else {
        return erase(Scheduled<T>{std::move(prototype)}, NodeKind::service, &Scheduled<T>::run);
    }
}

} // namespace troupe::brain::detail

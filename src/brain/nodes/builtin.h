// What the built-in nodes share. Those with children have `Status run(Visit, State&) const` and a `structure`.
#pragma once

#include "runner.h"

#include <troupe/brain/registry.h>

namespace troupe::brain::detail {

struct Visit {
    Runner& runner;
    const Node& node;
    bool entering;

    Status tick_child() const { return runner.tick(node.child()); }
};

inline constexpr Range<int> any_milliseconds{0, 2'000'000'000};
inline constexpr Range<float> any_seconds{0.0f, 1e9f};

inline Tick milliseconds_to_ticks(const Context& context, int milliseconds) {
    return (Tick{milliseconds} * context.clock().tick_rate + 999) / 1000;
}

struct Deadline {
    Tick until = 0;

    void fields(auto& f) { f("until", until); }
};

inline constexpr Structure patient_decorator{.is_patient = true};

template <class T>
Status run_control(const NodeHead& head, Context& context, [[maybe_unused]] void* state, bool entering) {
    const Visit visit{Runner::of(context), static_cast<const Node&>(head), entering};
    if constexpr (std::is_empty_v<StateOf<T>>) {
        return object_of<T>(head).run(visit);
    } else {
        return object_of<T>(head).run(visit, state_of<T>(state, entering));
    }
}

template <class T>
NodeType control_type(T prototype = {}) {
    constexpr Structure structure = T::structure;
    constexpr bool wraps =
        structure.role == Role::subtree || (structure.max_children == 1 && structure.parent == Role::other);
    NodeType type = erase(std::move(prototype), wraps ? NodeKind::decorator : NodeKind::composite, &run_control<T>);
    type.structure = &T::structure;
    return type;
}

template <class T>
void add_control(Registry& registry, std::string_view name, std::string_view help) {
    registry.add_type(name, help, control_type<T>());
}

/// An action or a condition that has a `structure`, for its role.
template <class T>
void add_known_leaf(Registry& registry, std::string_view name, std::string_view help) {
    NodeType type = node_type(T{});
    type.structure = &T::structure;
    registry.add_type(name, help, std::move(type));
}

template <class T>
void add_part(Registry& registry, std::string_view name, std::string_view help) {
    NodeType type = erase(T{}, NodeKind::part, nullptr);
    type.structure = &T::structure;
    registry.add_type(name, help, std::move(type));
}

constexpr Structure leaf_structure(Role role, Role parent = Role::other) {
    return {.min_children = 0, .max_children = 0, .role = role, .parent = parent};
}

void add_composites(Registry& registry);
void add_switches(Registry& registry);
void add_switch(Registry& registry, std::string_view name, std::size_t cases);
void add_decorators(Registry& registry);
void add_timers(Registry& registry);
void add_subtrees(Registry& registry);
void add_endings(Registry& registry);
void add_observers(Registry& registry);
void add_scripts(Registry& registry);
void add_leaves(Registry& registry);
void add_messages(Registry& registry);
void add_state_machines(Registry& registry);
void add_schedules(Registry& registry);
void add_utility(Registry& registry);
void add_planner(Registry& registry);

/// Whether a Cooldown refuses entry.
bool is_cooling_down(const Runner& runner, const Node& cooldown);
/// Aborts the running child unless it is `chosen`, and ticks that.
Status switch_to(Visit visit, const Node& chosen);

} // namespace troupe::brain::detail

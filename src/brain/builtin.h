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

/// A port that takes any type: a literal or a key, a key to read, or a key to write.
template <Direction Way>
struct AnyPort {
    static constexpr Direction any_direction = Way;
    Binding binding{};
};

inline constexpr Range<int> any_milliseconds{0, 2'000'000'000};
inline constexpr Range<float> any_seconds{0.0f, 1e9f};

inline Tick milliseconds_to_ticks(const Context& context, int milliseconds) {
    return (Tick{milliseconds} * context.clock().tick_rate + 999) / 1000;
}

template <class T>
void add_control(Registry& registry, std::string_view name, std::string_view help) {
    const NodeType::Run run = [](const NodeHead& head, Context& context, [[maybe_unused]] void* state, bool entering) {
        const Visit visit{Runner::of(context), static_cast<const Node&>(head), entering};
        if constexpr (std::is_empty_v<StateOf<T>>) {
            return object_of<T>(head).run(visit);
        } else {
            return object_of<T>(head).run(visit, state_of<T>(state, entering));
        }
    };
    NodeType type = erase(T{}, T::structure.max_children == 1 ? NodeKind::decorator : NodeKind::composite, run);
    type.structure = &T::structure;
    registry.add_type(name, help, std::move(type));
}

void add_composites(Registry& registry);
void add_decorators(Registry& registry);
void add_observers(Registry& registry);
void add_leaves(Registry& registry);

/// Whether a Cooldown refuses entry.
bool is_cooling_down(const Runner& runner, const Node& cooldown);

} // namespace troupe::brain::detail

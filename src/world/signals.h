// The messages that the world sends to trees, under the names that CryEngine gives them. docs/behavior.md lists them.
#pragma once

#include <troupe/brain/context.h>
#include <troupe/core/function_ref.h>
#include <troupe/nodes/actor.h>

namespace troupe {

/// What an agent has been told of, so that it is told only of changes.
struct Signalled {
    AgentId attended{};
    bool is_close = false;
    bool is_moving = false;

    void fields(auto& f) {
        f("attended", attended);
        f("is_close", is_close);
        f("is_moving", is_moving);
    }
};

using SignalTo = FunctionRef<void(AgentId, const brain::Message&)>;

void signal_percepts(const sense::Perception& perception, SignalTo post);
void signal_moves(const motion::MoveEvents& moves, SignalTo post);
/// Agents can do this in parallel.
void signal_changes(const nodes::Actor& actor, Signalled& told, FunctionRef<void(const brain::Message&)> post);

} // namespace troupe

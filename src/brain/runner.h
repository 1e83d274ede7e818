// The interpreter for one agent's tick: enters, ticks and halts nodes.
#pragma once

#include "program.h"

namespace troupe::brain::detail {

Cell read_key(const Program& program, const std::byte* block, std::uint32_t key);
/// Marks the key's observers if the value differs. False, and nothing changes, if the key cannot hold it.
bool write_key(const Program& program, std::byte* block, std::uint32_t key, const Cell& value);

inline bool has_mark(const std::byte* block, const Node& node, std::byte marks) {
    return (block[node.index] & marks) != std::byte{};
}

class Runner final : public Context {
public:
    Runner(const Program& program, std::byte* block, EntityId self, const Environment& environment)
        : Context(self, environment, block), program_(program) {}

    /// Every Context is a Runner.
    static Runner& of(Context& context) { return static_cast<Runner&>(context); }

    Status tick(const Node& node) {
        std::byte* const memory = block();
        const bool entering = !has_mark(memory, node, mark::running);
        if (node.takes_over && entering) [[unlikely]]
            take_over(node);
        const Status status = node.run(node, *this, memory + node.state, entering);
        if (entering == (status == Status::running)) memory[node.index] ^= mark::running;
        return status;
    }

    /// Ends a running node, innermost first. Does nothing to another.
    void halt(const Node& node);
    /// halt(), recorded as the last abort.
    void abort(const Node& branch, const Node& by);

    bool has(const Node& node, std::byte marks) const { return has_mark(block(), node, marks); }
    void set_mark(const Node& node, std::byte marks, bool on = true) {
        block()[node.index] = on ? block()[node.index] | marks : block()[node.index] & ~marks;
    }
    /// The child to go on with: the one that is running, or else the first.
    const Node& current_child(const Node& parent) const {
        for (const Node& child : children(parent)) {
            if (has(child, mark::running)) return child;
        }
        return parent.child();
    }
    const void* state(const Node& node) const { return block() + node.state; }

    /// Whether a loop may run `body` once more in this tick. If not, it goes on in the next.
    bool may_repeat(const Node& body) {
        repeated_nodes_ += body.size;
        return repeated_nodes_ <= max_repeated_nodes;
    }

    using Context::read;
    bool write(const Binding& port, const Cell& value) {
        return port.key == Binding::no_key || write_key(program_, block(), port.key, value);
    }

private:
    static constexpr std::size_t max_repeated_nodes = 100'000;

    void take_over(const Node& action);
    bool needs_halting(const Node& branch) const;

    const Program& program_;
    std::size_t repeated_nodes_ = 0;
};

} // namespace troupe::brain::detail

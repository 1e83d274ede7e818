// Halting branches and writing keys.
#include "runner.h"

#include "cells.h"

#include <cstring>

namespace troupe::brain {

void Context::write(const detail::Binding& port, const detail::Cell& value) {
    detail::Runner::of(*this).write(port, value);
}

namespace detail {

Cell read_key(const Program& program, const std::byte* block, std::uint32_t key) {
    Cell cell;
    std::memcpy(static_cast<void*>(&cell), block + program.slots[key].offset, sizeof cell);
    return cell;
}

bool write_key(const Program& program, std::byte* block, std::uint32_t key, const Cell& value) {
    const KeySlot& slot = program.slots[key];
    const std::optional<Cell> fitted = fit(value, slot.types);
    if (!fitted) return false;
    if (std::is_eq(compare(read_key(program, block, key), *fitted))) return true;
    std::memcpy(block + slot.offset, &*fitted, slot.size);
    for (const std::uint32_t observer : slot.observers) {
        block[observer] |= mark::changed;
        if (const std::uint32_t fallback = program.nodes[observer].fallback; fallback != no_node)
            block[fallback] |= mark::changed;
    }
    return true;
}

Status tick_only_child(const NodeHead& node, Context& context) {
    return Runner::of(context).tick(static_cast<const Node&>(node).child());
}

Tick varied_ticks(Context& context, float seconds, float deviation) {
    return context.ticks(deviation > 0 ? seconds + context.random().between(-deviation, deviation) : seconds);
}

void Runner::halt(const Node& node) {
    if (!has(node, mark::running)) return;
    for (const Node& child : children(node)) {
        halt(child);
        set_mark(child, mark::ended, false);
    }
    if (node.type->halt != nullptr) node.type->halt(node, *this, block() + node.state);
    set_mark(node, mark::running, false);
}

void Runner::abort(const Node& branch, const Node& by) {
    if (!has(branch, mark::running)) return;
    halt(branch);
    const Abort record{.tick = now(), .by = by.index, .branch = branch.index};
    std::memcpy(block() + program_.abort_offset, &record, sizeof record);
}

// A reactive node learns that a branch has won only once it is running, when the loser's halt() would undo the
// winner's start(): a patrol would stop the chase that replaced it. So the loser goes first.
void Runner::take_over(const Node& action) {
    for (const Node* node = &action; node->parent != no_node; node = &program_.nodes[node->parent]) {
        const Node& parent = program_.nodes[node->parent];
        if (!parent.is_reactive()) continue;
        for (const Node& later : Siblings{node->end(), parent}) {
            if (needs_halting(later)) abort(later, parent);
        }
    }
}

bool Runner::needs_halting(const Node& branch) const {
    if (!has(branch, mark::running)) return false;
    if (branch.type->halt != nullptr && branch.type->structure == nullptr) return true;
    for (const Node& child : children(branch)) {
        if (needs_halting(child)) return true;
    }
    return false;
}

} // namespace detail
} // namespace troupe::brain

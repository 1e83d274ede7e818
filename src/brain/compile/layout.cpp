// Lays out an agent's block, as program.h describes it.
#include "layout.h"

#include "cells.h"
#include "inbox.h"
#include "nodes/observers.h"

#include <algorithm>
#include <cstring>

namespace troupe::brain::detail {
namespace {

std::uint32_t aligned(std::size_t size) {
    return static_cast<std::uint32_t>((size + alignof(Tick) - 1) / alignof(Tick) * alignof(Tick));
}

/// Places the States of a branch that are not kept from `offset` on, and returns where they end.
std::uint32_t place_states(Program& program, Node& node, std::uint32_t offset) {
    if (!node.type->state.kept) {
        node.state = offset;
        offset += aligned(node.type->state.size);
    }
    if (node.type->leave != nullptr) {
        program.sources[node.index].exit = offset;
        offset += sizeof(Exit);
    }
    const bool exclusive = node.type->structure == nullptr || node.type->structure->exclusive;
    std::uint32_t end = offset;
    for (const Node& child : children(node))
        end = std::max(end, place_states(program, program.nodes[child.index], exclusive ? offset : end));
    return end;
}

void link_observers(Program& program) {
    for (const Node& node : program.nodes) {
        if (node.role != Role::observer) continue;
        const auto& observe = object_of<Observe>(node);
        if (observe.aborts == Aborts::none) continue;
        for (const std::uint32_t key : observe.condition.keys(program))
            program.slots[key].observers.push_back(node.index);
    }
}

void fill_initial_block(Program& program) {
    std::byte* const block = program.initial_block.data();
    for (std::size_t key = 0; key < program.keys.size(); ++key) {
        // A name points into the program's own key, which lives as long as any block.
        const Cell cell = borrow(program.keys[key].initial);
        std::memcpy(block + program.slots[key].offset, &cell, program.slots[key].size);
    }
    const Abort none;
    std::memcpy(block + program.abort_offset, &none, sizeof none);
    for (const Node& node : program.nodes) {
        if (node.type->state.kept) node.type->state.reset(block + node.state);
    }
}

} // namespace

void lay_out(Program& program) {
    auto offset = static_cast<std::uint32_t>(program.nodes.size() * sizeof(Marks));
    for (const Key& key : program.keys) {
        program.slots.push_back(
            {.offset = offset, .size = cell_size(key.types), .types = key.types, .is_enum = !key.choices.empty()});
        offset += program.slots.back().size;
    }
    static_assert(sizeof(Abort) >= sizeof(Cell), "a whole Cell is read, even from the last key");
    program.abort_offset = aligned(offset);
    offset = program.abort_offset + aligned(sizeof(Abort));
    program.inbox_offset = offset;
    if (program.inbox_capacity > 0) offset += aligned(Inbox::bytes(program.inbox_capacity));
    for (Node& node : program.nodes) {
        if (!node.type->state.kept) continue;
        node.state = offset;
        offset += aligned(node.type->state.size);
    }
    program.initial_block.resize(place_states(program, program.nodes.front(), offset));
    link_observers(program);
    fill_initial_block(program);
}

} // namespace troupe::brain::detail

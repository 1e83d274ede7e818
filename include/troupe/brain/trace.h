// What a behaviour did in one tick, step by step.
#pragma once

#include <troupe/brain/ports.h>

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace troupe::brain {

enum class TraceKind : std::uint8_t { entered, succeeded, failed, skipped, aborted, pulsed };

constexpr auto enum_names(TraceKind /*kind*/) {
    return std::array<std::string_view, 6>{"entered", "succeeded", "failed", "skipped", "aborted", "pulsed"};
}

/// Nodes are numbered as Tree::node() takes them.
struct TraceEntry {
    TraceKind kind = TraceKind::entered;
    std::uint32_t node = 0;
    std::uint32_t other = 0; ///< The node that aborted it, or the place of the pulse's wire in Tree::wires().
    EntityId agent{};        ///< A pulse's, like the value. Its text lasts until Brains::tidy().
    Cell value{};
};

/// Lend one to a tick through its Environment.
struct Trace {
    static constexpr std::size_t max_entries = 2048; ///< A loop can make more, and those are dropped.

    std::vector<TraceEntry> entries{};

    void add(const TraceEntry& entry) {
        if (entries.size() < max_entries) entries.push_back(entry);
    }
};

} // namespace troupe::brain

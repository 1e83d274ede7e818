// Where a run, or the playing of a recording, stops.
#pragma once

#include "sheets.h"

#include <troupe/brain/trace.h>

namespace troupe::inspect {

struct Breakpoint {
    std::uint32_t node = 0; ///< A NodeSheet's id.
    std::string agent{};    ///< Empty: any.

    /// Its node's place in a tree; none if it is not for this agent, or that has no such node.
    std::optional<std::uint32_t> place_for(std::string_view name, const TreeSheet& sheet) const {
        if (!agent.empty() && agent != name) return std::nullopt;
        const auto found = std::ranges::find(sheet.nodes, node, &NodeSheet::id);
        if (found == sheet.nodes.end()) return std::nullopt;
        return static_cast<std::uint32_t>(found - sheet.nodes.begin());
    }

    /// That place, if a trace enters the node or, in a flow graph, has a pulse come in or go out of it.
    std::optional<std::uint32_t> hit(std::string_view name, const TreeSheet& sheet, const auto& trace) const {
        const std::optional<std::uint32_t> place = trace.empty() ? std::nullopt : place_for(name, sheet);
        const auto is_there = [&](const auto& move) {
            if (move.kind != brain::TraceKind::pulsed)
                return move.kind == brain::TraceKind::entered && move.node == place;
            return move.node == place || (move.other < sheet.wires.size() && sheet.wires[move.other].to == place);
        };
        return std::ranges::any_of(trace, is_there) ? place : std::nullopt;
    }

    void fields(auto& f) {
        f("node", node);
        f("agent", agent);
    }
};

} // namespace troupe::inspect

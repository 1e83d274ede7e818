// Where a run, or the playing of a recording, stops.
#pragma once

#include "sheets.h"

#include <troupe/brain/trace.h>

namespace troupe::inspect {

struct Breakpoint {
    std::string tree{}; ///< A sheet's id.
    std::uint32_t node = 0;
    std::string agent{}; ///< Empty: any.

    /// Whether a trace of this tree enters the node or, in a flow graph, has a pulse come in or go out of it.
    bool is_hit(std::string_view name, const TreeSheet& sheet, const auto& trace) const {
        if (sheet.id != tree || (!agent.empty() && agent != name)) return false;
        return std::ranges::any_of(trace, [&](const auto& move) {
            if (move.kind != brain::TraceKind::pulsed)
                return move.kind == brain::TraceKind::entered && move.node == node;
            return move.node == node || (move.other < sheet.wires.size() && sheet.wires[move.other].to == node);
        });
    }

    bool operator==(const Breakpoint&) const = default;
    void fields(auto& f) {
        f("tree", tree);
        f("node", node);
        f("agent", agent);
    }
};

} // namespace troupe::inspect

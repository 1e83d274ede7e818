// Whether a walker has arrived, fallen short or got stuck.
#pragma once

#include "walker.h"

namespace troupe::motion {

enum class Milestone : std::uint8_t {
    none,
    arrival,
    dead_end,
    stuck,
    blockage,
    link_entry,
    link_end,
    mesh_exit,
    mesh_return
};

/// Ends the trip of a walker that is at the end of it. The walker must have a goal.
Milestone check_progress(Trip& trip, Body& body, float unit, Tick stuck_ticks);

Milestone end_trip(Trip& trip, const Body& body, bool has_arrived);

} // namespace troupe::motion

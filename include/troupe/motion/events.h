// What a crowd or a flock reports.
#pragma once

#include <troupe/core/ids.h>

#include <span>
#include <string_view>

namespace troupe::motion {

struct LinkUse {
    EntityId walker{};
    std::string_view link{}; ///< Valid until the next set_mesh().
};

/// The walkers of which something became true in the last step. Valid until the next.
struct MoveEvents {
    std::span<const EntityId> arrivals{};
    std::span<const EntityId> dead_ends{}; ///< Stopped short, for the cause that their status gives.
    std::span<const EntityId> stuck{};     ///< Has a goal, and moved under 0.5 m in 10 s.
    std::span<const EntityId> blockages{}; ///< Others keep it from getting on. It keeps its order.
    std::span<const LinkUse> link_entries{};
    std::span<const LinkUse> link_exits{};
    std::span<const EntityId> mesh_exits{}; ///< The host has taken its body off the mesh.
    std::span<const EntityId> mesh_returns{};
};

} // namespace troupe::motion

// What perception reports.
#pragma once

#include <troupe/core/ids.h>
#include <troupe/core/math.h>
#include <troupe/sense/contact.h>

#include <span>

namespace troupe::sense {

/// A change in what one agent knows of another.
struct Percept {
    AgentId observer{};
    AgentId target{};           ///< Null for a noise that nobody made. Stale if the target was removed.
    Vec3 position{};            ///< The target's last known place, or the noise's.
    Sense sense = Sense::sight; ///< Only in `felt`.
    std::uint32_t meaning = 0;  ///< Only in `heard`: the noise's.

    bool operator==(const Percept&) const = default;
};

/// One step's percepts, in an order that does not depend on the threads. For one observer and target, those of a step
/// happened in the order of these members.
struct Percepts {
    std::span<const Percept> suspected{}; ///< Awareness of the target began to rise.
    std::span<const Percept> seen{};      ///< The target came into view.
    std::span<const Percept> heard{};     ///< A noise began. Repeats, such as footsteps, are not reported again.
    std::span<const Percept> felt{};      ///< Another sense brought the target to mind.
    std::span<const Percept> lost{};      ///< The target left the view: one for each `seen`.
    std::span<const Percept> forgot{};    ///< The target left the memory.
};

} // namespace troupe::sense

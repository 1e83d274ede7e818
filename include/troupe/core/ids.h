// Handles and simulated time.
#pragma once

#include <compare>
#include <cstdint>

namespace troupe {

/// A handle to anything in a world. The default is null, and one whose entity is gone is refused, never reused.
struct EntityId {
    std::uint32_t index = 0;      ///< Small and dense: faculties index their arrays by it.
    std::uint32_t generation = 0; ///< From 1.

    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const EntityId&) const = default;
    void fields(auto& f) {
        f("index", index);
        f("generation", generation);
    }
};

/// An entity that is an agent.
using AgentId = EntityId;

/// A moment or a duration in simulation steps.
using Tick = std::int64_t;

/// A moment that does not come.
inline constexpr Tick never = INT64_MAX;

/// The simulated time during one step.
struct Clock {
    Tick now = 0;
    int tick_rate = 30; ///< Steps a second.

    /// Seconds a step.
    float step() const { return 1.0f / static_cast<float>(tick_rate); }
    double seconds(Tick ticks) const { return static_cast<double>(ticks) / tick_rate; }
    /// The fewest ticks that last `seconds`: 0 for a negative time or NaN, and a very long time for infinity.
    Tick ticks(float seconds) const {
        if (!(seconds > 0)) return 0;
        // A hair less, because 0.1f is slightly over three thirtieths.
        const double exact = (seconds < 1e12f ? seconds : 1e12f) * (tick_rate * (1 - 2e-7));
        const auto whole = static_cast<Tick>(exact);
        return static_cast<double>(whole) < exact ? whole + 1 : whole;
    }
};

} // namespace troupe

// What an agent remembers.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/ids.h>
#include <troupe/core/math.h>
#include <troupe/sense/factions.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace troupe::sense {

/// How many others an agent can keep in mind. A more important newcomer takes the least important one's place.
inline constexpr std::size_t max_contacts = 8;

enum class Sense : std::uint8_t { sight, hearing, touch, damage, team, smell };

constexpr auto enum_names(Sense /*tag*/) {
    return std::array<std::string_view, 6>{"sight", "hearing", "touch", "damage", "team", "smell"};
}

/// What an agent knows of another. It holds only what was sensed, never where a hidden target really is.
struct Contact {
    AgentId target{};
    Vec3 position{};                       ///< The last known place: the feet, a noise, or a mark of a trail.
    Vec3 velocity{};                       ///< Zero unless the place comes from sight, its own or a fellow's.
    bool visible = false;                  ///< As of the observer's last look.
    Sense sense = Sense::sight;            ///< Which gave the place.
    Attitude attitude = Attitude::neutral; ///< The observer's, towards the target.
    Tick sensed_at = 0;                    ///< When the place was learnt.
    Tick forget_at = 0;                    ///< Has no meaning while the target is visible.
    /// Within the memory's span it has been seen, touched, reported or felt by its blows. Noises do not prolong that.
    bool is_identified = false;
    Tick identified_until = 0;
    std::optional<Tick> seen_at{};
    std::optional<Tick> heard_at{};

    /// Where the target is at a moment, if it has kept its velocity. Walls are not considered.
    Vec3 extrapolated(const Clock& clock, Tick moment) const {
        return position + velocity * static_cast<float>(clock.seconds(moment - sensed_at));
    }

    bool operator==(const Contact&) const = default;
    void fields(auto& f) {
        f("target", target);
        f("position", position);
        f("velocity", velocity);
        f("visible", visible);
        f("sense", sense);
        f("attitude", attitude);
        f("sensed_at", sensed_at);
        f("forget_at", forget_at);
        f("is_identified", is_identified);
        f("identified_until", identified_until);
        f("seen_at", seen_at);
        f("heard_at", heard_at);
    }
};

/// Somebody whom an agent has glimpsed and not yet made out.
struct Suspicion {
    AgentId target{};
    Vec3 position{};
    float awareness = 0; ///< At 1, the target is seen.
    bool is_in_view = false;

    void fields(auto& f) {
        f("target", target);
        f("position", position);
        f("awareness", awareness, Range{0.0f, 1.0f});
        f("is_in_view", is_in_view);
    }
};

/// A noise as its listener remembers it.
struct HeardNoise {
    Vec3 position{};
    AgentId source{}; ///< Null if nobody made it.
    Tick heard_at = 0;

    bool operator==(const HeardNoise&) const = default;
    void fields(auto& f) {
        f("position", position);
        f("source", source);
        f("heard_at", heard_at);
    }
};

} // namespace troupe::sense

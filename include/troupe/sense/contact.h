// What an agent remembers.
#pragma once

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

enum class Sense : std::uint8_t { sight, hearing };

constexpr auto enum_names(Sense /*tag*/) { return std::array<std::string_view, 2>{"sight", "hearing"}; }

/// What an agent knows of another. It holds only what was sensed, never where a hidden target really is.
struct Contact {
    AgentId target{};
    Vec3 position{};            ///< The last known place: the feet when last seen, or the noise when last heard.
    Vec3 velocity{};            ///< When last seen; zero once the place comes from a noise.
    bool visible = false;       ///< As of the observer's last look.
    Sense sense = Sense::sight; ///< Which gave the place.
    Attitude attitude = Attitude::neutral; ///< The observer's, towards the target.
    Tick sensed_at = 0;                    ///< When the place was learnt.
    Tick forget_at = 0;                    ///< Has no meaning while the target is visible.
    std::optional<Tick> seen_at{};
    std::optional<Tick> heard_at{};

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
        f("seen_at", seen_at);
        f("heard_at", heard_at);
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

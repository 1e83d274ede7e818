// What a walker can be told: where to go, at what pace, and how to hold itself.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/ids.h>
#include <troupe/core/math.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace troupe::motion {

/// A walker's named speeds. A sprint is its top speed.
enum class Gait : std::uint8_t { walk, run, sprint };
enum class Stance : std::uint8_t { stand, crouch };

constexpr std::array<std::string_view, 3> enum_names(Gait /*unused*/) { return {"walk", "run", "sprint"}; }
constexpr std::array<std::string_view, 2> enum_names(Stance /*unused*/) { return {"stand", "crouch"}; }

struct Gaits {
    float walk = 1.4f;
    float run = 3.5f;

    /// Before the walker's top speed limits it.
    float speed_of(Gait gait) const {
        if (gait == Gait::walk) return walk;
        return gait == Gait::run ? run : infinity;
    }
    bool operator==(const Gaits&) const = default;
    void fields(auto& f) {
        f("walk", walk, Range{0.0f, 100.0f}, Help{"Metres a second, up to the top speed"});
        f("run", run, Range{0.0f, 100.0f}, Help{"Metres a second, up to the top speed"});
    }
};

/// What crouching does to a walker.
struct Crouch {
    float speed = 0.5f;
    float height = 0.6f;

    bool operator==(const Crouch&) const = default;
    void fields(auto& f) {
        f("speed", speed, Range{0.01f, 1.0f}, Help{"The share of its speed that it keeps"});
        f("height", height, Range{0.05f, 1.0f}, Help{"The share of its height that it keeps"});
    }
};

struct MoveOrder {
    Vec3 goal{};
    float speed = infinity; ///< Metres a second, up to that of the gait.
    float tolerance = 0.1f; ///< It has arrived with this many metres left to the goal. At least 0.01 is used.
    Gait gait = Gait::sprint;
    Vec3 facing{}; ///< It has not arrived until it also faces this way. Zero: any way.
    /// A walker that has arrived makes room for nobody until its next order, as one that is seated.
    bool stay_put = false;

    void fields(auto& f) {
        f("goal", goal);
        f("speed", speed, Range{0.0f, infinity});
        f("tolerance", tolerance, Range{0.0f, infinity});
        f("gait", gait);
        f("facing", facing);
        f("stay_put", stay_put);
    }
};

/// What a walker keeps facing, wherever it walks: another walker, else a point, else nothing.
struct Focus {
    EntityId walker{};
    std::optional<Vec3> point{};

    void fields(auto& f) {
        f("walker", walker);
        f("point", point);
    }
};

} // namespace troupe::motion

// What a flyer is made from.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/motion/manners.h>
#include <troupe/motion/orders.h>

namespace troupe::motion {

/// How a body flies. Its acceleration is its thrust, less `damping` times its velocity.
struct Flying {
    float thrust = 10;
    float damping = 0.5f;
    float height = 0;
    float turn_rate = 360;

    void fields(auto& f) {
        f("thrust", thrust, Range{0.1f, 1000.0f}, Help{"Metres a second squared, in any direction"});
        f("damping", damping, Range{0.0f, 100.0f}, Help{"Drag a second; it flies no faster than thrust / damping"});
        f("height", height, Range{0.0f, 10'000.0f},
          Help{"Metres above the ground to which lower goals, and its start, are raised"});
        f("turn_rate", turn_rate, Range{1.0f, 36'000.0f}, Help{"Degrees a second at which the facing turns"});
    }
};

struct FlyerDef {
    float radius = 0.3f; ///< At most that of the flight volume.
    float max_speed = 5;
    Flying flying{};
    Manners manners{};
    Gaits gaits{};

    void fields(auto& f) {
        f("radius", radius, Range{0.01f, 50.0f}, Help{"Metres"});
        f("max_speed", max_speed, Range{0.0f, 100.0f}, Help{"Metres a second"});
        f("flying", flying);
        f("manners", manners);
        f("gaits", gaits);
    }
};

} // namespace troupe::motion

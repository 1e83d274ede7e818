// A place and a direction, from which things are measured.
#pragma once

#include <troupe/core/math.h>

namespace troupe::games::village {

/// Its own axes run to the right, up and ahead.
struct Frame {
    Vec3 origin{};
    Vec2 ahead{0, 1};

    Vec2 direction(Vec2 own) const { return right_of(ahead) * own.x + ahead * own.z; }
    Vec3 point(Vec3 own) const { return origin + lift(direction(flat(own)), own.y); }
    Vec2 own(Vec2 place) const {
        return {dot(place - flat(origin), right_of(ahead)), dot(place - flat(origin), ahead)};
    }
    /// A frame that is given in this one's terms.
    Frame operator*(const Frame& inner) const { return {point(inner.origin), direction(inner.ahead)}; }
};

inline constexpr Vec2 forwards{0, 1};
inline constexpr Vec2 backwards{0, -1};
inline constexpr Vec2 rightwards{1, 0};
inline constexpr Vec2 leftwards{-1, 0};

} // namespace troupe::games::village

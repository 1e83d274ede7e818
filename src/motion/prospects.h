// Whether an edit could have opened a cheaper way.
#pragma once

#include "terrain.h"

namespace troupe::motion {

/// A new way must pass through a box of the edit's differences. No way is shorter than a straight line, unless it takes
/// a link that counts as less than it spans; and none costs less a metre than the cheapest area.
class Prospects {
public:
    /// Of two versions, as one profile sees them.
    Prospects(const Terrain& before, const Terrain& now);

    bool has_changed() const { return !boxes_.empty(); }
    /// No trip between two points that passes through a difference costs less.
    float min_cost(Vec2 from, Vec2 to) const;

private:
    struct Shortcut {
        Vec2 start;
        Vec2 end;
        float length = 0;
    };
    // Metres from the nearest end of a shortcut, and to and over the nearest one.
    struct Access {
        float from_shortcut = infinity;
        float to_shortcut = infinity;
    };
    Access access_of(const Bounds& box) const;

    float cheapest_metre_;
    std::vector<Bounds> boxes_;
    std::vector<Shortcut> shortcuts_;
    std::vector<Access> access_; // For each box.
};

} // namespace troupe::motion

// A part of space that a bake or an edit treats differently.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/math.h>

#include <string>
#include <vector>

namespace troupe {

/// An upright convex prism. It is only a shape: the list that holds it says what it does.
struct Volume {
    /// Metres. Two are opposite corners of a box along the axes. More give the prism around them all: their convex
    /// outline seen from above, from the lowest to the highest. Their order does not matter.
    std::vector<Vec3> corners{};
    std::string name{}; ///< For messages.

    void fields(auto& f) {
        f("corners", corners, Help{"Two opposite corners of a box, or the points that a prism surrounds"});
        f("name", name, Help{"What messages call it"});
    }
};

} // namespace troupe

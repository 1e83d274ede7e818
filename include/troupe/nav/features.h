// What a navmesh holds beside its ground: links, obstacles and cover.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/math.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// A link of one version of a mesh. Its name is what lasts.
enum class LinkId : std::uint32_t { none = ~0U };

/// A way that is not walked: a door, a ladder, a drop, a zip line, a teleporter. It can be used while both of its ends
/// are within `reach` of loaded ground.
struct LinkDef {
    std::string name{}; ///< Unique.
    Vec3 from{};
    Vec3 to{};
    /// Makes an end an edge, from its point to this one. An edge link is crossed at about every metre of its width.
    std::optional<Vec3> from_end{};
    std::optional<Vec3> to_end{};
    bool two_way = true;
    bool open = true;
    std::string area = "ground";
    std::optional<float> length{};
    float reach = 1;
    int capacity = 0;

    bool operator==(const LinkDef&) const = default;
    void fields(auto& f) {
        f("name", name);
        f("from", from);
        f("to", to);
        f("from_end", from_end, Help{"Makes its start an edge, which runs from 'from' to here"});
        f("to_end", to_end, Help{"Makes its end an edge, which runs from 'to' to here"});
        f("two_way", two_way, Help{"Whether it also leads back"});
        f("open", open, Help{"Whether it can be used"});
        f("area", area, Help{"The area whose cost it has; a profile that closes it cannot use the link"});
        f("length", length, Range{0.0f, 1e6f}, Help{"Metres that it counts as; by default its true length"});
        f("reach", reach, Range{0.0f, 50.0f}, Help{"Metres within which each end must find ground"});
        f("capacity", capacity, Range{0, 1000}, Help{"How many agents may be on it at once; 0 for any number"});
    }
};

/// An upright convex prism that takes the ground away, or changes its area.
struct ObstacleDef {
    std::string name{};          ///< Unique.
    std::vector<Vec3> corners{}; ///< As a Volume's.
    /// Empty: the agent's whole body stays out. Otherwise the ground within the prism becomes this area.
    std::string area{};

    bool operator==(const ObstacleDef&) const = default;
    void fields(auto& f) {
        f("name", name);
        f("corners", corners, Help{"Two opposite corners of a box, or the points that a prism surrounds"});
        f("area", area, Help{"If given, the ground inside becomes this area and is not taken away"});
    }
};

/// A place on the ground beside something that stops shots.
struct CoverPoint {
    Vec3 position{};
    Vec3 facing{0, 0, 1}; ///< A horizontal unit vector, towards what gives the cover.
    float height = 0;     ///< Metres up to which it covers, and no more than the agent's height.
    /// Whether a step to that side, as the agent faces, gives a view past it.
    bool open_left = false;
    bool open_right = false;

    bool operator==(const CoverPoint&) const = default;
    void fields(auto& f) {
        f("position", position);
        f("facing", facing);
        f("height", height, Range{0.0f, 100.0f});
        f("open_left", open_left);
        f("open_right", open_right);
    }
};

} // namespace troupe

// What a level has beside its ground and its agents: trigger areas, props and occluders.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/ids.h>
#include <troupe/core/math.h>

#include <optional>
#include <string>
#include <vector>

namespace troupe::brain {
class Registry;
} // namespace troupe::brain

namespace troupe {

/// An upright prism or cylinder that reports the agents who enter and leave it. It has corners, or else a radius.
struct TriggerDef {
    static constexpr std::size_t max_corners = 64;

    std::string name{};
    std::vector<Vec3> corners{};
    Vec3 position{};
    float radius = 0;
    float margin = 1;
    std::optional<float> light{};

    void fields(auto& f) {
        f("name", name);
        f("corners", corners, Help{"Two opposite corners of a box, or the points that a convex prism surrounds"});
        f("position", position, Help{"The middle of a cylinder"});
        f("radius", radius, Range{0.0f, 1e6f}, Help{"Metres"});
        f("margin", margin, Range{0.0f, 1e6f}, Help{"Metres that an agent's feet may be below or above it"});
        f("light", light, Range{0.0f, 1.0f}, Help{"On those in it, instead of the ambient light"});
    }
};

/// A thing with only a place, such as a flag. It blocks nothing, and an agent can carry it.
struct PropDef {
    std::string name{};
    Vec3 position{}; ///< Its home.

    void fields(auto& f) {
        f("name", name);
        f("position", position);
    }
};

/// An upright panel that blocks sight, sound and shots, but not walking.
struct OccluderDef {
    std::string name{};
    Vec3 from{};
    Vec3 to{};
    float height = 2.2f;
    std::string link{};

    void fields(auto& f) {
        f("name", name);
        f("from", from, Help{"One end of its foot"});
        f("to", to, Help{"The other"});
        f("height", height, Range{0.01f, 1e4f}, Help{"Metres"});
        f("link", link, Help{"Makes it a door, which is there only while this link is closed"});
    }
};

struct PropView {
    Vec3 position{};
    Vec3 home{};
    AgentId carrier{}; ///< Null if it lies.
};

/// Adds the nodes of flow graphs that need a world. Each reaches it as `context.host<World>()`, as a game's own can.
void add_level_nodes(brain::Registry& registry);

} // namespace troupe

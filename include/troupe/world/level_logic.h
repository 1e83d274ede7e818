// What flow graphs work with beside agents: trigger areas and props. docs/flow.md describes them.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/ids.h>
#include <troupe/core/math.h>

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

    void fields(auto& f) {
        f("name", name);
        f("corners", corners, Help{"Two opposite corners of a box, or the points that a convex prism surrounds"});
        f("position", position, Help{"The middle of a cylinder"});
        f("radius", radius, Range{0.0f, 1e6f}, Help{"Metres"});
        f("margin", margin, Range{0.0f, 1e6f}, Help{"Metres that an agent's feet may be below or above it"});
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

struct PropView {
    Vec3 position{};
    Vec3 home{};
    AgentId carrier{}; ///< Null if it lies.
};

/// Adds the nodes of flow graphs that need a world. Each reaches it as `context.host<World>()`, as a game's own can.
void add_level_nodes(brain::Registry& registry);

} // namespace troupe

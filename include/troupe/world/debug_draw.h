// What a world can show through the host's own debug drawing.
#pragma once

#include <troupe/core/math.h>

#include <cstdint>
#include <string_view>

namespace troupe {

class World;

/// 0xRRGGBB.
using Colour = std::uint32_t;

/// Points are measured from the world's origin. Calls come on the thread that called draw().
class DebugDraw {
public:
    virtual ~DebugDraw() = default;

    virtual void line(Vec3 from, Vec3 to, Colour colour) = 0;
    /// The text is valid during the call.
    virtual void label(Vec3 /*position*/, std::string_view /*text*/, Colour /*colour*/) {}
};

struct DrawDef {
    bool navmesh = true; ///< Its walls, the edges between its polygons, and its links.
    bool agents = true;  ///< Each body and its facing, with its name and state as a label.
    bool paths = true;
    bool senses = true; ///< Fields of view, and a line to the last known place of everyone in mind.
    Vec3 centre{};
    float range = infinity; ///< Metres around the centre. The navmesh is visited whole, however little is drawn.
};

/// Between steps. It changes nothing.
void draw(World& world, DebugDraw& canvas, const DrawDef& def = {});

} // namespace troupe

// Whether an agent at one spot of a wall can drop off it, or jump across what lies beyond.
#pragma once

#include "rims.h"
#include "scenery.h"

#include <troupe/bake/bake.h>
#include <troupe/nav/path.h>

namespace troupe::bake {

struct Leap {
    Location from{};
    Location to{};
    bool two_way = false;
};

/// Metres from a station within which the level and the mesh can bear on its leaps.
float leap_reach(const BakeDef& def, const Grid& grid);

/// Use one for each thread. It refers to all that it is given. All of the mesh must be open, and without links.
class LeapFinder {
public:
    LeapFinder(const TiledLevel& level, const BakeDef& def, const NavMesh& mesh, const Scenery& scenery);

    /// Call it once the scenery around a tile is gathered.
    void enter(TilePlace place);
    std::optional<Leap> drop_from(const Station& station);
    /// Of the two sides of a gap, only one gives a jump that leads both ways.
    std::optional<Leap> jump_from(const Station& station);
    /// Whether a walk of at most `metres` leads from one place to another.
    bool is_near(const Location& from, const Location& to, float metres);

private:
    struct Sounding {
        Vec3 over{};     ///< Where it was taken, at the station's height.
        float depth = 0; ///< Metres down to the first surface; infinite if that is out of reach.
    };

    Sounding sound(const Station& station, float run, float deepest) const;
    std::optional<Location> ground_at(const Sounding& sounding) const;
    /// With the outward normal of the wall at which it lands.
    std::optional<Station> landing_beyond_gap(const Station& station) const;
    bool is_open_ahead(const Station& station) const;
    bool can_move(Vec3 from, Vec3 to) const;
    bool can_fall(Vec3 from, Vec3 to, Vec2 ahead) const;
    bool is_banned(Vec3 feet, bool keeps_dry) const;
    bool is_banned(Vec3 from, Vec3 to, bool keeps_dry) const;
    bool saves_walking(const Location& from, const Location& to);

    const TiledLevel& level_;
    const BakeDef& def_;
    const AgentSize& agent_;
    const NavMesh& mesh_;
    const Scenery& scenery_;
    float stride_;
    float step_; ///< Metres between soundings.
    float knee_; ///< The legs clear anything lower.
    std::vector<const Ban*> bans_;
    PathFinder paths_;
};

} // namespace troupe::bake

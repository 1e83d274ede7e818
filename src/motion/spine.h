// The curve on which a formation's places hang: the leader's trail, and then the way that it is going to take.
#pragma once

#include "trail.h"

namespace troupe::motion {

/// Scratch, built anew at every tick. `along` is in metres from the leader, and negative behind it. A link has no
/// length here: its two ends are drawn together.
class Spine {
public:
    struct Joint {
        Crumb crumb;
        Vec2 at; ///< Metres from the leader, with the links taken out.
        float along = 0;
    };
    struct Spot {
        Location location; ///< As far towards it as there is ground.
        Vec3 position;
        Vec2 at;  ///< Like a joint's, and whether or not there is ground.
        Vec2 way; ///< In which the formation goes there.
    };
    /// How far from a wall's narrowest point its effect is felt.
    struct Funnel {
        float mouth; ///< Metres ahead within which the narrowest holds in full.
        float slope; ///< Metres of width gained for each metre beyond that.
    };

    explicit Spine(std::pmr::memory_resource* memory) : joints_(memory) {}

    /// The trail must have a crumb, and the leader's mesh must outlast the spine's use.
    void build(const LeaderTrail& trail, const Leading& leader, FormationExtent extent);

    Spot spot(float along, float right) const;
    /// An offset to the right, or a negative one to the left, cut down to what the walls around a point allow.
    float squeeze(float along, float right, Funnel funnel) const;
    /// The joint nearest to a point.
    const Joint& nearest(Vec3 point) const;
    Vec3 position(const Joint& joint) const;
    float start() const { return joints_.front().along; }
    /// So many metres, or fewer if the leader's walk ends before.
    float advance(float metres) const { return std::min(metres, walk_left_); }

private:
    void add(const Crumb& crumb);
    bool add_leg(LatticePoint end, float horizon, float reach);
    Vec2 forecast_path(const Leading& leader, float horizon, float reach);
    std::size_t joint_before(float along) const;
    Vec2 point(float along) const;

    const NavMesh* mesh_ = nullptr;
    std::pmr::vector<Joint> joints_;
    Vec2 first_way_;
    Vec2 last_way_;
    bool has_walls_ = false; ///< Beside any joint.
    float walk_left_ = infinity;
    float certain_ = 0; ///< Walls further along than this may never be met.
};

} // namespace troupe::motion

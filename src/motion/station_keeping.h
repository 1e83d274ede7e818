// How one follower gets to its place and stays there.
#pragma once

#include "formation_state.h"
#include "spine.h"

namespace troupe::motion {

/// What is the same for all of a formation's followers in a tick.
struct March {
    static constexpr float min_speed = 0.1f;

    Crowd& crowd;
    const Spine& spine;
    float speed = 0;        ///< At which the places advance.
    float wanted_speed = 0; ///< At which the leader means to, or does if it has no order.
    float clearance = 0;    ///< Metres from the leader's line at which a follower is out of its way.
    float length = 0;       ///< Metres of trail that the formation can fill.
    float step = 0;

    bool is_halted() const { return speed < min_speed; }
};

/// A follower's place now, and soon.
struct Station {
    Post post;
    Post outlook;
    Spine::Spot place;
};

/// Whether a straight walk takes a walker to a point.
bool has_straight_walk(const Crowd& crowd, EntityId walker, Vec3 point);

/// Gives a follower this tick's order. Returns the metres that it has to make up, which are none if it is ahead.
float keep_station(const March& march, Follower& follower, const Station& station);

} // namespace troupe::motion

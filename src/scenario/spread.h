// Spreads a group over the ground around a place, so that nobody overlaps.
#pragma once

#include <troupe/core/random.h>
#include <troupe/nav/navmesh.h>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace troupe::scenario {

/// The bodies that stand somewhere already.
class Occupancy {
public:
    /// `cell` is in metres, and is best near a body's width. Bodies `headroom` or more apart in height never touch.
    Occupancy(float cell, float headroom) : cell_(cell), headroom_(headroom) {}

    void add(Vec3 position, float radius);
    bool is_free(Vec3 position, float radius) const;
    float headroom() const { return headroom_; }

private:
    struct Body {
        Vec3 position;
        float radius;
    };

    void for_each_cell(Vec3 position, float radius, FunctionRef<void(std::uint64_t)> visit) const;

    float cell_;
    float headroom_;
    std::unordered_map<std::uint64_t, std::vector<Body>> cells_;
};

struct Group {
    Location centre{};
    float radius = 0; ///< Of each member.
    std::size_t count = 0;
};

/// Free places, the nearest to walk to first, which are added to `taken`. Too few if the island has no room.
std::vector<Vec3> spread(const NavMesh& mesh, const Group& group, Occupancy& taken, Random random);

} // namespace troupe::scenario

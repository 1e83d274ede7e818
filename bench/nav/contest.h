// One open world, baked by both sides, and Detour's way of answering a query on it.
#pragma once

#include "support/open_world.h"
#include "support/recast_peer.h"

#include <recastnavigation/DetourNavMeshQuery.h>

namespace troupe::bench {

inline constexpr float road_cost = 0.6f;

struct Contest {
    OpenWorld world; ///< Without its triangles.
    NavMesh ours;
    PeerMesh peer;
};

// Each is baked when it is first asked for.
const Contest& one_kilometre();
const Contest& four_kilometres();
/// 2 x 2 km, with roads that are preferred and doors that are closed.
const Contest& road_country();

struct Query {
    Vec3 from;
    Vec3 to;
};

class PeerFinder {
public:
    PeerFinder(const Contest& contest, int nodes);

    /// Locates both ends, searches and straightens. The corners are valid until the next call.
    std::span<const Vec3> find(const Query& query);
    /// Whether the last path got to its goal.
    bool is_complete() const { return is_complete_; }
    bool has_ground_at(Vec3 point) const;

private:
    static constexpr int capacity = 4096;

    dtPolyRef locate(Vec3 point, Vec3& nearest) const;

    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(capacity);
    std::vector<Vec3> corners_ = std::vector<Vec3>(capacity);
    bool is_complete_ = false;
};

} // namespace troupe::bench

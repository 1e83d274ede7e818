#include "support/crowd_peer.h"

#include <stdexcept>

namespace troupe::bench {

PeerCrowd::PeerCrowd(dtNavMesh& mesh, const motion::WalkerDef& walker, std::span<const Vec3> starts) {
    if (!crowd_.init(static_cast<int>(starts.size()), walker.radius, &mesh))
        throw std::runtime_error("the peer's crowd cannot be made");
    dtObstacleAvoidanceParams high = *crowd_.getObstacleAvoidanceParams(0);
    high.velBias = 0.5f;
    high.adaptiveDivs = 7;
    high.adaptiveRings = 3;
    high.adaptiveDepth = 3;
    crowd_.setObstacleAvoidanceParams(0, &high);
    dtCrowdAgentParams params{};
    params.radius = walker.radius;
    params.height = walker.height;
    params.maxAcceleration = walker.acceleration;
    params.maxSpeed = walker.max_speed;
    params.collisionQueryRange = 12 * walker.radius;
    params.pathOptimizationRange = 30 * walker.radius;
    params.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    for (const Vec3& start : starts) crowd_.addAgent(&start.x, &params);
}

void PeerCrowd::send(std::uint32_t i, Vec3 goal) {
    dtPolyRef polygon = 0;
    Vec3 nearest;
    crowd_.getNavMeshQuery()->findNearestPoly(&goal.x, crowd_.getQueryHalfExtents(), crowd_.getFilter(0), &polygon,
                                              &nearest.x);
    crowd_.requestMoveTarget(static_cast<int>(i), polygon, &nearest.x);
}

Vec3 PeerCrowd::position(std::uint32_t i) {
    const dtCrowdAgent* agent = crowd_.getAgent(static_cast<int>(i));
    return {agent->npos[0], agent->npos[1], agent->npos[2]};
}

Vec3 PeerCrowd::velocity(std::uint32_t i) {
    const dtCrowdAgent* agent = crowd_.getAgent(static_cast<int>(i));
    return {agent->vel[0], agent->vel[1], agent->vel[2]};
}

void PeerCrowd::step() { crowd_.update(1.0f / 30, nullptr); }

} // namespace troupe::bench

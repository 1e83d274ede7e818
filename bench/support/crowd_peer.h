// The peer's crowd: DetourCrowd at its high quality.
#pragma once

#include <troupe/motion/crowd.h>

#include <recastnavigation/DetourCrowd.h>

namespace troupe::bench {

class PeerCrowd {
public:
    /// Throws if it cannot be made.
    PeerCrowd(dtNavMesh& mesh, const motion::WalkerDef& walker, std::span<const Vec3> starts);

    void send(std::uint32_t i, Vec3 goal);
    Vec3 position(std::uint32_t i);
    Vec3 velocity(std::uint32_t i);
    /// A thirtieth of a second.
    void step();

private:
    dtCrowd crowd_;
};

} // namespace troupe::bench

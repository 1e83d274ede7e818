// The interface through which the host, or troupe::collision, answers rays.
#pragma once

#include <troupe/core/math.h>

#include <span>

namespace troupe {

struct Ray {
    Vec3 from{};
    Vec3 to{};
};

/// A ball that moves along a ray.
struct Sweep {
    Ray path{};
    float radius = 0;
};

struct RayHit {
    float fraction = 1; ///< How far along the ray the first solid is; 1 if there is none.

    bool blocked() const { return fraction < 1; }
};

/// Solid things that block sight and muffle sound. Agents are not among them.
class Collision {
public:
    virtual ~Collision() = default;

    /// Answers a batch: `hits` is as long as `rays`. Workers call it at the same time during a step, so it must be
    /// thread-safe. Its answers are inputs of the simulation: a run repeats only if they do.
    virtual void cast(std::span<const Ray> rays, std::span<RayHit> hits) const = 0;
    /// Under the same rules. By default, the first hit of five rays: through the ball's middle, top, bottom and sides.
    virtual RayHit sweep(const Sweep& sweep) const;

    RayHit cast_one(const Ray& ray) const {
        RayHit hit;
        cast({&ray, 1}, {&hit, 1});
        return hit;
    }
};

} // namespace troupe

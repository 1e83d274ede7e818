// The rays that a step asks about, and their answers.
#pragma once

#include "members.h"

#include <troupe/core/collision.h>
#include <troupe/core/jobs.h>

#include <cstdint>
#include <span>

namespace troupe::sense {

class RayBatch {
public:
    explicit RayBatch(std::pmr::memory_resource* memory) : rays_(memory), hits_(memory) {}

    void reserve(std::size_t count) {
        make_room(rays_, count);
        make_room(hits_, count);
    }
    void clear() {
        rays_.clear();
        hits_.clear();
    }
    std::size_t size() const { return rays_.size(); }

    /// Returns the ray's number, for blocked().
    std::uint32_t add(Vec3 from, Vec3 to) {
        rays_.push_back({from, to});
        return static_cast<std::uint32_t>(rays_.size() - 1);
    }
    /// Answers the rays that have no answer yet.
    void cast(const Collision& collision, Scheduler* scheduler) {
        constexpr std::size_t grain = 128;
        const std::size_t answered = hits_.size();
        hits_.resize(rays_.size());
        parallel_for(scheduler, rays_.size() - answered, grain, [&](Chunk chunk) {
            const std::size_t first = answered + chunk.begin;
            const std::size_t count = chunk.end - chunk.begin;
            collision.cast(std::span{rays_}.subspan(first, count), std::span{hits_}.subspan(first, count));
        });
    }
    /// Answers all of them in one call.
    void cast_at_once(const Collision& collision) {
        hits_.resize(rays_.size());
        if (!rays_.empty()) collision.cast(rays_, hits_);
    }
    const Ray& ray(std::uint32_t number) const { return rays_[number]; }
    RayHit hit(std::uint32_t ray) const { return hits_[ray]; }
    bool blocked(std::uint32_t ray) const { return hits_[ray].blocked(); }

private:
    std::pmr::vector<Ray> rays_;
    std::pmr::vector<RayHit> hits_;
};

} // namespace troupe::sense

// The host's collision, as seen from the level's coordinates.
#pragma once

#include <troupe/core/collision.h>

#include <array>

namespace troupe {

class ShiftedCollision final : public Collision {
public:
    ShiftedCollision(const Collision& host, Vec3 origin) : host_(&host), origin_(origin) {}

    void cast(std::span<const Ray> rays, std::span<RayHit> hits) const override {
        std::array<Ray, 256> batch;
        for (std::size_t first = 0; first < rays.size(); first += batch.size()) {
            const std::size_t count = std::min(batch.size(), rays.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                batch[i] = {rays[first + i].from - origin_, rays[first + i].to - origin_};
            }
            host_->cast(std::span{batch}.first(count), hits.subspan(first, count));
        }
    }

private:
    const Collision* host_;
    Vec3 origin_;
};

} // namespace troupe

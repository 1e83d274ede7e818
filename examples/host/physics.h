// Stands for an engine's physics: boxes, and rays that are answered at once or while the frame is drawn.
#pragma once

#include <troupe/core/collision.h>

#include <array>
#include <thread>
#include <vector>

class Physics final : public troupe::Collision {
public:
    void cast(std::span<const troupe::Ray> rays, std::span<troupe::RayHit> hits) const override {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            hits[i] = {};
            for (const troupe::Bounds& box : boxes) hits[i].fraction = std::min(hits[i].fraction, entry(rays[i], box));
        }
    }

    void submit(std::span<const troupe::Ray> rays) {
        asked_.assign(rays.begin(), rays.end());
        hits_.resize(rays.size());
        batch_ = std::jthread{[this] { cast(asked_, hits_); }};
    }
    std::span<const troupe::RayHit> collect() {
        batch_ = {};
        rays_collected += hits_.size();
        return hits_;
    }

    std::vector<troupe::Bounds> boxes;
    std::size_t rays_collected = 0;

private:
    static float entry(const troupe::Ray& ray, const troupe::Bounds& box) {
        float enters = 0;
        float leaves = 1;
        for (const auto axis : std::array{&troupe::Vec3::x, &troupe::Vec3::y, &troupe::Vec3::z}) {
            const float from = ray.from.*axis;
            const float way = ray.to.*axis - from;
            if (way == 0 && (from < box.min.*axis || from > box.max.*axis)) return 1;
            if (way == 0) continue;
            const float first = (box.min.*axis - from) / way;
            const float second = (box.max.*axis - from) / way;
            enters = std::max(enters, std::min(first, second));
            leaves = std::min(leaves, std::max(first, second));
        }
        return enters <= leaves ? enters : 1;
    }

    std::vector<troupe::Ray> asked_;
    std::vector<troupe::RayHit> hits_;
    std::jthread batch_;
};

// Stands in for troupe::collision where there is no Embree, so that the world's tests run there. It tries every
// triangle, which suits their small levels.
#include <troupe/collision/level_collision.h>

namespace troupe::collision {
namespace {

// Möller and Trumbore's test, with a little slack so that no ray slips between two triangles.
float fraction_at(const Ray& ray, Vec3 a, Vec3 b, Vec3 c) {
    constexpr float slack = 1e-6f;
    const Vec3 way = ray.to - ray.from;
    const Vec3 across = cross(way, c - a);
    const Vec3 upright = cross(ray.from - a, b - a);
    const float volume = dot(b - a, across);
    if (volume == 0) return 1;
    const float u = dot(ray.from - a, across) / volume;
    const float v = dot(way, upright) / volume;
    const float fraction = dot(c - a, upright) / volume;
    return u >= -slack && v >= -slack && u + v <= 1 + slack && fraction >= 0 ? fraction : 1;
}

} // namespace

struct LevelCollision::State {
    std::shared_ptr<const Geometry> geometry;
};

LevelCollision::LevelCollision(std::unique_ptr<State> state) : state_(std::move(state)) {}
LevelCollision::LevelCollision(LevelCollision&&) noexcept = default;
LevelCollision& LevelCollision::operator=(LevelCollision&&) noexcept = default;
LevelCollision::~LevelCollision() = default;

Result<LevelCollision> LevelCollision::create(const std::shared_ptr<const Geometry>& geometry) {
    if (!geometry) return Error{"there is no geometry"};
    return LevelCollision{std::make_unique<State>(State{geometry})};
}

void LevelCollision::cast(std::span<const Ray> rays, std::span<RayHit> hits) const {
    const auto& [vertices, indices] = *state_->geometry;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        hits[ray] = {};
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const float fraction =
                fraction_at(rays[ray], vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]);
            hits[ray].fraction = std::min(hits[ray].fraction, fraction);
        }
    }
}

} // namespace troupe::collision

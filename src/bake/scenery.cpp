// The level's real triangles around one tile, for asking what stands in the way.
#include "scenery.h"

#include "places.h"

#include <troupe/core/inline_vector.h>

namespace troupe::bake {
namespace {

Bounds box_around(Vec3 from, Vec3 to) {
    Bounds box{from, from};
    box.include(to);
    return box;
}

/// After Möller and Trumbore (1997), with rims a hair wide, so that nothing slips between two triangles.
float meeting(Vec3 from, Vec3 way, const std::array<Vec3, 3>& corners) {
    constexpr float rim = 1e-5f;
    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const Vec3 across = cross(way, second);
    const float volume = dot(first, across);
    if (volume == 0) return infinity;
    const Vec3 offset = from - corners[0];
    const Vec3 turned = cross(offset, first);
    const float u = dot(offset, across) / volume;
    const float v = dot(way, turned) / volume;
    const float fraction = dot(second, turned) / volume;
    if (u >= -rim && v >= -rim && u + v <= 1 + rim && fraction >= 0 && fraction <= 1) return fraction;
    return infinity;
}

/// A triangle after six cuts has at most nine corners, but rounding can add some.
using Shard = InlineVector<Vec3, 16>;

/// The part of a shard in which `sign` times a coordinate is at most `limit`.
Shard cut(const Shard& whole, float Vec3::* axis, float sign, float limit) {
    Shard part;
    for (std::size_t i = 0, before = whole.size() - 1; i < whole.size(); before = i++) {
        const float from = sign * whole[before].*axis - limit;
        const float to = sign * whole[i].*axis - limit;
        if ((from > 0) != (to > 0) && !part.full())
            part.push_back(whole[before] + (whole[i] - whole[before]) * (from / (from - to)));
        if (to <= 0 && !part.full()) part.push_back(whole[i]);
    }
    return part;
}

bool reaches_into(Shard shard, const Bounds& box) {
    for (float Vec3::* axis : {&Vec3::y, &Vec3::x, &Vec3::z}) {
        shard = cut(cut(shard, axis, 1, box.max.*axis), axis, -1, -(box.min.*axis));
        if (shard.empty()) return false;
    }
    return true;
}

} // namespace

bool Scenery::any_bucket(const Bounds& box, const auto& visit) const {
    const auto bucket = [&](Vec3 point, float Vec3::* axis) {
        const float share = (point.*axis - region_.min.*axis) / (region_.max.*axis - region_.min.*axis);
        return static_cast<int>(std::clamp(share * buckets_across, 0.0f, buckets_across - 1.0f));
    };
    const int first_x = bucket(box.min, &Vec3::x);
    const int last_x = bucket(box.max, &Vec3::x);
    for (int z = bucket(box.min, &Vec3::z), last_z = bucket(box.max, &Vec3::z); z <= last_z; ++z) {
        for (int x = first_x; x <= last_x; ++x) {
            if (visit(z * buckets_across + x)) return true;
        }
    }
    return false;
}

bool Scenery::any_triangle(const Bounds& box, const auto& visit) const {
    return any_bucket(box, [&](int bucket) {
        return std::ranges::any_of(buckets_[bucket], [&](std::uint32_t index) {
            return overlap(triangles_[index].bounds, box) && visit(triangles_[index].corners);
        });
    });
}

void Scenery::gather(const TiledLevel& level, TilePlace place, float margin) {
    const Grid& grid = level.grid();
    region_ = widened(bounds_of(place, grid), margin);
    std::vector<std::uint32_t> near;
    for (const TilePlace other : places_in(region_, grid)) {
        const auto more = level.triangles_near(other.column, other.row);
        near.insert(near.end(), more.begin(), more.end());
    }
    std::ranges::sort(near);
    near.erase(std::ranges::unique(near).begin(), near.end());

    triangles_.clear();
    buckets_.resize(std::size_t{buckets_across} * buckets_across);
    for (auto& bucket : buckets_) bucket.clear();
    for (const std::uint32_t index : near) {
        Triangle triangle{};
        for (int i = 0; i < 3; ++i) {
            triangle.corners[i] = grid.lattice.to_world(level.point(index, i), level.height(index, i));
            triangle.bounds.include(triangle.corners[i]);
        }
        if (!overlap(triangle.bounds, region_)) continue;
        any_bucket(triangle.bounds, [&](int bucket) {
            buckets_[bucket].push_back(static_cast<std::uint32_t>(triangles_.size()));
            return false;
        });
        triangles_.push_back(triangle);
    }
}

float Scenery::cast(Vec3 from, Vec3 to) const {
    float first = infinity;
    any_triangle(box_around(from, to), [&](const Corners& corners) {
        first = std::min(first, meeting(from, to - from, corners));
        return false;
    });
    return first;
}

bool Scenery::blocks(Vec3 from, Vec3 to) const {
    return any_triangle(box_around(from, to),
                        [&](const Corners& corners) { return meeting(from, to - from, corners) <= 1; });
}

bool Scenery::blocks(const Passage& passage) const {
    const Vec3 way = passage.to - passage.from;
    const float run = length(flat(way));
    const Vec2 ahead = flat(way) * (1 / run);
    const Vec2 aside = right_of(ahead) * passage.half_width;
    Bounds around;
    for (const Vec3 end : {passage.from, passage.to}) {
        around.include(end + lift(aside, passage.bottom));
        around.include(end + lift(-aside, passage.top));
    }
    // Sheared and turned, the passage is a box along the axes.
    const Bounds box{{0, passage.bottom, -passage.half_width}, {run, passage.top, passage.half_width}};
    return any_triangle(around, [&](const Corners& corners) {
        Shard shard;
        for (const Vec3 corner : corners) {
            const Vec3 offset = corner - passage.from;
            const float along = dot(flat(offset), ahead);
            shard.push_back({along, offset.y - way.y * along / run, cross(ahead, flat(offset))});
        }
        return reaches_into(shard, box);
    });
}

} // namespace troupe::bake

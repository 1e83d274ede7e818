#include "prospects.h"

namespace troupe::motion {
namespace {

Bounds box_at(Vec2 point) { return {lift(point), lift(point)}; }

float distance_to(const Bounds& box, Vec2 point) {
    return length(Vec2{std::max({box.min.x - point.x, 0.0f, point.x - box.max.x}),
                       std::max({box.min.z - point.z, 0.0f, point.z - box.max.z})});
}

// The shortest way from one point to another that touches the line z = `line` between two values of x. Like a ray of
// light, it meets the line where it divides the run in the ratio of the two distances.
float touching(Vec2 from, Vec2 to, float line, float min_x, float max_x) {
    const float near = std::abs(from.z - line);
    const float both = near + std::abs(to.z - line);
    const float x = from.x + (to.x - from.x) * (both > 0 ? near / both : 0);
    const Vec2 touch{std::clamp(x, min_x, max_x), line};
    return length(touch - from) + length(to - touch);
}

// The shortest way from one point to another that passes through a box, seen from above.
float detour_through(const Bounds& box, Vec2 from, Vec2 to) {
    if (distance_to(box, from) == 0) return length(to - from);
    const auto mirrored = [](Vec2 point) { return Vec2{point.z, point.x}; };
    return std::min({touching(from, to, box.min.z, box.min.x, box.max.x),
                     touching(from, to, box.max.z, box.min.x, box.max.x),
                     touching(mirrored(from), mirrored(to), box.min.x, box.min.z, box.max.z),
                     touching(mirrored(from), mirrored(to), box.max.x, box.min.z, box.max.z)});
}

} // namespace

Prospects::Prospects(const Terrain& before, const Terrain& now)
    : cheapest_metre_(now.min_cost), boxes_(now.mesh.differences(before.mesh)) {
    const NavMesh& mesh = now.mesh;
    mesh.for_each_crossing([&](const Crossing& crossing) {
        const Vec2 start = flat(mesh.position(crossing.from));
        const Vec2 end = flat(mesh.position(crossing.to));
        const float metres = mesh.link(crossing.link).length.value_or(infinity);
        if (metres < length(end - start)) shortcuts_.push_back({start, end, metres});
    });
    for (const Bounds& box : boxes_) access_.push_back(access_of(box));
}

Prospects::Access Prospects::access_of(const Bounds& box) const {
    Access access;
    for (const Shortcut& shortcut : shortcuts_) {
        access.from_shortcut = std::min(access.from_shortcut, distance_to(box, shortcut.end));
        access.to_shortcut = std::min(access.to_shortcut, distance_to(box, shortcut.start) + shortcut.length);
    }
    return access;
}

float Prospects::min_cost(Vec2 from, Vec2 to) const {
    const float to_shortcut = access_of(box_at(from)).to_shortcut;
    const float from_shortcut = access_of(box_at(to)).from_shortcut;
    float metres = infinity;
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        if (boxes_[i].empty()) continue;
        const float carried_in = to_shortcut + access_[i].from_shortcut;
        const float carried_out = access_[i].to_shortcut + from_shortcut;
        metres = std::min({metres, detour_through(boxes_[i], from, to), carried_in + distance_to(boxes_[i], to),
                           distance_to(boxes_[i], from) + carried_out, carried_in + carried_out});
    }
    return metres * cheapest_metre_;
}

} // namespace troupe::motion

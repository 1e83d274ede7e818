// The standard generators.
#include "plan.h"

#include <algorithm>

namespace troupe::query::detail {
namespace {

Vec2 heading(const GeneratorCall& s) {
    const Vec2 facing = normalized(flat(s.centre.facing), Vec2{0, 1});
    return s.others.empty() ? facing : normalized(flat(s.others.front().position - s.centre.position), facing);
}

void add_at(const GeneratorCall& s, Vec2 offset) { s.add({s.centre.position + lift(offset)}); }

void grid(const GeneratorCall& s) {
    const auto steps = static_cast<int>(s.def.radius / s.def.spacing + 1e-3f);
    for (int row = -steps; row <= steps; ++row) {
        for (int column = -steps; column <= steps; ++column)
            add_at(s, Vec2{static_cast<float>(column), static_cast<float>(row)} * s.def.spacing);
    }
}

void circle_of(const GeneratorCall& s, float radius, float turn) {
    for (int i = 0; i < s.def.count; ++i)
        add_at(s, rotated(heading(s),
                          unit_vector(2 * pi * (static_cast<float>(i) + turn) / static_cast<float>(s.def.count))) *
                      radius);
}

void ring(const GeneratorCall& s) {
    const float inner = s.def.inner > 0 ? s.def.inner : s.def.radius / static_cast<float>(s.def.rings);
    for (int i = 0; i < s.def.rings && i * s.def.count < static_cast<int>(max_points); ++i) {
        const float share = s.def.rings > 1 ? static_cast<float>(i) / static_cast<float>(s.def.rings - 1) : 1;
        circle_of(s, inner + (s.def.radius - inner) * share, i % 2 == 0 ? 0 : 0.5f);
    }
}

void cone(const GeneratorCall& s) {
    const float first = std::max(s.def.inner, s.def.spacing);
    for (int step = 0; step * s.def.count < static_cast<int>(max_points); ++step) {
        const float metres = first + s.def.spacing * static_cast<float>(step);
        if (metres > s.def.radius + 1e-3f) return;
        for (int ray = 0; ray < s.def.count; ++ray) {
            const float share =
                s.def.count > 1 ? static_cast<float>(ray) / static_cast<float>(s.def.count - 1) - 0.5f : 0;
            add_at(s, rotated(heading(s), unit_vector(radians(s.def.angle) * share)) * metres);
        }
    }
}

void add_if_near(const GeneratorCall& s, const Point& point) {
    if (distance(point.position, s.centre.position) <= s.def.radius) s.add(point);
}

void agents(const GeneratorCall& s) {
    for (const Spot& other : s.others) add_if_near(s, {other.position, other.entity});
}

void cover(const GeneratorCall& s) {
    constexpr float cosine_of_sixty_degrees = 0.5f;
    s.world.mesh().for_each_cover(s.centre.position, s.def.radius, [&](const CoverPoint& point) {
        const auto is_beyond_it = [&](const Spot& threat) {
            return dot(normalized(flat(threat.position - point.position)), flat(point.facing)) >=
                   cosine_of_sixty_degrees;
        };
        if (std::ranges::all_of(s.others, is_beyond_it)) s.add({.position = point.position, .cover = point.height});
    });
}

} // namespace

void add_generators(Toolbox& toolbox) {
    toolbox.add("grid", GeneratorType{grid});
    toolbox.add("path_grid", GeneratorType{grid});
    toolbox.add("circle", GeneratorType{[](const GeneratorCall& s) { circle_of(s, s.def.radius, 0); }});
    toolbox.add("ring", GeneratorType{ring});
    toolbox.add("cone", GeneratorType{cone});
    toolbox.add("point", GeneratorType{[](const GeneratorCall& s) { s.add({s.centre.position, s.centre.entity}); }});
    toolbox.add("agents", GeneratorType{agents, false});
    toolbox.add("objects", GeneratorType{[](const GeneratorCall& s) {
                    s.world.for_each_object(s.def.tag, [&](const Point& point) { add_if_near(s, point); });
                }});
    toolbox.add("cover", GeneratorType{cover, false});
}

} // namespace troupe::query::detail

// The standard tests.
#include "plan.h"

#include <troupe/query/detail/reach.h>

#include <algorithm>

namespace troupe::query::detail {
namespace {

constexpr int ray_cost = 10;
constexpr int path_cost = 60;
constexpr float eye_height = 1.6f;

float flag(bool holds) { return holds ? 1 : 0; }
Vec2 way(Vec3 from, Vec3 to) { return normalized(flat(to - from)); }

/// Between the lines to the point and to `to`; if that is the origin itself, to the point and straight ahead.
float dot_of(const TestCall& p) {
    const bool is_origin = length(flat(p.to.position - p.from.position)) < 1e-3f;
    return dot(way(p.from.position, p.point.position),
               is_origin ? normalized(flat(p.to.facing)) : way(p.from.position, p.to.position));
}

float sight(const TestCall& p) {
    return flag(!p.world.collision()
                     .cast_one({p.to.position + Vec3{0, eye_height, 0}, p.point.position + Vec3{0, p.def.height, 0}})
                     .blocked());
}

float path_length(const TestCall& p, bool by_cost) {
    const std::optional<Location> start = p.world.mesh().locate(p.to.position);
    if (!start) return no_value;
    const Path path = p.world.finder().find(*start, p.point.position, {.budget = max_path_work});
    if (path.status != PathStatus::complete) return no_value;
    return by_cost ? p.world.finder().cost(path) : path.length();
}

float path_exists(const TestCall& p) {
    const NavMesh& mesh = p.world.mesh();
    const std::optional<Location> start = mesh.locate(p.to.position);
    const std::optional<Location> end = mesh.locate(p.point.position);
    return flag(start && end && can_reach(mesh, *start, *end, [&]() -> PathFinder& { return p.world.finder(); }));
}

float overlap(const TestCall& p) {
    if (p.def.to != "self")
        return flag(p.to.entity != p.point.entity || !p.point.entity
                        ? distance(p.to.position, p.point.position) <= p.def.radius
                        : false);
    const NavMesh& mesh = p.world.mesh();
    const std::optional<Location> ground = mesh.locate(p.point.position);
    const float beyond_rim = p.def.radius - mesh.agent_size().radius;
    return flag(!ground || (beyond_rim > 0 && mesh.nearest_wall(*ground, beyond_rim)));
}

float has_tag(const TestCall& p) {
    const NavMesh& mesh = p.world.mesh();
    if (p.point.cover > 0 && (p.def.tag == "cover" || p.def.tag == "low_cover" || p.def.tag == "high_cover"))
        return flag(p.def.tag == "cover" ||
                    p.def.tag == (p.point.cover >= 0.9f * mesh.agent_size().height ? "high_cover" : "low_cover"));
    const std::optional<Location> ground = mesh.locate(p.point.position);
    return flag((ground && mesh.areas()[static_cast<std::size_t>(mesh.area(*ground))].name == p.def.tag) ||
                p.world.has_tag(p.point, p.def.tag));
}

float change_in_distance(const TestCall& p) {
    return distance(p.point.position, p.to.position) - distance(p.self.position, p.to.position);
}

float crosses_line_of_fire(const TestCall& p) {
    const Vec2 line = flat(p.to.facing);
    const Vec2 here = flat(p.self.position - p.to.position);
    const Vec2 there = flat(p.point.position - p.to.position);
    const float before = cross(line, here);
    const float after = cross(line, there);
    return flag(before * after < 0 && dot(line, here + (there - here) * (before / (before - after))) > 0);
}

float cover_density(const TestCall& p) {
    constexpr float reach = 5;
    float count = 0;
    p.world.mesh().for_each_cover(p.point.position, reach, [&](const CoverPoint&) { ++count; });
    return count / (pi * square(reach));
}

} // namespace

void add_tests(Toolbox& toolbox) {
    const auto add = [&](std::string_view name, float (*measure)(const TestCall&), int cost = 1) {
        toolbox.add(name, TestType{measure, false, cost});
    };
    const auto add_boolean = [&](std::string_view name, float (*measure)(const TestCall&), int cost = 1) {
        toolbox.add(name, TestType{measure, true, cost});
    };
    add("distance", [](const TestCall& p) { return distance(p.point.position, p.to.position); });
    add("distance_2d", [](const TestCall& p) { return length(flat(p.point.position - p.to.position)); });
    add("height", [](const TestCall& p) { return p.point.position.y - p.to.position.y; });
    add("dot", dot_of);
    add("random", [](const TestCall& p) { return p.random.unit(); });
    add("health", [](const TestCall& p) { return p.world.health_of(p.point); });
    add_boolean("sight", sight, ray_cost);
    add_boolean("path_exists", path_exists, costly);
    add("path_length", [](const TestCall& p) { return path_length(p, false); }, path_cost);
    add("path_cost", [](const TestCall& p) { return path_length(p, true); }, path_cost);
    add_boolean("overlap", overlap, 4);
    add_boolean("tag", has_tag, 3);

    add("change_in_distance", change_in_distance);
    add("distance_ahead", [](const TestCall& p) {
        return dot(flat(p.point.position - p.self.position), way(p.self.position, p.to.position));
    });
    add("distance_left", [](const TestCall& p) {
        return cross(flat(p.point.position - p.self.position), way(p.self.position, p.to.position));
    });
    add("directness", [](const TestCall& p) {
        return -change_in_distance(p) / std::max(distance(p.self.position, p.point.position), 1e-3f);
    });
    add_boolean("towards", [](const TestCall& p) { return flag(change_in_distance(p) < 0); });
    add_boolean("reached_before", [](const TestCall& p) {
        return flag(distance(p.self.position, p.point.position) < distance(p.to.position, p.point.position));
    });
    add_boolean("crosses_line_of_fire", crosses_line_of_fire);
    add("cover_height", [](const TestCall& p) { return p.point.cover; });
    add("cover_density", cover_density, costly);
}

} // namespace troupe::query::detail

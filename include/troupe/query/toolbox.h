// The generators and tests that queries can name, and what those see of the world.
#pragma once

#include <troupe/core/collision.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/ids.h>
#include <troupe/core/random.h>
#include <troupe/nav/path.h>
#include <troupe/query/defs.h>

#include <functional>
#include <map>

namespace troupe::query {

/// One of the places that a context stands for.
struct Spot {
    Vec3 position{};
    Vec3 facing{0, 0, 1};
    EntityId entity{}; ///< Null for a plain point.

    void fields(auto& f) {
        f("position", position);
        f("facing", facing);
        f("entity", entity);
    }
};

struct Point {
    Vec3 position{};
    EntityId entity{}; ///< The agent or the object that it stands for, if any.
    float cover = 0;   ///< For a cover point: the metres up to which it covers.

    void fields(auto& f) {
        f("position", position);
        f("entity", entity);
        f("cover", cover);
    }
};

/// The world as the one who asks knows it.
class Surroundings {
public:
    virtual const NavMesh& mesh() const = 0;
    virtual const Collision& collision() const = 0;
    /// On mesh().
    virtual PathFinder& finder() const = 0;
    /// `context` is self, target, friends, enemies, squad, claimed, leader, player, agent:NAME, key:NAME or
    /// marker:NAME.
    virtual void resolve(std::string_view context, FunctionRef<void(const Spot&)> add) const = 0;
    /// The pickups, props and markers with a tag.
    virtual void for_each_object(std::string_view tag, FunctionRef<void(const Point&)> visit) const = 0;
    virtual bool has_tag(const Point& point, std::string_view tag) const = 0;
    /// The share that is left to the agent that a point stands for.
    virtual float health_of(const Point& /*point*/) const { return 1; }

protected:
    ~Surroundings() = default;
};

/// What a generator works from, once for each spot of its `around`.
struct GeneratorCall {
    const Surroundings& world;
    const GeneratorDef& def;
    const Spot& centre;
    std::span<const Spot> others; ///< Of `towards`, or else of `of`.
    Random& random;
    FunctionRef<void(const Point&)> add;
};

/// What a test measures, once for each spot of its `to`.
struct TestCall {
    const Surroundings& world;
    const TestDef& def;
    const Point& point;
    const Spot& self;
    const Spot& to;
    const Spot& from; ///< The first spot of `from`, or else self.
    Random& random;
};

/// The value of a test that has none, such as the length of a path that does not exist. It drops the point.
inline constexpr float no_value = 3e38f;

/// Agents run queries in parallel, so `generate` must change nothing but the random stream.
struct GeneratorType {
    std::function<void(const GeneratorCall&)> generate{};
    bool projects = true; ///< Its points are put on the navmesh, and dropped if that is not near.
};

/// Agents run queries in parallel, so `measure` must change nothing but the random stream.
struct TestType {
    std::function<float(const TestCall&)> measure{};
    bool is_boolean = false; ///< It gives 0 or 1.
    int cost = 1; ///< Of one measure, where a distance is 1. From 8 on, it is put off for as long as it can be.
};

class Toolbox {
public:
    /// Starts with the standard ones.
    Toolbox();

    /// Each replaces any of its name.
    void add(std::string_view name, GeneratorType type) {
        generators.insert_or_assign(std::string{name}, std::move(type));
    }
    void add(std::string_view name, TestType type) { tests.insert_or_assign(std::string{name}, std::move(type)); }

    std::map<std::string, GeneratorType, std::less<>> generators;
    std::map<std::string, TestType, std::less<>> tests;
};

} // namespace troupe::query

// The benchmarks' level: rolling terrain on a 2 m grid with tree trunks, houses and long walls.
#include "support/open_world.h"

#include <troupe/core/random.h>

#include <array>
#include <span>

namespace troupe::bench {
namespace {

constexpr float grid_step = 2;
constexpr float footing = 3; ///< Metres that things reach into the ground, so that none hangs over a slope.

/// Smooth noise from -1 to 1, with one bump for each unit.
float value_noise(std::uint64_t seed, Vec2 at) {
    const auto column = static_cast<std::uint64_t>(at.x);
    const auto row = static_cast<std::uint64_t>(at.z);
    const auto corner = [&](std::uint64_t x, std::uint64_t z) {
        return Random{Random{seed}.next() ^ ((column + x) << 32) ^ (row + z)}.between(-1, 1);
    };
    const auto blend = [](float a, float b, float t) { return a + (b - a) * t * t * (3 - 2 * t); };
    const float x = at.x - static_cast<float>(column);
    const float z = at.z - static_cast<float>(row);
    return blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), z);
}

float grid_height(std::uint64_t seed, int column, int row) {
    const Vec2 at = Vec2{static_cast<float>(column), static_cast<float>(row)} * grid_step;
    return 14 * value_noise(seed, at * (1 / 170.0f)) + 3 * value_noise(seed + 1, at * (1 / 47.0f)) +
           0.5f * value_noise(seed + 2, at * (1 / 13.0f));
}

void add_terrain(Geometry& geometry, const OpenWorldDef& def) {
    const int squares = static_cast<int>(def.size / grid_step);
    for (int row = 0; row <= squares; ++row) {
        for (int column = 0; column <= squares; ++column) {
            geometry.vertices.push_back({static_cast<float>(column) * grid_step, grid_height(def.seed, column, row),
                                         static_cast<float>(row) * grid_step});
            if (row == squares || column == squares) continue;
            const auto near = static_cast<std::uint32_t>(row * (squares + 1) + column);
            const auto far = near + static_cast<std::uint32_t>(squares) + 1;
            geometry.indices.insert(geometry.indices.end(), {near, far, near + 1, near + 1, far, far + 1});
        }
    }
}

/// A closed upright prism with a pointed top. Its outline runs anticlockwise, seen from above.
void add_prism(Geometry& geometry, std::span<const Vec2> outline, float bottom, float top, Vec3 peak) {
    const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
    const auto sides = static_cast<std::uint32_t>(outline.size());
    for (const Vec2 corner : outline)
        geometry.vertices.insert(geometry.vertices.end(), {lift(corner, bottom), lift(corner, top)});
    geometry.vertices.push_back(peak);
    for (std::uint32_t side = 0; side < sides; ++side) {
        const std::uint32_t a = first + 2 * side;
        const std::uint32_t b = first + 2 * ((side + 1) % sides);
        geometry.indices.insert(geometry.indices.end(),
                                {a, b, b + 1, a, b + 1, a + 1, a + 1, b + 1, first + 2 * sides});
        if (a != first && b != first) geometry.indices.insert(geometry.indices.end(), {first, b, a});
    }
}

std::array<Vec2, 4> outline_of(const House& block) {
    const Vec2 half = block.half_size;
    std::array<Vec2, 4> corners{-half, Vec2{-half.x, half.z}, half, Vec2{half.x, -half.z}};
    for (Vec2& corner : corners) corner = block.centre + rotated(corner, block.turn);
    return corners;
}

Volume volume_of(const House& block) {
    Volume volume;
    float height = 50;
    for (const Vec2 corner : outline_of(block)) volume.corners.push_back(lift(corner, height = -height));
    return volume;
}

class Planter {
public:
    explicit Planter(OpenWorld& world) : world_(world), random_(Random::stream(world.def.seed, "open world")) {}

    int count(float for_each_square_km) const {
        return static_cast<int>(std::lround(for_each_square_km * square(world_.def.size / 1000)));
    }

    void add_tree() {
        const Vec2 centre = place(1);
        const float radius = random_.between(0.2f, 0.45f);
        const float start = random_.between(0, pi);
        std::array<Vec2, 5> outline{};
        for (int i = 0; i < 5; ++i)
            outline[i] = centre + unit_vector(start - 0.4f * pi * static_cast<float>(i)) * radius;
        const float ground = world_.ground(centre).y;
        add_prism(world_.level.geometry, outline, ground - footing, ground + 5, lift(centre, ground + 7));
    }

    void add_house() {
        const House house{place(8), {random_.between(3, 6), random_.between(2.5f, 4.5f)}, random_.direction()};
        const float ground = world_.ground(house.centre).y;
        add_prism(world_.level.geometry, outline_of(house), ground - footing, ground + 5,
                  lift(house.centre, ground + 5 + 1.2f * std::max(house.half_size.x, house.half_size.z)));
        world_.houses.push_back(house);
    }

    void add_wall() {
        const float half_length = std::min(random_.between(10, 40), world_.def.size / 4);
        const House wall{place(half_length + 1), {half_length, 0.25f}, random_.direction()};
        Bounds ground;
        for (int step = -8; step <= 8; ++step) {
            ground.include(world_.ground(wall.centre + wall.turn * (half_length * static_cast<float>(step) / 8)));
        }
        const float top = ground.max.y + 2.5f;
        const auto build = [&](const House& piece) {
            add_prism(world_.level.geometry, outline_of(piece), ground.min.y - footing, top, lift(piece.centre, top));
        };
        if (!world_.def.has_roads) {
            build(wall);
            return;
        }
        constexpr float half_door = 1;
        for (const float side : {-0.5f, 0.5f}) {
            build({wall.centre + wall.turn * (side * (half_length + half_door)),
                   {(half_length - half_door) / 2, 0.25f},
                   wall.turn});
        }
        world_.doorways.push_back(volume_of({wall.centre, {half_door + 0.5f, 0.4f}, wall.turn}));
    }

    /// A winding road right across the world.
    void add_road(Vec2 start, Vec2 heading) {
        constexpr float stretch = 40;
        constexpr float half_width = 2.5f;
        float drift = 0;
        for (Vec2 from = start; dot(from - start, heading) < world_.def.size;) {
            drift =
                std::clamp(drift + random_.between(-0.25f, 0.25f) - 0.002f * cross(heading, from - start), -0.6f, 0.6f);
            const Vec2 way = rotated(heading, unit_vector(drift));
            world_.roads.push_back(volume_of({from + way * (stretch / 2), {stretch / 2 + 0.5f, half_width}, way}));
            from = from + way * stretch;
        }
    }

private:
    Vec2 place(float margin) {
        return {random_.between(margin, world_.def.size - margin), random_.between(margin, world_.def.size - margin)};
    }

    OpenWorld& world_;
    Random random_;
};

} // namespace

Vec3 OpenWorld::ground(Vec2 place) const {
    const int column = std::max(0, static_cast<int>(place.x / grid_step));
    const int row = std::max(0, static_cast<int>(place.z / grid_step));
    const float x = place.x / grid_step - static_cast<float>(column);
    const float z = place.z / grid_step - static_cast<float>(row);
    const float east = grid_height(def.seed, column + 1, row);
    const float north = grid_height(def.seed, column, row + 1);
    if (x + z <= 1) return lift(place, grid_height(def.seed, column, row) * (1 - x - z) + east * x + north * z);
    return lift(place, grid_height(def.seed, column + 1, row + 1) * (x + z - 1) + east * (1 - z) + north * (1 - x));
}

OpenWorld make_open_world(const OpenWorldDef& def) {
    OpenWorld world{.def = def};
    add_terrain(world.level.geometry, def);
    Planter planter{world};
    for (int left = planter.count(def.houses); left > 0; --left) planter.add_house();
    for (int left = planter.count(def.walls); left > 0; --left) planter.add_wall();
    for (int left = planter.count(def.trees); left > 0; --left) planter.add_tree();
    constexpr int road_spacing = 400;
    for (int offset = road_spacing / 2; def.has_roads && offset < static_cast<int>(def.size); offset += road_spacing) {
        planter.add_road({0, static_cast<float>(offset)}, {1, 0});
        planter.add_road({static_cast<float>(offset), 0}, {0, 1});
    }
    return world;
}

} // namespace troupe::bench

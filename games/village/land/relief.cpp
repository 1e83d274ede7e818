#include "relief.h"

namespace troupe::games::village {
namespace {

constexpr float wilderness = 150; // Metres from people at which the hills have their whole height.
constexpr float river_bed = -2;

} // namespace

Relief::Relief(const Plan& plan)
    : cells_(static_cast<int>(std::ceil(static_cast<float>(plan.def().size) / spacing))),
      woods_(plan.def().seed, "woods", 230),
      heights_(index(cells_, cells_) + 1),
      remoteness_(heights_.size(), wilderness),
      is_tilled_(heights_.size()) {
    measure_remoteness(plan);
    raise_hills(plan);
    for (const Village& village : plan.villages()) level(village, std::min(plan.elbow_room() - 4, 50.0f));
}

void Relief::for_each_corner_near(Vec2 centre, float reach, const auto& visit) {
    const auto nearest = [&](float metres) { return std::clamp(static_cast<int>(metres / spacing), 0, cells_); };
    for (int row = nearest(centre.z - reach); row <= nearest(centre.z + reach + spacing); ++row) {
        for (int column = nearest(centre.x - reach); column <= nearest(centre.x + reach + spacing); ++column)
            visit(index(column, row), place_of(column, row));
    }
}

void Relief::measure_remoteness(const Plan& plan) {
    const auto lower = [&](std::size_t corner, float metres) {
        remoteness_[corner] = std::min(remoteness_[corner], metres);
    };
    for (const Road& road : plan.roads()) {
        for (const Vec2 point : road)
            for_each_corner_near(point, wilderness,
                                 [&](std::size_t corner, Vec2 place) { lower(corner, length(place - point)); });
    }
    for (const Village& village : plan.villages()) {
        const float reach = 1.5f * (village.half_width + fields_depth + wilderness);
        for_each_corner_near(flat(village.frame.origin), reach, [&](std::size_t corner, Vec2 place) {
            lower(corner, std::max(village.metres_outside(place) - fields_depth, 0.0f));
            const Vec2 middle = place + Vec2{spacing, spacing} * 0.5f;
            const Vec2 own = village.frame.own(middle);
            const float from_street = std::min(std::abs(own.x), std::abs(own.z));
            const float outside = village.metres_outside(middle);
            if (outside > 4 && outside < fields_depth && from_street > 8 && from_street < village.half_width)
                is_tilled_[corner] = true;
        });
    }
}

void Relief::raise_hills(const Plan& plan) {
    const Noise hills{plan.def().seed, "hills", 340};
    const Noise knolls{plan.def().seed, "knolls", 90};
    const Noise crags{plan.def().seed, "crags", 270};
    for_each_corner_near({}, static_cast<float>(cells_) * spacing, [&](std::size_t corner, Vec2 place) {
        const float from_river = plan.metres_from_river(place);
        const float wildness = ease(14, wilderness, remoteness_[corner]) * ease(30, 200, from_river);
        const float rise =
            45 * ease(-0.3f, 1, hills(place)) + 5 * (1 + knolls(place)) + 16 * ease(0.38f, 0.43f, crags(place));
        heights_[corner] = mix(river_bed, plan.lowland_height(place) + wildness * rise, ease(8, 24, from_river));
    });
}

void Relief::level(const Village& village, float blend) {
    constexpr float verge = 4;
    for_each_corner_near(flat(village.frame.origin), 1.5f * (village.half_width + verge + blend),
                         [&](std::size_t corner, Vec2 place) {
                             // The river keeps its bed.
                             if (heights_[corner] >= 2)
                                 heights_[corner] = mix(village.frame.origin.y, heights_[corner],
                                                        ease(verge, verge + blend, village.metres_outside(place)));
                         });
}

Material Relief::cover(int column, int row) const {
    const auto [lowest, highest] = std::minmax(
        {corner(column, row).y, corner(column + 1, row).y, corner(column, row + 1).y, corner(column + 1, row + 1).y});
    if (lowest < 0.5f) return Material::sand;
    if (highest - lowest > spacing) return Material::rock;
    if (is_tilled_[index(column, row)]) return Material::field;
    const float growth = woods_(place_of(column, row));
    if (growth > 0.25f && remoteness(column, row) > 2 * spacing) return Material::forest;
    return growth < -0.3f ? Material::meadow : Material::grass;
}

Vec3 Relief::ground(Vec2 place) const {
    const int column = std::clamp(static_cast<int>(place.x / spacing), 0, cells_ - 1);
    const int row = std::clamp(static_cast<int>(place.z / spacing), 0, cells_ - 1);
    const auto [x, z] = (place - place_of(column, row)) * (1 / spacing);
    const float east = corner(column + 1, row).y;
    const float south = corner(column, row + 1).y;
    if (x + z <= 1) return lift(place, corner(column, row).y * (1 - x - z) + east * x + south * z);
    return lift(place, corner(column + 1, row + 1).y * (x + z - 1) + east * (1 - z) + south * (1 - x));
}

} // namespace troupe::games::village

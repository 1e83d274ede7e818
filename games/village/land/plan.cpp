#include "plan.h"

#include <array>
#include <tuple>

namespace troupe::games::village {
namespace {

constexpr float site_width = 210; // Metres that the largest village needs, with its fields.
constexpr float min_river_band = 90;
constexpr float max_river_band = 400;
constexpr float plot_width = 18;
constexpr float rampart = 5; // Between the plots and the wall.
constexpr float road_step = 3;
constexpr std::uint32_t usual_people = 100;
constexpr std::uint32_t min_people = 24;
constexpr std::uint32_t max_people = 400;
constexpr std::uint32_t largest_size = 8000;
constexpr std::array public_purposes{Purpose::green,  Purpose::market, Purpose::chapel,
                                     Purpose::bakery, Purpose::smithy, Purpose::stable};

std::uint32_t rounded_up(std::uint32_t count, std::uint32_t divisor) { return (count + divisor - 1) / divisor; }

std::string name_of(std::size_t number, std::uint32_t seed) {
    constexpr std::array heads{"Ash", "Birch", "Crow", "Elm", "Fox", "Hazel", "Mill", "Oak", "Rush", "Stone", "Thorn"};
    constexpr std::array tails{"ford", "by", "wick", "ton", "field", "stead", "dale", "holt"};
    const std::size_t round = number / (heads.size() * tails.size());
    const std::size_t pick = number + 5 * std::size_t{seed};
    return std::string{heads[pick % heads.size()]} + tails[pick % tails.size()] +
           (round > 0 ? std::to_string(round + 1) : "");
}

std::uint32_t building_plots(std::uint32_t rings) {
    return 4 * rings * rings - static_cast<std::uint32_t>(public_purposes.size()) - 1;
}

/// Of plots around the crossing.
std::uint32_t rings_for(std::uint32_t people) {
    constexpr std::uint32_t most = 4;
    constexpr std::uint32_t usual_household = 5;
    std::uint32_t rings = 3;
    while (rings < most && building_plots(rings) * usual_household < people) ++rings;
    return rings;
}

float half_width_for(std::uint32_t people) {
    return street_width / 2 + plot_width * static_cast<float>(rings_for(people)) + rampart;
}

void divide_into_plots(Village& village, Random& random) {
    const std::uint32_t rings = rings_for(village.people);
    const auto middle_of = [](std::uint32_t ring) {
        return street_width / 2 + plot_width * (static_cast<float>(ring) + 0.5f);
    };
    std::vector<std::pair<float, Frame>> all;
    for (std::uint32_t i = 0; i < 4 * rings * rings; ++i) {
        const Vec2 side{i % 2 == 0 ? 1.0f : -1.0f, i / 2 % 2 == 0 ? 1.0f : -1.0f};
        const Vec2 place{side.x * middle_of(i / 4 % rings), side.z * middle_of(i / 4 / rings)};
        all.push_back({length(place) + random.between(0, 8), {lift(place), {0, -side.z}}});
    }
    // The tavern stands by a gate, out of the way of the evening's strollers.
    const std::size_t tavern = 4 * (rings - 1) + random.below(4);
    const Plot inn{Purpose::tavern, village.frame * all[tavern].second};
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(tavern));
    std::ranges::sort(all, {},
                      [](const auto& one) { return std::tuple{one.first, one.second.origin.x, one.second.origin.z}; });

    village.household = std::max(4U, rounded_up(village.people, building_plots(rings)));
    const std::size_t built = public_purposes.size() + rounded_up(village.people, village.household);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Purpose purpose = i < public_purposes.size() ? public_purposes[i]
                                : i < built                ? Purpose::house
                                                           : Purpose::garden;
        village.plots.push_back({purpose, village.frame * all[i].second});
    }
    village.plots.push_back(inn);
}

/// The gate that looks most nearly in a direction, facing out.
Frame gate_of(const Village& village, Vec2 way) {
    const Vec2 out = std::ranges::max({forwards, backwards, leftwards, rightwards}, {},
                                      [&](Vec2 side) { return dot(village.frame.direction(side), way); });
    return village.frame * Frame{lift(out * village.half_width), out};
}

} // namespace

Plan::Plan(const LandDef& def)
    : def_(def), meander_(def.seed, "meander", 420), swell_(def.seed, "swell", 900), ripple_(def.seed, "ripple", 170) {}

Result<Plan> Plan::draw(const LandDef& def) {
    const auto size = static_cast<float>(def.size);
    if (size < site_width + min_river_band || def.size > largest_size)
        return Error{"the variable 'size' is from 300 to " + std::to_string(largest_size) + " metres"};
    const auto max_columns = static_cast<std::uint32_t>((size - min_river_band) / site_width);
    const std::uint32_t sites = max_columns * max_columns;
    if (def.people < min_people || def.people > sites * max_people)
        return Error{"a land of " + std::to_string(def.size) + " m has from " + std::to_string(min_people) + " to " +
                     std::to_string(sites * max_people) + " 'npcs'"};
    const std::uint32_t count = std::min(rounded_up(def.people, usual_people), sites);
    std::uint32_t columns = 1;
    while (columns * columns < count) ++columns;

    Plan plan{def};
    plan.place_villages(count, columns);
    plan.join_villages(columns);
    const auto from_middle = [&](const Village& one) {
        return length(flat(one.frame.origin) - Vec2{size, size} * 0.5f);
    };
    std::swap(plan.villages_.front(), *std::ranges::min_element(plan.villages_, {}, from_middle));
    return plan;
}

// Each has a cell of a grid, which parts down the middle for the river.
void Plan::place_villages(std::uint32_t count, std::uint32_t columns) {
    const auto size = static_cast<float>(def_.size);
    river_band_ = std::clamp((size - site_width * static_cast<float>(columns)) / 2, min_river_band, max_river_band);
    const Vec2 cell{(size - river_band_) / static_cast<float>(columns),
                    size / static_cast<float>(rounded_up(count, columns))};
    const std::uint32_t western = rounded_up(columns, 2);
    river_x_ = cell.x * static_cast<float>(western) + river_band_ / 2;
    const float slack = (std::min(cell.x, cell.z) - site_width) / 2;
    elbow_room_ = site_width / 2 - half_width_for(rounded_up(def_.people, count)) + slack / 4;

    Random random = Random::stream(def_.seed, "villages");
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t row = i / columns;
        const Vec2 middle{cell.x * (static_cast<float>(i % columns) + 0.5f) +
                              (i % columns >= western ? river_band_ : 0),
                          cell.z * (static_cast<float>(row) + 0.5f)};
        const Vec2 place = middle + Vec2{random.between(-slack, slack), random.between(-slack, slack)} * 0.5f;
        const Vec2 ahead = rotated(forwards, unit_vector(random.between(-1, 1) * std::min(0.4f, slack / 400)));
        const std::uint32_t people = def_.people / count + (i < def_.people % count ? 1 : 0);
        villages_.push_back({name_of(i, def_.seed),
                             {lift(place, std::round(lowland_height(place))), ahead},
                             half_width_for(people),
                             people});
        divide_into_plots(villages_.back(), random);
    }
}

void Plan::join_villages(std::uint32_t columns) {
    const auto join = [&](Village& one, Village& other, Vec2 way) {
        add_road(gate_of(one, way), gate_of(other, -way));
        one.far_end = flat(other.frame.origin);
        other.far_end = flat(one.frame.origin);
    };
    for (std::size_t i = columns; i < villages_.size(); ++i) join(villages_[i - columns], villages_[i], {0, 1});
    for (std::size_t i = 1; i < villages_.size(); ++i) {
        if (i % columns != 0) join(villages_[i - 1], villages_[i], {1, 0});
    }
    if (columns > 1) return;
    Village& only = villages_.front();
    only.far_end = {static_cast<float>(def_.size) - 8, only.frame.origin.z};
    add_road(gate_of(only, {1, 0}), {lift(only.far_end), {-1, 0}});
}

// A cubic from gate to gate, which strays in its middle.
void Plan::add_road(const Frame& from, const Frame& to) {
    const float metres = length(flat(to.origin - from.origin));
    const Vec2 aside = right_of(normalized(flat(to.origin - from.origin)));
    const std::array controls{flat(from.origin), flat(from.origin) + from.ahead * (metres / 3),
                              flat(to.origin) + to.ahead * (metres / 3), flat(to.origin)};
    const auto steps = static_cast<int>(metres / road_step) + 1;
    Road& road = roads_.emplace_back();
    for (int step = 0; step <= steps; ++step) {
        const float t = static_cast<float>(step) / static_cast<float>(steps);
        const float s = 1 - t;
        const Vec2 place = controls[0] * (s * s * s) + controls[1] * (3 * s * s * t) + controls[2] * (3 * s * t * t) +
                           controls[3] * (t * t * t);
        const float freedom = ease(40, 200, std::min(s, t) * metres) * ease(40, 160, metres_from_river(place));
        road.push_back(place + aside * (freedom * (45 * meander_(place) + 16 * ripple_(place))));
    }
}

float Plan::metres_from_river(Vec2 place) const {
    const float swing = (river_band_ - min_river_band) / 2 + 8;
    return std::abs(place.x - river_x_ - swing * meander_({0, place.z}));
}

float Plan::lowland_height(Vec2 place) const {
    const float metres = metres_from_river(place);
    return 2 + ease(25, 1000, metres) * (22 + 14 * swell_(place)) + ease(25, 150, metres) * 2 * (1 + ripple_(place));
}

} // namespace troupe::games::village

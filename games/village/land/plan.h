// Where everything lies: the river, the villages with their plots, and the roads between them.
#pragma once

#include "frame.h"
#include "noise.h"

#include <troupe/core/result.h>

#include <string>
#include <vector>

namespace troupe::games::village {

struct LandDef {
    std::uint32_t size = 4000; ///< Metres a side, from the origin towards +x and +z.
    std::uint32_t people = 600;
    std::uint32_t seed = 1;
};

inline constexpr float street_width = 6;
inline constexpr float fields_depth = 24; ///< Outside the walls.

enum class Purpose : std::uint8_t { green, market, chapel, bakery, smithy, stable, tavern, house, garden };

struct Plot {
    Purpose purpose = Purpose::garden;
    Frame frame{}; ///< Its middle, facing the street.
};

/// A walled square on level ground, with two streets that cross between four gates.
struct Village {
    std::string name{};
    Frame frame{};
    float half_width = 0;
    std::uint32_t people = 0;
    std::uint32_t household = 0; ///< People in a house.
    std::vector<Plot> plots{};   ///< From the middle outwards.
    Vec2 far_end{};              ///< Of one of its roads.

    /// Below 0 within the walls.
    float metres_outside(Vec2 place) const {
        const Vec2 own = frame.own(place);
        return std::max(std::abs(own.x), std::abs(own.z)) - half_width;
    }
};

/// Points along its middle, a few metres apart.
using Road = std::vector<Vec2>;

class Plan {
public:
    /// Fails if the people do not fit.
    static Result<Plan> draw(const LandDef& def);

    const LandDef& def() const { return def_; }
    /// The first lies nearest to the middle of the land.
    const std::vector<Village>& villages() const { return villages_; }
    const std::vector<Road>& roads() const { return roads_; }
    float metres_from_river(Vec2 place) const;
    /// Of the river's valley, without its bed, the hills and the villages.
    float lowland_height(Vec2 place) const;
    /// The least metres between the walls of two villages, halved.
    float elbow_room() const { return elbow_room_; }

private:
    explicit Plan(const LandDef& def);
    void place_villages(std::uint32_t count, std::uint32_t columns);
    void join_villages(std::uint32_t columns);
    void add_road(const Frame& from, const Frame& to);

    LandDef def_;
    Noise meander_;
    Noise swell_;
    Noise ripple_;
    float river_x_ = 0;
    float river_band_ = 0; // The width of the strip in which it winds.
    float elbow_room_ = 0;
    std::vector<Village> villages_;
    std::vector<Road> roads_;
};

} // namespace troupe::games::village

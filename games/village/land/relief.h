// The height of the ground, and what covers it.
#pragma once

#include "materials.h"
#include "plan.h"

namespace troupe::games::village {

/// A square grid, each of whose cells is two triangles. The river's surface is at 0.
class Relief {
public:
    static constexpr float spacing = 8;

    explicit Relief(const Plan& plan);

    /// Along one side.
    int cells() const { return cells_; }
    Vec3 corner(int column, int row) const { return lift(place_of(column, row), heights_[index(column, row)]); }
    /// Of the cell to the east and south of a corner.
    Material cover(int column, int row) const;
    /// Metres from a corner to the nearest road or field, up to some limit.
    float remoteness(int column, int row) const { return remoteness_[index(column, row)]; }
    Vec3 ground(Vec2 place) const;

private:
    static Vec2 place_of(int column, int row) {
        return Vec2{static_cast<float>(column), static_cast<float>(row)} * spacing;
    }
    std::size_t index(int column, int row) const { return static_cast<std::size_t>(row) * (cells_ + 1) + column; }
    void for_each_corner_near(Vec2 centre, float reach, const auto& visit);
    void measure_remoteness(const Plan& plan);
    void raise_hills(const Plan& plan);
    void level(const Village& village, float blend);

    int cells_;
    Noise woods_;
    std::vector<float> heights_;
    std::vector<float> remoteness_;
    std::vector<bool> is_tilled_;
};

} // namespace troupe::games::village

// Gives a tile's ground the areas of its materials.
#pragma once

#include "floors.h"

#include <troupe/nav/detail/carve.h>

namespace troupe::bake {

/// Scratch memory for one thread.
class Painter {
public:
    /// The tile was made from the floors, and is still placed from the field's corner.
    void paint(TileDef& tile, const Floors& floors, const TiledLevel& level, int column, int row);

private:
    /// The side of a floor's cell beyond which the area is a lower one. It runs with the floor on its left.
    struct Step {
        FloorAt place{};
        int direction = 0;

        std::size_t key() const { return std::size_t{4} * place.floor + direction; }
    };
    /// A straight stretch between two areas, in cells along x and z and in metres along y.
    struct Border {
        Vec3 from{};
        Vec3 to{};
        AreaId left = AreaId::ground;
        AreaId right = AreaId::ground;
    };

    bool paint_floors(const TiledLevel& level, int column, int row);
    void fill_cracks();
    std::vector<Step> find_steps() const;
    void trace_borders();
    void trace(Step step, std::vector<bool>& traced);
    std::optional<Step> after(Step step) const;
    void simplify(std::span<const Vec3> line, Border border, bool must_bend);
    void sort_borders();
    /// Of a coordinate in cells.
    int block_of(float at) const;
    AreaId area_at(Vec2 point, float height) const;

    AreaId area_of(std::uint32_t floor) const { return paints_[floor].area; }
    AreaId area_beyond(Step step) const { return area_of((*floors_)[step.place.floor].links[step.direction]); }

    const Floors* floors_ = nullptr;
    std::vector<Paint> paints_; ///< For each floor.
    std::vector<Border> borders_;
    int blocks_across_ = 0;
    std::vector<std::vector<std::uint32_t>> blocks_; ///< The borders that may be near each square of a few cells.
    float storey_ = 0; ///< Metres of height within which a border counts as on some ground.
};

} // namespace troupe::bake

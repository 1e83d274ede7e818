// Where ground is forbidden although the agent could stand on it: in exclusion volumes and deep water.
#pragma once

#include "marks.h"
#include "prism.h"

#include <span>

namespace troupe::bake {

struct Ban {
    Prism prism;
    std::string name;
    bool is_water = false;
    /// The ground that it forbids, in metres above the lattice's origin.
    float lowest = 0;
    float highest = 0;

    bool spans(float height) const { return height > lowest && height <= highest; }
};

std::vector<Ban> lay_bans(const Marks& marks, float wade, const Grid& grid);

/// The bans that reach one tile's field, in its cells. It refers to them.
class FieldBans {
public:
    void select(std::span<const Ban> bans, const Grid& grid, int column, int row);

    bool empty() const { return bans_.empty(); }
    /// The first that forbids ground at a height within `reach` cells of a point, or null.
    const Ban* at(Vec2 point, float height, float reach) const;
    /// The way from a ban's outline to a point; zero inside.
    Vec2 offset_of(const Ban& ban, Vec2 point) const { return ban.prism.offset_of(on_grid(point)); }

private:
    GridPoint on_grid(Vec2 point) const { return {corner_.x + point.x, corner_.z + point.z}; }

    GridPoint corner_;
    std::vector<const Ban*> bans_;
};

} // namespace troupe::bake

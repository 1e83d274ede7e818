// Where ground is forbidden although the agent could stand on it: in exclusion volumes and deep water.
#include "bans.h"

namespace troupe::bake {
namespace {

constexpr float flush = 0.01f; ///< Metres within which a face counts as lying on the ground, or as flat.

} // namespace

std::vector<Ban> lay_bans(const Marks& marks, float wade, const Grid& grid) {
    std::vector<Ban> bans;
    const auto add = [&](const Volume& volume) -> Ban& {
        Ban& ban = bans.emplace_back(Ban{.prism = {volume, grid}, .name = volume.name});
        ban.lowest = ban.prism.bottom() - grid.agent.height + flush;
        ban.highest = ban.prism.top() + flush;
        return ban;
    };
    for (const Volume& volume : marks.exclusions) add(volume);
    for (const Volume& volume : marks.waters) {
        Ban& ban = add(volume);
        ban.is_water = true;
        ban.highest = ban.prism.top() - wade - rounding;
        // A mere surface has water all the way down.
        if (ban.prism.top() - ban.prism.bottom() < flush) ban.lowest = -infinity;
    }
    return bans;
}

void FieldBans::select(std::span<const Ban> bans, const Grid& grid, int column, int row) {
    const LatticePoint corner = grid.field_corner(column, row);
    corner_ = {corner.x / double{units_per_cell}, corner.z / double{units_per_cell}};
    const double size = grid.field_cells();
    bans_.clear();
    for (const Ban& ban : bans) {
        if (ban.prism.may_meet({corner_.x - 1, corner_.z - 1}, {corner_.x + size + 1, corner_.z + size + 1})) {
            bans_.push_back(&ban);
        }
    }
}

const Ban* FieldBans::at(Vec2 point, float height, float reach) const {
    const GridPoint centre = on_grid(point);
    for (const Ban* ban : bans_) {
        if (ban->spans(height) &&
            ban->prism.may_meet({centre.x - reach, centre.z - reach}, {centre.x + reach, centre.z + reach}) &&
            length_squared(ban->prism.offset_of(centre)) <= square(reach)) {
            return ban;
        }
    }
    return nullptr;
}

} // namespace troupe::bake

// The tile is baked for both postures, and the standing agent's walls become the edges of the low area. So it keeps
// the ground that it would have had alone.
#include "low_ground.h"

namespace troupe::bake {
namespace {

constexpr float height_error = 0.25f; ///< Metres by which two meshes of the same ground can differ.
constexpr std::array<Vec2, 8> compass{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.7f, 0.7f}, {0.7f, -0.7f}, {-0.7f, 0.7f}, {-0.7f, -0.7f}}};

} // namespace

bool has_low_ceiling(const Floors& floors, float height) {
    for (std::uint32_t index = 0; index < floors.count(); ++index) {
        const Floor& floor = floors[index];
        if (floor.ceiling == infinity) continue;
        float highest = floor.height;
        for (const std::uint32_t link : floor.links) {
            if (link != none) highest = std::max(highest, floors[link].height);
        }
        if (floor.ceiling - highest < height - rounding) return true;
    }
    return false;
}

LowGround::LowGround(const Floors& crouching, const Floors& standing, const Grid& grid)
    : crouching_(crouching), standing_(standing), grid_(grid), reach_(round_up(grid.radius_in_cells())) {
    const int size = crouching.size();
    counts_.resize(static_cast<std::size_t>(size + 1) * (size + 1));
    for (int z = 0; z < size; ++z) {
        int in_row = 0;
        for (int x = 0, cell = z * size; x < size; ++x, ++cell) {
            for (std::uint32_t floor = crouching.start(cell); floor < crouching.start(cell + 1); ++floor) {
                if (is_low(x, z, crouching[floor])) ++in_row;
            }
            counts_[(z + 1) * (size + 1) + x + 1] = counts_[z * (size + 1) + x + 1] + in_row;
        }
    }
}

bool LowGround::is_low(int x, int z, const Floor& floor) const {
    return crouching_.is_clear(floor) && !standing_.is_clear_at(x, z, floor.height);
}

CellBox LowGround::around(Vec2 point, int reach) const {
    const auto held = [&](float at, int offset) {
        return std::clamp(round_down(at) + offset, 0, crouching_.size() - 1);
    };
    return {held(point.x, -reach), held(point.z, -reach), held(point.x, reach), held(point.z, reach)};
}

bool LowGround::has_any(const CellBox& cells) const {
    const auto in_columns = [&](int z) {
        const int row = z * (crouching_.size() + 1);
        return counts_[row + cells.max_x + 1] - counts_[row + cells.min_x];
    };
    return in_columns(cells.max_z + 1) > in_columns(cells.min_z);
}

bool LowGround::is_near(Vec2 point, float height) const {
    const CellBox cells = around(point, reach_);
    if (!has_any(cells)) return false;
    for (int z = cells.min_z; z <= cells.max_z; ++z) {
        for (int x = cells.min_x; x <= cells.max_x; ++x) {
            for (std::uint32_t floor = crouching_.start(z * crouching_.size() + x);
                 floor < crouching_.start(z * crouching_.size() + x + 1); ++floor) {
                if (std::abs(crouching_[floor].height - height) <= crouching_.reach() &&
                    is_low(x, z, crouching_[floor]))
                    return true;
            }
        }
    }
    return false;
}

/// If a wall comes near low floors, on any storey, it divides. So does a tick across it wherever it leaves them, which
/// ends the low ground that may run beside it.
void LowGround::add_dividers(const nav::Divider& wall, std::vector<nav::Divider>& dividers) const {
    const Vec2 along = wall[1] - wall[0];
    const Vec2 tick = right_of(normalized(along)) * static_cast<float>(reach_ * units_per_cell);
    const int steps = round_down(length(along) / units_per_cell) + 1;
    bool was_near = false;
    bool ever_near = false;
    for (int step = 0; step <= steps; ++step) {
        const LatticePoint at = wall[0] + along * (static_cast<float>(step) / static_cast<float>(steps));
        const bool near = has_any(around(in_cells(at), reach_ + 1));
        if (step > 0 && near != was_near) dividers.push_back({at, at + -tick});
        was_near = near;
        ever_near = ever_near || near;
    }
    if (ever_near) dividers.push_back(wall);
}

TileDef LowGround::mark(TileDef crouching, const TileDef& standing, std::span<const nav::Divider> walls, AreaId area,
                        float crouch_height) const {
    std::vector<nav::Divider> dividers;
    for (const nav::Divider& wall : walls) add_dividers(wall, dividers);
    const float storey = std::max(height_error, crouch_height / 2);
    const auto area_at = [&](LatticePoint point, float height) -> std::optional<AreaId> {
        const auto can_stand = [&](Vec2 way) {
            return nav::has_ground(standing, point + way * static_cast<float>(reach_ * units_per_cell), height, storey);
        };
        if (can_stand({})) return std::nullopt;
        // Along an ordinary wall the two outlines differ only in how they were straightened, and either will do.
        if (!is_near(in_cells(point), height) && std::ranges::any_of(compass, can_stand)) return std::nullopt;
        return area;
    };
    return nav::divide(std::move(crouching), dividers, area_at, grid_.lattice);
}

} // namespace troupe::bake

// Where in a field the agent can stand, where it can step, and how far each place is from a wall or a drop.
#include "floors.h"

#include <utility>

namespace troupe::bake {
namespace {

constexpr float cell_reach = 0.71f; ///< From a cell's centre to its corners: no volume is thin enough to slip through.

Vec2 centre_of(int x, int z) { return {static_cast<float>(x) + 0.5f, static_cast<float>(z) + 0.5f}; }

} // namespace

void Floors::build(const Voxels& voxels, const TiledLevel& level, int column, int row) {
    const Grid& grid = level.grid();
    size_ = grid.field_cells();
    radius_ = grid.radius_in_cells();
    climb_ = grid.agent.climb + rounding;
    headroom_ = voxels.headroom();
    const Vec2 slope = unit_vector(radians(grid.agent.slope));
    reach_ = 2 * (climb_ + grid.cell * slope.z / slope.x) + 0.1f;
    collect(voxels);
    bans_.select(level.bans(), grid, column, row);
    remove_banned();
    for (int z = 0; z < size_; ++z) {
        for (int x = 0; x < size_; ++x) {
            if (x > 0) link(z * size_ + x, 0);
            if (z > 0) link(z * size_ + x, 3);
        }
    }
    find_obstacles(voxels);
    spread_clearance();
}

void Floors::collect(const Voxels& voxels) {
    const int cells = size_ * size_;
    starts_.resize(cells + 1);
    floors_.clear();
    for (int cell = 0; cell < cells; ++cell) {
        starts_[cell] = static_cast<std::uint32_t>(floors_.size());
        int bodies = 0;
        for (const Span* span = voxels.lowest(cell); span != nullptr; span = voxels.above(*span)) {
            const Span* over = voxels.above(*span);
            // The sky is outside every body, whatever rounding did to the count.
            bodies -= span->winding;
            if ((bodies > 0 && over != nullptr) || span->top - span->ground > climb_) continue;
            Floor& floor = floors_.emplace_back();
            floor.height = span->top;
            floor.surface = span->top - span->centre <= climb_ ? span->centre : span->top;
            floor.rise = span->rise;
            if (over != nullptr) floor.ceiling = over->bottom;
        }
    }
    starts_[cells] = static_cast<std::uint32_t>(floors_.size());
}

void Floors::remove_banned() {
    lost_any_ = false;
    if (bans_.empty()) return;
    std::uint32_t kept = 0;
    for (int z = 0, cell = 0; z < size_; ++z) {
        for (int x = 0; x < size_; ++x, ++cell) {
            for (std::uint32_t floor = std::exchange(starts_[cell], kept); floor < starts_[cell + 1]; ++floor) {
                if (bans_.at(centre_of(x, z), floors_[floor].height, cell_reach) == nullptr)
                    floors_[kept++] = floors_[floor];
            }
        }
    }
    lost_any_ = kept < floors_.size();
    starts_.back() = kept;
    floors_.resize(kept);
}

inline void Floors::link(int cell, int direction) {
    const int beside = cell + step_z[direction] * size_ + step_x[direction];
    const int back = direction ^ 2;
    for (std::uint32_t from = starts_[cell]; from < starts_[cell + 1]; ++from) {
        for (std::uint32_t to = starts_[beside]; to < starts_[beside + 1]; ++to) {
            Floor& a = floors_[from];
            Floor& b = floors_[to];
            // A slope is no step, not even where the level ground at its end grazes a cell.
            const float rise = std::max(a.rise, b.rise);
            if (std::abs(a.height - b.height) > std::max(climb_, 0.75f * rise) + rise) continue;
            if (std::min(a.ceiling, b.ceiling) - std::max(a.height, b.height) < headroom_) continue;
            if (b.links[back] != none) continue;
            a.links[direction] = to;
            b.links[back] = from;
            break;
        }
    }
}

void Floors::find_obstacles(const Voxels& voxels) {
    obstacles_.clear();
    finders_.clear();
    margin_.clear();
    for (int z = 1; z < size_ - 1; ++z) {
        for (int x = 1; x < size_ - 1; ++x) {
            for (std::uint32_t index = starts_[z * size_ + x]; index < starts_[z * size_ + x + 1]; ++index) {
                const auto& links = floors_[index].links;
                if (std::max({links[0], links[1], links[2], links[3]}) == none) add_obstacles(voxels, {index, x, z});
            }
        }
    }
}

/// One for each step that a floor lacks.
void Floors::add_obstacles(const Voxels& voxels, FloorAt place) {
    Floor& floor = floors_[place.floor];
    for (int direction = 0; direction < 4; ++direction) {
        if (floor.links[direction] != none) continue;
        const auto ban = lost_any_ ? ban_beside(voxels, place, direction) : std::nullopt;
        const Obstacle obstacle = ban ? *ban : obstacle_beside(voxels, place, direction);
        const float distance = length_squared(obstacle.offset_of(centre_of(place.x, place.z)));
        if (distance < floor.clearance) {
            floor.clearance = distance;
            floor.obstacle = static_cast<std::uint32_t>(obstacles_.size());
        }
        obstacles_.push_back(obstacle);
        finders_.push_back(place);
    }
    // Clear floors must have all their links, however large the cells are.
    floor.clearance = std::min(floor.clearance, square(0.99f * radius_));
    margin_.push_back(place);
}

/// What stops a step: a wall in the next cell, the cliff under this one, or else the end of a surface with no sides.
Floors::Obstacle Floors::obstacle_beside(const Voxels& voxels, FloorAt place, int direction) const {
    const float height = floors_[place.floor].height;
    const int x = place.x + step_x[direction];
    const int z = place.z + step_z[direction];
    const Span* blocker = voxels.lowest(z * size_ + x);
    while (blocker != nullptr && blocker->top < height - climb_) blocker = voxels.above(*blocker);
    if (blocker != nullptr && blocker->bottom >= height + headroom_) blocker = nullptr;
    const bool is_drop = blocker == nullptr || blocker->top <= height + rounding;
    const auto walls_of = [is_drop](const Span& span, int column, int row) {
        const auto at = [](int cell, std::uint8_t part) { return static_cast<float>(cell * 255 + part) / 255; };
        return Obstacle{.min = {at(column, span.walls.min_x), at(row, span.walls.min_z)},
                        .max = {at(column, span.walls.max_x), at(row, span.walls.max_z)},
                        .is_drop = is_drop};
    };
    if (blocker != nullptr && !blocker->walls.empty()) return walls_of(*blocker, x, z);

    const Span* own = voxels.lowest(place.z * size_ + place.x);
    while (own->top < height) own = voxels.above(*own);
    if (blocker == nullptr && !own->walls.empty()) return walls_of(*own, place.x, place.z);

    const float ahead = blocker != nullptr ? 0.75f : own->centre == own->top ? 0.25f : -0.25f;
    const Vec2 step{static_cast<float>(step_x[direction]), static_cast<float>(step_z[direction])};
    const Vec2 point = centre_of(place.x, place.z) + step * ahead;
    return {.min = point, .max = point, .is_drop = is_drop};
}

/// The edge of a ban that took the next floor: its side, or the line where sloping ground leaves its heights.
std::optional<Floors::Obstacle> Floors::ban_beside(const Voxels& voxels, FloorAt place, int direction) const {
    const Floor& floor = floors_[place.floor];
    const int x = place.x + step_x[direction];
    const int z = place.z + step_z[direction];
    const float step = climb_ + floor.rise;
    const Span* next = voxels.lowest(z * size_ + x);
    while (next != nullptr && next->top < floor.height - step) next = voxels.above(*next);
    if (next == nullptr || next->top > floor.height + step || next->top - next->ground > climb_) return std::nullopt;
    const Ban* ban = bans_.at(centre_of(x, z), next->top, cell_reach);
    if (ban == nullptr) return std::nullopt;

    Vec2 point = centre_of(place.x, place.z);
    if (!ban->spans(floor.height)) {
        const float limit = floor.height > ban->highest ? ban->highest : ban->lowest;
        point = point + (centre_of(x, z) - point) * ((limit - floor.height) / (next->top - floor.height));
    }
    point = point - bans_.offset_of(*ban, point);
    return Obstacle{.min = point, .max = point, .ban = ban};
}

/// Hands each obstacle on from floor to floor, for as long as it is the nearest.
void Floors::spread_clearance() {
    // Along a diagonal wall, an obstacle can be the nearest to neither floor beside it, and yet to one further off.
    for (std::uint32_t obstacle = 0; obstacle < obstacles_.size(); ++obstacle) {
        if (floors_[finders_[obstacle].floor].obstacle != obstacle) hand_on(finders_[obstacle], obstacle);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
    for (std::size_t next = 0; next < margin_.size(); ++next)
        hand_on(margin_[next], floors_[margin_[next].floor].obstacle);
}

inline void Floors::hand_on(FloorAt from, std::uint32_t obstacle) {
    const float furthest = square(radius_ + 1);
    for (int direction = 0; direction < 4; ++direction) {
        const FloorAt onward{floors_[from.floor].links[direction], from.x + step_x[direction],
                             from.z + step_z[direction]};
        if (onward.floor == none) continue;
        Floor& to = floors_[onward.floor];
        const float distance = length_squared(obstacles_[obstacle].offset_of(centre_of(onward.x, onward.z)));
        if (distance >= to.clearance || distance > furthest) continue;
        to.clearance = distance;
        to.obstacle = obstacle;
        margin_.push_back(onward);
    }
}

void Floors::clear_like(const Floors& taller) {
    for (const FloorAt place : margin_) {
        Floor& floor = floors_[place.floor];
        if (std::ranges::max(floor.links) == none || !taller.is_clear_at(place.x, place.z, floor.height)) continue;
        floor.clearance = std::max(floor.clearance, radius_ * radius_);
    }
}

float Floors::height_at(Vec2 point, float height) const {
    const int first_x = round_down(point.x - 0.5f);
    const int first_z = round_down(point.z - 0.5f);
    float sum = 0;
    float weights = 0;
    for (int z = first_z; z <= first_z + 1; ++z) {
        for (int x = first_x; x <= first_x + 1; ++x) {
            const Floor* floor = near(x, z, height);
            if (floor == nullptr) continue;
            const Vec2 offset = point - centre_of(x, z);
            const float weight = (1 - std::abs(offset.x)) * (1 - std::abs(offset.z));
            sum += weight * (floor->surface - height);
            weights += weight;
        }
    }
    return weights > 0 ? height + sum / weights : height;
}

Vec2 Floors::on_true_rim(int x, int z, float height) const {
    const Vec2 corner{static_cast<float>(x), static_cast<float>(z)};
    std::array<const Obstacle*, 4> around{};
    Vec2 nearest{radius_ + 1, 0};
    for (int i = 0; i < 4; ++i) {
        const Floor* floor = near(x - (i & 1), z - (i >> 1), height);
        if (floor == nullptr || floor->obstacle == none) continue;
        around[i] = &obstacles_[floor->obstacle];
        const Vec2 offset = around[i]->offset_of(corner);
        if (length_squared(offset) < length_squared(nearest)) nearest = offset;
    }
    if (length(nearest) >= radius_ + 1) return corner;
    Vec2 point = corner + normalized(nearest) * (radius_ - length(nearest));
    // In the corner of a room, the other wall pushes too.
    for (const Obstacle* obstacle : around) {
        if (obstacle == nullptr) continue;
        const Vec2 offset = obstacle->offset_of(point);
        if (length(offset) < radius_) point = point + normalized(offset) * (radius_ - length(offset));
    }
    return corner + clamp_length(point - corner, 0.9f);
}

} // namespace troupe::bake

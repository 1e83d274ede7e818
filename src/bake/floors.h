// Where in a field the agent can stand, where it can step, and how far each place is from a wall or a drop.
#pragma once

#include "voxels.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace troupe::bake {

/// The steps to a cell's neighbours, in Recast's order.
inline constexpr std::array<int, 4> step_x{-1, 0, 1, 0};
inline constexpr std::array<int, 4> step_z{0, 1, 0, -1};

/// The top of a span that can be stood on.
struct Floor {
    std::array<std::uint32_t, 4> links{none, none, none, none}; ///< The floor that each step leads to.
    float height = 0;  ///< Of the highest thing in the cell, which a step must clear.
    float surface = 0; ///< Of the ground at the centre.
    float ceiling = infinity;
    float rise = 0;
    std::uint32_t obstacle = none; ///< The nearest, if it is near enough to matter.
    float clearance = infinity;    ///< The square of the distance to it from the centre, in cells.
};

/// A floor, with its cell.
struct FloorAt {
    std::uint32_t floor = 0;
    int x = 0;
    int z = 0;
};

/// One tile's field. It keeps its memory from tile to tile.
class Floors {
public:
    /// A rectangle, in cells, that the agent keeps its distance from.
    struct Obstacle {
        Vec2 min{};
        Vec2 max{};
        const Ban* ban = nullptr; ///< If it is the edge of one.
        bool is_drop = false;

        Vec2 offset_of(Vec2 point) const {
            return point - Vec2{std::clamp(point.x, min.x, max.x), std::clamp(point.z, min.z, max.z)};
        }
    };

    void build(const Voxels& voxels, const TiledLevel& level, int column, int row);
    /// Clears the floors that are clear for a taller agent, which can place the same obstacle a little further off.
    void clear_like(const Floors& taller);

    int size() const { return size_; }
    /// Metres by which the ground can differ between cells that touch.
    float reach() const { return reach_; }
    std::size_t count() const { return starts_.back(); }
    const Floor& operator[](std::uint32_t floor) const { return floors_[floor]; }
    std::uint32_t index_of(const Floor& floor) const { return static_cast<std::uint32_t>(&floor - floors_.data()); }
    /// A cell's floors run upwards from its start to the next cell's.
    std::uint32_t start(int cell) const { return starts_[cell]; }
    /// Whether the agent's whole body fits at the floor's centre.
    bool is_clear(const Floor& floor) const { return floor.clearance >= radius_ * radius_; }
    /// The floors near obstacles, some more than once. All that are not clear are among them.
    std::span<const FloorAt> margin() const { return margin_; }
    /// The floor must have one.
    const Obstacle& obstacle(const Floor& floor) const { return obstacles_[floor.obstacle]; }
    const FieldBans& bans() const { return bans_; }
    /// Whether the bans took any floor away.
    bool lost_any() const { return lost_any_; }

    /// The floor of a cell that continues ground at `height` in a cell nearby; null if there is none.
    const Floor* near(int x, int z, float height) const {
        const Floor* best = nullptr;
        float best_gap = reach_;
        for (std::uint32_t floor = starts_[z * size_ + x]; floor < starts_[z * size_ + x + 1]; ++floor) {
            const float gap = std::abs(floors_[floor].height - height);
            if (gap > best_gap) continue;
            best = &floors_[floor];
            best_gap = gap;
        }
        return best;
    }
    /// Whether a cell has a clear floor at exactly a height.
    bool is_clear_at(int x, int z, float height) const {
        const Floor* floor = near(x, z, height);
        return floor != nullptr && floor->height == height && is_clear(*floor);
    }
    /// The ground at a point, in cells, on the storey that is at about `height` there.
    float height_at(Vec2 point, float height) const;
    /// A corner of cells on the rim of the clear ground, moved to exactly the agent's radius from the obstacles.
    Vec2 on_true_rim(int x, int z, float height) const;

private:
    void collect(const Voxels& voxels);
    void remove_banned();
    void link(int cell, int direction);
    void find_obstacles(const Voxels& voxels);
    void add_obstacles(const Voxels& voxels, FloorAt place);
    Obstacle obstacle_beside(const Voxels& voxels, FloorAt place, int direction) const;
    std::optional<Obstacle> ban_beside(const Voxels& voxels, FloorAt place, int direction) const;
    void spread_clearance();
    void hand_on(FloorAt from, std::uint32_t obstacle);

    int size_ = 0;
    float radius_ = 0; ///< Cells.
    float climb_ = 0;
    float headroom_ = 0;
    float reach_ = 0;
    FieldBans bans_;
    bool lost_any_ = false;
    std::vector<std::uint32_t> starts_;
    std::vector<Floor> floors_;
    std::vector<Obstacle> obstacles_;
    std::vector<FloorAt> finders_; ///< For each obstacle, the floor beside it.
    std::vector<FloorAt> margin_;
};

} // namespace troupe::bake

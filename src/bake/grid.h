// How a level is cut into tiles and cells.
#pragma once

#include <troupe/nav/detail/triangle_mesh.h>
#include <troupe/nav/navmesh_def.h>

#include <cstdint>

namespace troupe::bake {

using nav::TriangleMesh;

inline constexpr std::int32_t units_per_cell = 1024;
inline constexpr std::uint32_t none = ~0U;
inline constexpr float rounding = 1e-3f; ///< Metres allowed at a limit, so that a step of exactly the climb passes.
inline constexpr float slope_allowance = 0.05f; ///< Degrees, so that rounding cannot split ground at exactly the limit.

/// A tile is baked in a *field*: its own cells, and a border of its neighbours' that is wide enough for both to agree
/// on the ground where they meet. Positions count from the field's corner, so distance from the origin costs nothing.
struct Grid {
    Lattice lattice{};
    AgentSize agent{};
    float cell = 0; ///< Metres.
    int tile_cells = 0;
    int border_cells = 0;
    int columns = 0;
    int rows = 0;

    int field_cells() const { return tile_cells + 2 * border_cells; }
    float radius_in_cells() const { return agent.radius / cell; }
    LatticePoint field_corner(int column, int row) const {
        return {(column * tile_cells - border_cells) * units_per_cell,
                (row * tile_cells - border_cells) * units_per_cell};
    }
    NavMeshDef empty_mesh() const {
        return {.lattice = lattice,
                .agent = agent,
                .tile_size = tile_cells * units_per_cell,
                .columns = columns,
                .rows = rows};
    }
};

inline Vec2 in_cells(LatticePoint point) { return (point - LatticePoint{}) * (1.0f / units_per_cell); }

/// std::floor and std::ceil are library calls on plain x86-64.
constexpr int round_down(double value) {
    const int whole = static_cast<int>(value);
    return whole > value ? whole - 1 : whole;
}
constexpr int round_up(double value) { return -round_down(-value); }

} // namespace troupe::bake

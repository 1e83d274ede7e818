// Polygons as files give them: in metres, of any shape and number, each naming its neighbours.
#pragma once

#include <troupe/core/result.h>
#include <troupe/nav/navmesh_def.h>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace troupe::exchange {

/// No coordinate in a file may be larger than this, in metres.
inline constexpr double farthest = 1e6;

struct LooseCorner {
    static constexpr std::uint32_t wall = ~0U;
    static constexpr std::uint32_t portal = ~1U; ///< To be settled by join_portals().

    double x = 0;
    double z = 0;
    float height = 0;
    std::uint32_t beyond = wall; ///< The polygon across the edge from here to the next corner.
};

using Triangle = std::array<Vec3, 3>;

struct LoosePolygon {
    std::vector<LooseCorner> corners{}; ///< With the ground to the right of each edge. None if it is left out.
    std::vector<Triangle> relief{};     ///< The ground's true shape, if the file gives one.
    int line = 0;
    AreaId area = AreaId::ground;

    const LooseCorner& after(std::size_t corner) const { return corners[(corner + 1) % corners.size()]; }
    /// Turns it to run the other way round.
    void reverse();
};

/// Square tiles that a file's polygons may keep to.
struct LooseTiling {
    double x = 0; ///< Of any tile's corner.
    double z = 0;
    double size = 0;
};

struct LooseMesh {
    std::vector<LoosePolygon> polygons{};
    AgentSize agent{};
    std::optional<LooseTiling> tiling{};
};

/// Joins portal edges wherever two face each other on one line along x or z at about the same height, splitting them
/// at each other's ends. What is left of them becomes wall.
void join_portals(LooseMesh& mesh);

/// Puts the polygons on a lattice and into tiles. Two are joined where each names the other across the same edge.
Result<NavMeshDef> assemble(const LooseMesh& mesh, std::string_view name, Report* warnings);

} // namespace troupe::exchange

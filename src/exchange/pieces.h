// Polygons on the lattice, on their way from a LooseMesh into tiles.
#pragma once

#include "loose_mesh.h"

#include <map>
#include <set>
#include <span>

namespace troupe::exchange {

/// Two pieces are joined where they share two vertices, as in a TileDef.
struct Corner {
    std::uint32_t vertex = 0;
    LatticePoint at{};
    float height = 0;
};

/// A loose polygon, or a part of one.
struct Piece {
    std::vector<Corner> corners{};
    std::uint32_t source = 0; ///< The loose polygon.

    const Corner& after(std::size_t corner) const { return corners[(corner + 1) % corners.size()]; }
};

/// Where the lattice and its tiles lie.
struct Frame {
    double x = 0;
    double z = 0;
    double unit = 1;
    std::int32_t tile_size = 0;

    /// Both coordinates are even, so the middle of an edge is on the lattice too.
    LatticePoint place(const LooseCorner& corner) const {
        return {2 * round_to_lattice((corner.x - x) / unit / 2), 2 * round_to_lattice((corner.z - z) / unit / 2)};
    }
};

/// The loose polygons that did not go in as the file has them.
struct Flaws {
    std::set<std::uint32_t> unanswered{}; ///< They name a neighbour that does not name them across the same edge.
    std::set<std::uint32_t> misshapen{};  ///< They cross themselves or run the wrong way round, and are left out.
};

/// A piece for each polygon, with vertices that join exactly those that name each other.
std::vector<Piece> weld(const LooseMesh& mesh, const Frame& frame, Flaws& flaws);

/// Makes every piece one that a TileDef accepts, and keeps the joins between them.
void repair(std::vector<Piece>& pieces, Flaws& flaws);

/// The pieces of each tile, by row and column.
using TiledPieces = std::map<std::pair<std::int32_t, std::int32_t>, std::vector<Piece>>;

/// Cuts repaired pieces along the tiles' borders, which calls for another repair. None if that makes over `most`.
std::optional<TiledPieces> cut_into_tiles(std::vector<Piece> pieces, std::int32_t tile_size, std::size_t most);

/// Samples of a relief under a repaired piece; none if the piece's corners tell its shape well enough.
std::optional<HeightPatchDef> fit_patch(const Piece& piece, std::span<const Triangle> relief, const Frame& frame);

} // namespace troupe::exchange

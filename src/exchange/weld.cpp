// From neighbours that are named to vertices that are shared.
#include "pieces.h"

#include <troupe/core/detail/disjoint_sets.h>

#include <algorithm>
#include <tuple>

namespace troupe::exchange {
namespace {

// An edge that names a neighbour.
struct Claim {
    std::uint32_t polygon;
    const LooseCorner* from;
    const LooseCorner* to;
    std::uint32_t from_vertex;
    std::uint32_t to_vertex;

    auto key() const { return std::tuple{polygon, from->beyond, from->x, from->z, to->x, to->z}; }
    auto key_of_answer() const { return std::tuple{from->beyond, polygon, to->x, to->z, from->x, from->z}; }
};

// A wall with ground on both sides would vanish if the ground goes round both of its ends, since the two sides then
// share two vertices. A corner in the middle of each side keeps them apart.
void keep_walls(std::vector<Piece>& pieces, const std::vector<bool>& is_open, std::uint32_t vertex_count) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> walls;
    std::size_t edge = 0;
    for (const Piece& piece : pieces) {
        for (std::size_t i = 0; i < piece.corners.size(); ++i) {
            if (!is_open[edge++]) walls.emplace_back(piece.corners[i].vertex, piece.after(i).vertex);
        }
    }
    std::ranges::sort(walls);
    for (Piece& piece : pieces) {
        std::vector<Corner> corners;
        for (std::size_t i = 0; i < piece.corners.size(); ++i) {
            const Corner& from = corners.emplace_back(piece.corners[i]);
            const Corner& to = piece.after(i);
            if (!std::ranges::binary_search(walls, std::pair{to.vertex, from.vertex})) continue;
            corners.push_back({vertex_count++,
                               {(from.at.x + to.at.x) / 2, (from.at.z + to.at.z) / 2},
                               (from.height + to.height) / 2});
        }
        piece.corners = std::move(corners);
    }
}

} // namespace

std::vector<Piece> weld(const LooseMesh& mesh, const Frame& frame, Flaws& flaws) {
    std::vector<Piece> pieces;
    std::vector<Claim> claims;
    std::uint32_t count = 0; // Every corner starts as a vertex of its own.
    for (std::uint32_t index = 0; index < mesh.polygons.size(); ++index) {
        const LoosePolygon& polygon = mesh.polygons[index];
        Piece& piece = pieces.emplace_back(Piece{.source = index});
        const auto sides = static_cast<std::uint32_t>(polygon.corners.size());
        for (std::uint32_t i = 0; i < sides; ++i) {
            const LooseCorner& corner = polygon.corners[i];
            piece.corners.push_back({count + i, frame.place(corner), corner.height});
            if (corner.beyond >= mesh.polygons.size() || mesh.polygons[corner.beyond].corners.empty()) continue;
            claims.push_back({index, &corner, &polygon.after(i), count + i, count + (i + 1) % sides});
        }
        count += sides;
    }

    std::ranges::sort(claims, {}, [](const Claim& claim) { return std::pair{claim.key(), claim.from_vertex}; });
    DisjointSets vertices{count};
    std::vector<bool> is_open(count);
    for (const Claim& claim : claims) {
        const auto answer = std::ranges::lower_bound(claims, claim.key_of_answer(), {}, &Claim::key);
        if (answer == claims.end() || answer->key() != claim.key_of_answer()) {
            flaws.unanswered.insert(claim.polygon);
            continue;
        }
        is_open[claim.from_vertex] = true;
        vertices.join(claim.from_vertex, answer->to_vertex);
        vertices.join(claim.to_vertex, answer->from_vertex);
    }
    for (Piece& piece : pieces) {
        for (Corner& corner : piece.corners) corner.vertex = vertices.find(corner.vertex);
    }
    keep_walls(pieces, is_open, count);
    return pieces;
}

} // namespace troupe::exchange

// Cuts pieces along the borders of tiles.
#include "pieces.h"

#include <algorithm>
#include <utility>

namespace troupe::exchange {
namespace {

using Axis = std::int32_t LatticePoint::*;

class Cutter {
public:
    Cutter(std::int32_t tile_size, std::uint32_t free_vertex) : tile_size_(tile_size), free_vertex_(free_vertex) {}

    // Calls `take` with each part, and with its column or row.
    void slice(Piece piece, Axis axis, const auto& take) {
        const auto [low, high] =
            std::ranges::minmax(piece.corners, {}, [&](const Corner& one) { return one.at.*axis; });
        std::int32_t strip = low.at.*axis / tile_size_;
        for (; (strip + 1) * tile_size_ < high.at.*axis; ++strip) {
            take(cut_off(piece, axis, (strip + 1) * tile_size_), strip);
        }
        take(std::move(piece), strip);
    }

private:
    // Returns what lies below the line, and leaves the rest in the piece.
    Piece cut_off(Piece& piece, Axis axis, std::int32_t line) {
        Piece below{.source = piece.source};
        std::vector<Corner> above;
        for (std::size_t i = 0; i < piece.corners.size(); ++i) {
            const Corner& from = piece.corners[i];
            const Corner& to = piece.after(i);
            if (from.at.*axis <= line) below.corners.push_back(from);
            if (from.at.*axis >= line) above.push_back(from);
            const bool rises = from.at.*axis < to.at.*axis;
            const Corner& low = rises ? from : to;
            const Corner& high = rises ? to : from;
            if (low.at.*axis < line && line < high.at.*axis) {
                above.push_back(below.corners.emplace_back(crossing(low, high, axis, line)));
            }
        }
        piece.corners = std::move(above);
        return below;
    }

    // The pieces on both sides of an edge get the same point and the same vertex.
    Corner crossing(const Corner& low, const Corner& high, Axis axis, std::int32_t line) {
        const auto [known, is_new] = crossings_.try_emplace({low.vertex, high.vertex}, free_vertex_);
        if (is_new) ++free_vertex_;
        const double share = static_cast<double>(line - low.at.*axis) / (high.at.*axis - low.at.*axis);
        LatticePoint at{low.at.x + round_to_lattice((high.at.x - low.at.x) * share),
                        low.at.z + round_to_lattice((high.at.z - low.at.z) * share)};
        at.*axis = line;
        return {known->second, at, low.height + (high.height - low.height) * static_cast<float>(share)};
    }

    std::int32_t tile_size_;
    std::uint32_t free_vertex_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> crossings_;
};

} // namespace

std::optional<TiledPieces> cut_into_tiles(std::vector<Piece> pieces, std::int32_t tile_size, std::size_t most) {
    std::uint32_t free_vertex = 0;
    for (const Piece& piece : pieces) {
        for (const Corner& corner : piece.corners) free_vertex = std::max(free_vertex, corner.vertex + 1);
    }
    Cutter cutter{tile_size, free_vertex};
    TiledPieces tiles;
    std::size_t count = 0;
    for (Piece& piece : pieces) {
        cutter.slice(std::move(piece), &LatticePoint::x, [&](Piece strip, std::int32_t column) {
            cutter.slice(std::move(strip), &LatticePoint::z, [&](Piece part, std::int32_t row) {
                tiles[{row, column}].push_back(std::move(part));
                ++count;
            });
        });
        if (count > most) return std::nullopt;
    }
    return tiles;
}

} // namespace troupe::exchange

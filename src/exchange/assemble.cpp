// From a LooseMesh to a NavMeshDef: picks the lattice and the tiles, and fills them.
#include "pieces.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace troupe::exchange {
namespace {

// Corners fall on every second lattice point, so a coordinate with five decimals is exact.
constexpr double finest_unit = 2.5e-6;
constexpr double max_units = 1 << 29;
constexpr int max_tiles_across = 256;
// Of a tile that has neighbours: joining them adds more.
constexpr std::size_t max_piece_corners = TileDef::max_corners / 3;
constexpr std::size_t max_warnings = 10;

struct Box {
    double west = std::numeric_limits<double>::max();
    double north = west;
    double east = -west;
    double south = -west;
};

Box box_of(const LooseMesh& mesh) {
    Box box;
    for (const LoosePolygon& polygon : mesh.polygons) {
        for (const LooseCorner& corner : polygon.corners) {
            box = {std::min(box.west, corner.x), std::min(box.north, corner.z), std::max(box.east, corner.x),
                   std::max(box.south, corner.z)};
        }
    }
    return box;
}

// A frame with one tile that reaches from a point to the far sides of the box.
Frame frame_from(double x, double z, const Box& box) {
    Frame frame{x, z, finest_unit};
    const double extent = std::max(box.east - x, box.south - z);
    while (extent / frame.unit > max_units) frame.unit *= 2;
    frame.tile_size = round_to_lattice(extent / frame.unit) + 4;
    return frame;
}

std::optional<Frame> frame_of(const LooseTiling& tiling, const Box& box) {
    constexpr double slack = 1e-9; // A corner on a border may lie a hair before it.
    const auto border_before = [&](double place, double any) {
        return any + std::floor((place - any) / tiling.size + slack) * tiling.size;
    };
    Frame frame = frame_from(border_before(box.west, tiling.x), border_before(box.north, tiling.z), box);
    const double size = 2 * std::round(tiling.size / frame.unit / 2);
    const double across = frame.tile_size / std::max(size, 1.0) + 1;
    if (size < 1024 || size > max_units / 2 || across * across > NavMeshDef::max_grid_tiles / 16.0) return std::nullopt;
    frame.unit = tiling.size / size;
    frame.tile_size = static_cast<std::int32_t>(size);
    return frame;
}

// Of a few sizes just above the least, the one whose borders pass furthest from every corner. That avoids tiny pieces,
// and walls that lie on a border, where the ground on their two sides would be joined.
std::int32_t clear_tile_size(const std::vector<std::int32_t>& sorted_coordinates, std::int32_t least) {
    constexpr std::int32_t tries = 128;
    std::int32_t best = least;
    std::int32_t best_gap = -1;
    for (std::int32_t attempt = 0; attempt < tries; ++attempt) {
        const std::int32_t size = least + attempt * (least / (8 * tries) | 1);
        std::int32_t gap = size;
        for (std::int32_t border = size; border <= sorted_coordinates.back(); border += size) {
            const auto next = std::ranges::lower_bound(sorted_coordinates, border);
            gap = std::min({gap, *next - border, next == sorted_coordinates.begin() ? gap : border - *(next - 1)});
        }
        if (gap <= best_gap) continue;
        best = size;
        best_gap = gap;
    }
    return best;
}

std::size_t corner_count(const std::vector<Piece>& pieces) {
    std::size_t count = 0;
    for (const Piece& piece : pieces) count += piece.corners.size();
    return count;
}

class Assembler {
public:
    explicit Assembler(const LooseMesh& mesh) : mesh_(&mesh) {}

    const Flaws& flaws() const { return flaws_; }

    // None unless every polygon keeps to one tile.
    std::optional<NavMeshDef> in_given_tiles(const Frame& frame) {
        const std::vector<Piece> pieces = start(frame);
        return fill_tiles(pieces, pieces.size());
    }

    // As few as will hold it. None if it is too dense somewhere for any.
    std::optional<NavMeshDef> in_own_tiles(const Frame& frame) {
        const std::vector<Piece> pieces = start(frame);
        const std::size_t corners = corner_count(pieces);
        if (corners <= TileDef::max_corners) return fill_tiles(pieces, pieces.size());

        std::vector<std::int32_t> coordinates;
        for (const Piece& piece : pieces) {
            for (const Corner& corner : piece.corners)
                coordinates.insert(coordinates.end(), {corner.at.x, corner.at.z});
        }
        std::ranges::sort(coordinates);
        const auto fewest = static_cast<int>(std::sqrt(static_cast<double>(corners) / max_piece_corners)) + 1;
        for (int across = fewest; across <= max_tiles_across; across += (across + 1) / 2) {
            frame_.tile_size = clear_tile_size(coordinates, frame.tile_size / across + 1);
            if (auto def = fill_tiles(pieces, 8 * pieces.size())) return def;
        }
        return std::nullopt;
    }

private:
    std::vector<Piece> start(const Frame& frame) {
        frame_ = frame;
        flaws_ = {};
        std::vector<Piece> pieces = weld(*mesh_, frame, flaws_);
        repair(pieces, flaws_);
        return pieces;
    }

    std::optional<NavMeshDef> fill_tiles(const std::vector<Piece>& pieces, std::size_t max_pieces) {
        auto tiles = cut_into_tiles(pieces, frame_.tile_size, max_pieces);
        if (!tiles) return std::nullopt;
        Flaws flaws = flaws_;
        for (auto& [place, parts] : *tiles) {
            repair(parts, flaws);
            if (corner_count(parts) > (tiles->size() == 1 ? TileDef::max_corners : max_piece_corners))
                return std::nullopt;
        }
        flaws_ = std::move(flaws);
        NavMeshDef def{.lattice = {{static_cast<float>(frame_.x), 0, static_cast<float>(frame_.z)}, frame_.unit},
                       .agent = mesh_->agent,
                       .tile_size = frame_.tile_size};
        for (const auto& [place, parts] : *tiles) {
            const TileDef& tile = def.tiles.emplace_back(make_tile(place.second, place.first, parts));
            def.columns = std::max(def.columns, tile.column + 1);
            def.rows = std::max(def.rows, tile.row + 1);
        }
        return def;
    }

    TileDef make_tile(std::int32_t column, std::int32_t row, const std::vector<Piece>& pieces) const {
        TileDef tile{.column = column, .row = row};
        std::unordered_map<std::uint32_t, std::uint16_t> indices;
        for (const Piece& piece : pieces) {
            for (const Corner& corner : piece.corners) {
                const auto [index, is_new] =
                    indices.try_emplace(corner.vertex, static_cast<std::uint16_t>(tile.x.size()));
                tile.corners.push_back(index->second);
                if (!is_new) continue;
                tile.x.push_back(corner.at.x);
                tile.z.push_back(corner.at.z);
                tile.heights.push_back(corner.height);
            }
            tile.sides.push_back(static_cast<std::uint8_t>(piece.corners.size()));
            tile.area_of.push_back(mesh_->polygons[piece.source].area);
            auto patch = fit_patch(piece, mesh_->polygons[piece.source].relief, frame_);
            tile.patch_of.push_back(patch ? static_cast<std::uint16_t>(tile.patches.size()) : TileDef::no_patch);
            if (patch) tile.patches.push_back(std::move(*patch));
        }
        return tile;
    }

    const LooseMesh* mesh_;
    Frame frame_;
    Flaws flaws_;
};

void warn_of(const LooseMesh& mesh, const std::set<std::uint32_t>& polygons, std::string_view flaw,
             std::string_view name, Report& report) {
    std::size_t told = 0;
    for (const std::uint32_t index : polygons) {
        const LoosePolygon& polygon = mesh.polygons[index];
        ++told;
        const bool is_last = told == max_warnings && polygons.size() > told;
        report.warning(name, polygon.line,
                       fmt::format("the polygon with a corner at x {:g}, z {:g} {}{}", polygon.corners[0].x,
                                   polygon.corners[0].z, flaw,
                                   is_last ? fmt::format(" (and {} more like it)", polygons.size() - told) : ""));
        if (is_last) break;
    }
}

} // namespace

Result<NavMeshDef> assemble(const LooseMesh& mesh, std::string_view name, Report* warnings) {
    const Box box = box_of(mesh);
    if (box.west > box.east) return Error{name, 0, "it holds no ground"};
    Assembler assembler{mesh};
    std::optional<NavMeshDef> def;
    if (const auto frame = mesh.tiling ? frame_of(*mesh.tiling, box) : std::nullopt) {
        def = assembler.in_given_tiles(*frame);
    }
    // Whole metres are exact as floats.
    if (!def) def = assembler.in_own_tiles(frame_from(std::floor(box.west), std::floor(box.north), box));

    Report report;
    warn_of(mesh, assembler.flaws().unanswered,
            "names a neighbour that does not name it across the same edge, so that edge is a wall", name, report);
    warn_of(mesh, assembler.flaws().misshapen, "crosses itself or runs the wrong way round, and is left out", name,
            report);
    if (!def) report.error(name, 0, "too many of its polygons meet in one place to fit in a tile");
    if (def && std::ranges::all_of(def->tiles, [](const TileDef& tile) { return tile.sides.empty(); })) {
        report.error(name, 0, "it holds no ground");
    }
    if (const auto done = report.finish(warnings); !done) return done.error();
    return std::move(*def);
}

} // namespace troupe::exchange

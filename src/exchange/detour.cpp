// Reads a Detour navmesh set: a header, then each tile behind its reference and its size.
#include "detour_tile.h"

#include <troupe/exchange/readers.h>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace troupe::exchange {
namespace {

constexpr std::uint32_t set_magic = magic_of("MSET");
constexpr std::array cache_magics{magic_of("TSET"), magic_of("DTLR")};
constexpr std::uint32_t set_version = 1;
constexpr std::size_t max_errors = 20;

// Offsets in the set's header, which ends with a dtNavMeshParams.
namespace header {
constexpr std::size_t version = 4, tiles = 8, origin = 12, tile_width = 24, tile_depth = 28, size = 40;
}

// What stands before each tile.
struct Preamble {
    std::size_t size_offset;
    std::size_t size;
};

// A 32-bit reference; a 64-bit one with padding after the size; and one without.
constexpr std::array<Preamble, 3> preambles{{{4, 8}, {8, 16}, {8, 12}}};

// In the byte order that makes the first word one of Detour's.
std::optional<Numbers> numbers_of(ByteView file) {
    for (const bool big_endian : {false, true}) {
        const Numbers numbers{file, big_endian};
        const std::uint32_t magic = numbers.u32(0);
        if (magic == set_magic || magic == tile_magic || std::ranges::count(cache_magics, magic) > 0) return numbers;
    }
    return std::nullopt;
}

Result<Preamble> check_header(Numbers file) {
    if (file.bytes.size() < header::size) return Error{"the file is cut short in its header"};
    if (file.u32(header::version) != set_version) {
        return Error{
            fmt::format("the set's version is {}, not {}; {}", file.u32(header::version), set_version, foreign_layout)};
    }
    if (file.u32(header::tiles) == 0) return Error{"the set holds no tiles"};
    for (const Preamble preamble : preambles) {
        if (file.u32(header::size + preamble.size) == tile_magic) return preamble;
    }
    if (file.bytes.size() < header::size + preambles[1].size + 4) return Error{"the file is cut short in tile 1"};
    return Error{fmt::format("no tile follows the header; {}", foreign_layout)};
}

std::vector<DetourTile> read_set(Numbers file, std::string_view name, Report& report) {
    const auto preamble = check_header(file);
    if (!preamble) {
        report.add(preamble.error().at(name));
        return {};
    }
    std::vector<DetourTile> tiles;
    std::set<std::array<std::uint32_t, 3>> places;
    const std::uint64_t count = file.u32(header::tiles);
    std::uint64_t offset = header::size;
    for (std::uint64_t number = 1; number <= count; ++number) {
        const auto refuse = [&](std::string_view cause) {
            report.error(name, 0, fmt::format("tile {} of {}: {}", number, count, cause));
        };
        const std::uint64_t size = file.u32(offset + preamble->size_offset);
        offset += preamble->size;
        if (offset + size > file.bytes.size()) {
            refuse("the file is cut short");
            break;
        }
        const Numbers data{file.bytes.subspan(offset, size), file.big_endian};
        offset += size;
        auto tile = read_detour_tile(data);
        if (tile && !places.insert(tile->place).second) tile = Error{"an earlier tile has the same place and layer"};
        if (tile) {
            tiles.push_back(std::move(*tile));
            continue;
        }
        refuse(tile.error().cause());
        // After a wrong size, or in another layout, what follows is noise.
        if (tile.error().cause().ends_with(foreign_layout) || report.diagnostics().size() >= max_errors) break;
    }
    if (!report.failed() && offset < file.bytes.size()) {
        report.warning(name, 0, fmt::format("{} bytes after the last tile are ignored", file.bytes.size() - offset));
    }
    return tiles;
}

// Each tile works out its borders in floats, so neighbours disagree in the last digits. This makes them agree.
class Aligner {
public:
    Aligner(double origin, double tile_size, double tolerance)
        : origin_(origin), tile_size_(tile_size), tolerance_(tolerance) {}

    bool is_tiled() const { return std::abs(origin_) <= farthest && tile_size_ > 0 && tile_size_ <= farthest; }

    // For the two ends of a portal. It need not be on a border: layers of a tile meet within it.
    void add_line(double one_end, double other_end) {
        if (std::abs(one_end - other_end) <= tolerance_ && !line_near(one_end)) lines_.insert(one_end);
    }

    double aligned(double place) const { return line_near(place).value_or(place); }

private:
    std::optional<double> line_near(double place) const {
        if (is_tiled()) {
            const double border = origin_ + std::round((place - origin_) / tile_size_) * tile_size_;
            if (std::abs(border - place) <= tolerance_) return border;
        }
        const auto line = lines_.lower_bound(place - tolerance_);
        return line != lines_.end() && *line <= place + tolerance_ ? std::optional{*line} : std::nullopt;
    }

    double origin_;
    double tile_size_;
    double tolerance_;
    std::set<double> lines_;
};

void align_tiles(Numbers file, float cell, LooseMesh& mesh) {
    const Vec3 origin = file.point(header::origin);
    const float width = file.real(header::tile_width);
    const float depth = file.real(header::tile_depth);
    const double tolerance = cell > 0 ? cell / 16 : 0.01;
    Aligner across{origin.x, width, tolerance};
    Aligner down{origin.z, depth, tolerance};
    for (const LoosePolygon& polygon : mesh.polygons) {
        for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
            if (polygon.corners[i].beyond != LooseCorner::portal) continue;
            across.add_line(polygon.corners[i].x, polygon.after(i).x);
            down.add_line(polygon.corners[i].z, polygon.after(i).z);
        }
    }
    for (LoosePolygon& polygon : mesh.polygons) {
        for (LooseCorner& corner : polygon.corners) {
            corner.x = across.aligned(corner.x);
            corner.z = down.aligned(corner.z);
        }
    }
    if (width == depth && across.is_tiled() && down.is_tiled()) mesh.tiling = {origin.x, origin.z, width};
}

// What the marks of a file's polygons and connections mean.
class Legend {
public:
    explicit Legend(const std::vector<DetourTile>& tiles) {
        std::set<std::uint8_t> used;
        for (const DetourTile& tile : tiles) {
            for (const DetourMarks& marks : tile.marks) {
                used.insert(marks.area);
                uses_flags_ = uses_flags_ || marks.has_flags;
            }
        }
        // Recast gives plain ground the highest id, and RecastDemo turns that into 0.
        used.erase(used.contains(max_areas - 1) ? max_areas - 1 : 0);
        for (const std::uint8_t id : used) {
            ids_[id] = static_cast<AreaId>(areas_.size());
            areas_.push_back({.name = fmt::format("area {}", id)});
        }
    }

    const std::vector<AreaDef>& areas() const { return areas_; }
    AreaId area(DetourMarks marks) const { return ids_[marks.area]; }
    // A file with no flags at all was not saved for filters to read.
    bool is_disabled(DetourMarks marks) const { return uses_flags_ && !marks.has_flags; }

private:
    std::vector<AreaDef> areas_{{.name = "ground"}};
    std::array<AreaId, max_areas> ids_{};
    bool uses_flags_ = false;
};

LooseMesh gather(std::vector<DetourTile>& tiles, const Legend& legend, std::string_view name, Report& report) {
    LooseMesh mesh{.agent = tiles.front().agent};
    std::size_t disabled = 0;
    for (DetourTile& tile : tiles) {
        const auto first = static_cast<std::uint32_t>(mesh.polygons.size());
        for (std::size_t i = 0; i < tile.polygons.size(); ++i) {
            LoosePolygon& polygon = mesh.polygons.emplace_back(std::move(tile.polygons[i]));
            polygon.area = legend.area(tile.marks[i]);
            if (legend.is_disabled(tile.marks[i]) && !polygon.corners.empty()) {
                polygon = {};
                ++disabled;
            }
            for (LooseCorner& corner : polygon.corners) {
                if (corner.beyond < LooseCorner::portal) corner.beyond += first;
            }
        }
    }
    if (disabled > 0) {
        report.warning(name, 0,
                       fmt::format("{} {} left out: with no flags, no Detour filter passes it", disabled,
                                   disabled == 1 ? "polygon is" : "polygons are"));
    }
    return mesh;
}

std::vector<LinkDef> gather_links(const std::vector<DetourTile>& tiles, const Legend& legend) {
    std::vector<LinkDef> links;
    std::map<std::uint32_t, int> uses;
    for (const DetourTile& tile : tiles) {
        for (const DetourConnection& connection : tile.connections) {
            LinkDef& link = links.emplace_back(connection.link);
            link.name = fmt::format("link {}", connection.user_id);
            if (const int use = ++uses[connection.user_id]; use > 1) link.name += fmt::format(" #{}", use);
            link.area = legend.areas()[static_cast<std::size_t>(legend.area(connection.marks))].name;
            link.open = !legend.is_disabled(connection.marks);
        }
    }
    return links;
}

} // namespace

bool recognizes_detour(ByteView file) { return numbers_of(file).has_value(); }

Result<NavMeshDef> read_detour(ByteView file, std::string_view name, Report* warnings) {
    const auto numbers = numbers_of(file);
    if (!numbers) return Error{name, 0, "this is not a Detour navmesh set, as RecastDemo saves one"};
    if (std::ranges::count(cache_magics, numbers->u32(0)) > 0) {
        return Error{name, 0,
                     "this is a Detour tile cache, which holds compressed voxels and no polygons: build its tiles and "
                     "save the navmesh, or bake the level with Troupe"};
    }
    Report report;
    std::vector<DetourTile> tiles;
    if (numbers->u32(0) == set_magic) {
        tiles = read_set(*numbers, name, report);
    } else if (auto tile = read_detour_tile(*numbers)) {
        tiles.push_back(std::move(*tile));
    } else {
        report.add(tile.error().at(name));
    }
    if (report.failed()) return report.finish().error();

    const Legend legend{tiles};
    LooseMesh mesh = gather(tiles, legend, name, report);
    if (tiles.size() > 1) align_tiles(*numbers, tiles.front().cell, mesh);
    join_portals(mesh);
    auto def = assemble(mesh, name, &report);
    if (!def) report.add(def.error());
    if (const auto done = report.finish(warnings); !done) return done.error();
    def->areas = legend.areas();
    def->links = gather_links(tiles, legend);
    return def;
}

} // namespace troupe::exchange

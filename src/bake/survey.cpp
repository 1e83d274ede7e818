// A quick look at a level, to lay out its grid and to tell the user when its units or axes seem wrong.
#include "survey.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

namespace troupe::bake {
namespace {

constexpr int default_tile_cells = 128;
constexpr int min_tile_cells = 8;
constexpr int max_tile_cells = 1024;
constexpr float max_radius_cells = 64;
constexpr double max_cells_across = 1e6; ///< Within the lattice's limit.

// Cells that a bake may have. Giving the cell's size shows that the user has thought about it.
constexpr double max_cells = 1.5e9;
constexpr double max_cells_if_asked = 2e10;
constexpr double max_cells_if_doubtful = 5e7;

constexpr float long_edge = 20; ///< Metres.

constexpr std::string_view centimetres_advice = "if it is in centimetres, use --scale 0.01";
constexpr std::string_view up_axis_advice =
    "the level seems to lie on its side; use --up z if, and only if, its file has Z up";
constexpr std::string_view upside_down_advice =
    "the level's floors face down; flip their normals, so that corners run anticlockwise seen from above";

float cell_of(const BakeDef& def) { return def.cell.value_or(def.agent.radius / 2); }
int asked_tile_cells(const BakeDef& def) {
    return def.tile ? round_down(*def.tile / cell_of(def) + 0.5f) : default_tile_cells;
}

} // namespace

Grid lay_cells(const BakeDef& def, Vec3 origin) {
    Grid grid{.agent = def.agent, .cell = cell_of(def)};
    grid.lattice = {.origin = origin, .unit = double{grid.cell} / units_per_cell};
    grid.border_cells = round_up(grid.radius_in_cells()) + 3;
    return grid;
}

int usual_tile_cells(const BakeDef& def) { return std::clamp(asked_tile_cells(def), min_tile_cells, max_tile_cells); }

Survey::Survey(const Geometry& geometry, const BakeDef& def) : def_(def), bounds_(geometry.bounds()) {
    const float level_enough = unit_vector(radians(def.agent.slope + slope_allowance)).x;
    std::size_t long_triangles = 0;
    for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
        const Vec3 a = geometry.vertices[geometry.indices[first]];
        const Vec3 u = geometry.vertices[geometry.indices[first + 1]] - a;
        const Vec3 v = geometry.vertices[geometry.indices[first + 2]] - a;
        const Vec3 normal = cross(u, v) * 0.5f;
        const float area = length(normal);
        if (normal.x >= area * level_enough) facing_x_ += area;
        if (normal.y >= area * level_enough) facing_y_ += area;
        if (std::abs(normal.z) >= area * level_enough) (normal.z > 0 ? facing_z_ : facing_minus_z_) += area;
        if (-normal.y >= area * level_enough) facing_down_ += area;
        footprint_ += double{std::max({std::abs(u.x), std::abs(v.x), std::abs(u.x - v.x)})} *
                      std::max({std::abs(u.z), std::abs(v.z), std::abs(u.z - v.z)});
        if (std::max(length_squared(u), length_squared(v)) > square(long_edge)) ++long_triangles;
    }
    long_share_ = static_cast<double>(long_triangles) / static_cast<double>(geometry.triangle_count());
}

bool Survey::seems_on_its_side() const {
    return std::max(facing_z_, facing_minus_z_) > 1.2 * std::max(facing_y_, facing_x_) &&
           bounds_.size().z < bounds_.size().y;
}

bool Survey::seems_centimetres() const { return long_share_ > 0.15 && bounds_.size().y > 50 * def_.agent.height; }

bool Survey::seems_upside_down() const { return facing_down_ > 4 * facing_y_; }

std::string Survey::size_text() const {
    const Vec3 size = bounds_.size();
    return fmt::format("the level is {} by {} m and {} m high", to_text(size.x), to_text(size.z), to_text(size.y));
}

Result<void> Survey::check_size(float cell) const {
    const Vec3 size = bounds_.size();
    if (std::max(size.x, size.z) / cell > max_cells_across || size.y > 10'000 * def_.agent.height) {
        return Error{fmt::format("{}, which is too large to bake; {}, or look for a stray triangle far from the rest",
                                 size_text(), centimetres_advice)};
    }
    const double cells = std::min(footprint_, double{size.x} * size.z) / cell / cell;
    const double limit = def_.cell ? max_cells_if_asked : seems_centimetres() ? max_cells_if_doubtful : max_cells;
    if (cells > limit) {
        return Error{fmt::format("{}, which makes {:.0f} million cells of {} m; {}; if it really is that large, {}",
                                 size_text(), cells / 1e6, to_text(cell), centimetres_advice,
                                 def_.cell ? "raise --cell" : "set --cell")};
    }
    if (def_.agent.radius / cell > max_radius_cells) {
        return Error{fmt::format("a cell of {} m is needlessly fine for a radius of {} m; raise --cell to about {}",
                                 to_text(cell), to_text(def_.agent.radius), to_text(def_.agent.radius / 2))};
    }
    return {};
}

Result<Grid> Survey::plan_grid(Report& warnings) const {
    Grid grid = lay_cells(def_, bounds_.min);
    if (const auto checked = check_size(grid.cell); !checked) return checked.error();
    const int across = round_down(bounds_.size().x / grid.cell) + 1;
    const int deep = round_down(bounds_.size().z / grid.cell) + 1;
    const int asked = asked_tile_cells(def_);
    const int useful = std::min(asked, std::max(across, deep));
    grid.tile_cells = std::clamp(useful, min_tile_cells, max_tile_cells);
    if (asked < min_tile_cells || useful > max_tile_cells) {
        warnings.warning({}, 0,
                         fmt::format("a tile has {} to {} cells a side, so --tile is taken as {} m", min_tile_cells,
                                     max_tile_cells, to_text(static_cast<float>(grid.tile_cells) * grid.cell)));
    }
    grid.columns = (across + grid.tile_cells - 1) / grid.tile_cells;
    grid.rows = (deep + grid.tile_cells - 1) / grid.tile_cells;
    if (static_cast<std::size_t>(grid.columns) * grid.rows > NavMeshDef::max_grid_tiles) {
        return Error{
            fmt::format("{}, which makes too many tiles; {}, or else raise --tile", size_text(), centimetres_advice)};
    }
    return grid;
}

std::string Survey::explain_emptiness(bool saw_floor, bool saw_ban) const {
    const auto cause = [&]() -> std::string {
        if (saw_ban) return "exclusion volumes or deep water leave no room; check --exclude, --water-level and --wade";
        if (seems_on_its_side()) return std::string{up_axis_advice};
        if (seems_upside_down()) return std::string{upside_down_advice};
        if (facing_y_ == 0) {
            return fmt::format("no triangle faces up within {} degrees; check --up, or raise --slope",
                               to_text(def_.agent.slope));
        }
        if (!saw_floor) {
            return fmt::format("no floor has {} m of headroom, and {}; lower --height, or raise --scale",
                               to_text(def_.agent.height), size_text());
        }
        return fmt::format("no floor is wide enough for a radius of {} m, and {}; lower --radius{}, or raise --scale "
                           "if the level is not in metres",
                           to_text(def_.agent.radius), size_text(), def_.cell ? " or --cell" : "");
    };
    return "nothing is walkable: " + cause();
}

void Survey::review(double area, bool thinned, Report& warnings) const {
    const auto warn = [&](std::string_view cause) { warnings.warning({}, 0, std::string{cause}); };
    if (seems_on_its_side()) {
        warn(up_axis_advice);
    } else if (seems_upside_down()) {
        warn(upside_down_advice);
    } else if (seems_centimetres()) {
        if (!def_.cell) warn(fmt::format("{}, with very large triangles; {}", size_text(), centimetres_advice));
    } else if (!thinned && area < 0.05 * facing_y_) {
        warn(fmt::format("only {:.3g} of {:.0f} square metres of floor are walkable, and {}; if it is too small for "
                         "the agent, raise --scale or lower --radius and --height",
                         area, facing_y_, size_text()));
    }
}

} // namespace troupe::bake

#include "picture/ground.h"

#include "io/console.h"
#include "picture/palette.h"
#include "picture/relief.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::cli {
namespace {

constexpr float min_height_range = 3; // So that a nearly flat level looks flat.
constexpr std::size_t max_marker_labels = 60;
constexpr std::size_t max_polygons_in_detail = 20'000;
constexpr std::array island_tints{rgb(0xf0a56b), rgb(0xb79ae0), rgb(0x8fce7a), rgb(0xee93b4),
                                  rgb(0x82aef0), rgb(0xd9c44e), rgb(0xbf9f86)};
constexpr Colour small_island_tint = rgb(0x8f9fb8);
constexpr std::size_t max_islands_in_legend = island_tints.size() + 1;

struct Polygon {
    PolygonId id = PolygonId::none;
    std::uint32_t island = 0;
    AreaId area = AreaId::ground;
    float height = 0;
    std::vector<Vec3> corners{};
    std::vector<Point> points{};
    std::vector<Point> walls{}; // Pairs of ends.
};

Polygon project(const PolygonView& source, const View& view) {
    Polygon polygon{.id = source.id,
                    .island = source.island,
                    .area = source.area,
                    .corners = {source.corners.begin(), source.corners.end()}};
    const std::size_t count = source.corners.size();
    for (std::size_t i = 0; i < count; ++i) {
        polygon.height += source.corners[i].y / static_cast<float>(count);
        polygon.points.push_back(view.at(source.corners[i]));
        // Every edge of closed ground counts as a wall, even inside it.
        if (source.neighbours[i] != PolygonId::none || source.island == no_island) continue;
        polygon.walls.push_back(polygon.points.back());
        polygon.walls.push_back(view.at(source.corners[(i + 1) % count]));
    }
    return polygon;
}

bool is_in_view(std::span<const Vec3> corners, const View& view) {
    Bounds bounds;
    for (const Vec3 corner : corners) bounds.include(corner);
    const Point least = view.at(bounds.min);
    const Point most = view.at(bounds.max);
    return view.box.overlaps({least.x, least.y, most.x, most.y});
}

/// The horizontal direction in which a polygon rises; zero if it is level.
Vec2 uphill(std::span<const Vec3> corners) {
    Vec3 normal;
    for (std::size_t i = 2; i < corners.size(); ++i)
        normal = normal + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    return normal.y != 0 ? flat(normal) * (-1 / normal.y) : Vec2{};
}

using Facet = std::array<Vec3, 3>;

/// A point of a polygon's plane, moved up or down onto its real ground.
Vec3 on_ground(const NavMesh& mesh, PolygonId polygon, Vec3 point) {
    const Location location{polygon, mesh.lattice().to_lattice(point)};
    return mesh.holds(location) ? Vec3{point.x, mesh.position(location).y, point.z} : point;
}

/// Halves a facet until no edge is over `longest` metres, and keeps the pieces that are in view.
void split(Facet facet, float longest, const View& view, std::vector<Facet>& facets) {
    if (!is_in_view(facet, view)) return;
    const auto edge = [&](std::size_t i) { return length(flat(facet[i] - facet[(i + 1) % 3])); };
    const std::size_t cut = std::ranges::max({0U, 1U, 2U}, {}, edge);
    if (edge(cut) <= longest) {
        facets.push_back(facet);
        return;
    }
    std::ranges::rotate(facet, facet.begin() + cut);
    const Vec3 middle = (facet[0] + facet[1]) * 0.5f;
    split({facet[0], middle, facet[2]}, longest, view, facets);
    split({middle, facet[1], facet[2]}, longest, view, facets);
}

/// Small triangles that follow a polygon's hills; none if its corners tell its shape to within `tolerance` metres.
std::vector<Facet> hills(const NavMesh& mesh, const Polygon& polygon, const View& view, float tolerance) {
    constexpr double longest_pixels = 26;
    constexpr float inset = 0.1f; // Keeps a corner inside the polygon, whatever the rounding.
    const std::vector<Vec3>& corners = polygon.corners;
    // Far from the origin, floats cannot halve a very short edge.
    const float longest = std::max(static_cast<float>(longest_pixels / view.scale), 1e-5f * length(corners[0]));
    std::vector<Facet> facets;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        split({corners[0], corners[i - 1], corners[i]}, longest, view, facets);
    }
    if (facets.size() + 2 <= corners.size()) return {};
    const Vec2 slope = uphill(corners);
    bool is_hilly = false;
    for (Facet& facet : facets) {
        const Vec3 middle = facet[0] + (facet[1] - facet[0] + (facet[2] - facet[0])) * (1.0f / 3);
        for (Vec3& corner : facet) {
            corner.y = on_ground(mesh, polygon.id, corner + (middle - corner) * inset).y;
            is_hilly =
                is_hilly || std::abs(corners[0].y + dot(flat(corner - corners[0]), slope) - corner.y) > tolerance;
        }
    }
    return is_hilly ? facets : std::vector<Facet>{};
}

/// Adding zero turns -0 into 0.
float to_tenths(float metres) { return std::round(metres * 10) / 10 + 0.0f; }

std::set<std::uint32_t> islands_under(const NavMesh& mesh, std::span<const Vec3> points) {
    std::set<std::uint32_t> islands;
    for (const Vec3 point : points) {
        if (const auto location = mesh.locate(point)) islands.insert(mesh.island(*location));
    }
    return islands;
}

} // namespace

Ground::Ground(NavMesh mesh) : Ground(std::move(mesh), {}) {}

Ground::Ground(NavMesh mesh, std::span<const Vec3> points)
    : mesh_(std::move(mesh)),
      islands_(islands_under(mesh_, points)),
      fixtures_(mesh_, [this](Vec3 point) { return shows(point); }) {
    mesh_.for_each_polygon([&](const PolygonView& polygon) {
        if (!shows(polygon.island)) return;
        for (const Vec3 corner : polygon.corners) bounds_.include(corner);
        if (polygon.area != AreaId::ground) areas_.insert(polygon.area);
    });
}

bool Ground::shows(Vec3 point) const {
    const auto location = mesh_.locate(point);
    return !location || shows(mesh_.island(*location));
}

Bounds Ground::frame(const Bounds& action) const {
    if (action.empty()) return bounds_;
    const auto span_of = [](const Bounds& bounds) { return std::max(bounds.size().x, bounds.size().z); };
    const float reach = std::max(0.12f * span_of(action), 20 * mesh_.agent_size().radius);
    Bounds framed = action;
    if (span_of(action) + 2 * reach > 0.7f * span_of(bounds_)) {
        framed.include(bounds_.min);
        framed.include(bounds_.max);
    } else {
        framed.include(
            {std::max(action.min.x - reach, bounds_.min.x), 0, std::max(action.min.z - reach, bounds_.min.z)});
        framed.include(
            {std::min(action.max.x + reach, bounds_.max.x), 0, std::min(action.max.z + reach, bounds_.max.z)});
    }
    return framed;
}

Colour Ground::colour(Kind kind, float height) const {
    const float range = std::max(bounds_.size().y, min_height_range);
    const float middle = (bounds_.min.y + bounds_.max.y) / 2;
    const double share = std::clamp(0.5 + (height - middle) / range, 0.0, 1.0);
    if (kind.area != AreaId::ground || kind.island == no_island) {
        const Colour tint = palette::of_area(static_cast<std::size_t>(kind.area));
        return kind.island == no_island ? mix(tint, palette::wall, 0.45)
                                        : mix(tint, palette::white, 0.35 + 0.25 * share);
    }
    if (kind.island == 0 || !islands_.empty()) return mix(palette::low_ground, palette::high_ground, share);
    const bool has_own_tint = areas_.empty() && kind.island <= island_tints.size();
    const Colour tint = has_own_tint ? island_tints[kind.island - 1] : small_island_tint;
    return mix(tint, palette::white, 0.1 + 0.4 * share);
}

void Ground::fill(Sheet& sheet, Kind kind, std::span<const Vec3> corners, std::span<const Point> points) const {
    const Vec2 up = normalized(uphill(corners));
    const auto [low, high] =
        std::ranges::minmax(corners, {}, [&](Vec3 corner) { return dot(flat(corner - corners[0]), up); });
    const float run = dot(flat(high - low), up);
    const View& view = sheet.view();
    if (run * view.scale < 6 || high.y - low.y < 0.02f * min_height_range) {
        sheet.canvas().fill(points, colour(kind, (low.y + high.y) / 2));
    } else {
        sheet.canvas().fill(
            points, Gradient{view.at(low), view.at(low + lift(up * run)), colour(kind, low.y), colour(kind, high.y)});
    }
}

void Ground::draw(Sheet& sheet) const {
    Canvas& canvas = sheet.canvas();
    const View& view = sheet.view();
    if (mesh_.geometry()) canvas.image(view.box, render_relief(*mesh_.geometry(), view));

    std::vector<Polygon> polygons;
    mesh_.for_each_polygon([&](const PolygonView& polygon) {
        if (shows(polygon.island) && is_in_view(polygon.corners, view)) polygons.push_back(project(polygon, view));
    });
    std::ranges::sort(polygons, {}, [](const Polygon& polygon) { return std::pair{polygon.height, polygon.id}; });
    const bool detailed = polygons.size() <= max_polygons_in_detail;
    const Pen wall{.colour = palette::wall, .width = std::clamp(0.1 * view.scale, 0.3, 1.3)};
    for (const Polygon& polygon : polygons) {
        const Kind kind{polygon.island, polygon.area};
        fill(sheet, kind, polygon.corners, polygon.points);
        for (const Facet& facet : hills(mesh_, polygon, view, std::max(bounds_.size().y, min_height_range) / 25)) {
            const std::array points{view.at(facet[0]), view.at(facet[1]), view.at(facet[2])};
            canvas.outline(points, {.colour = colour(kind, (facet[0].y + facet[1].y + facet[2].y) / 3)});
            fill(sheet, kind, facet, points);
        }
        // The outline also hides the seams between neighbours.
        const Colour edge = mix(colour(kind, polygon.height), palette::wall, detailed ? 0.1 : 0);
        canvas.outline(polygon.points, {.colour = edge, .width = 0.8});
        canvas.segments(polygon.walls, wall);
    }
    // Once more, faintly, so that a floor shows through the one above it.
    for (const Polygon& polygon : polygons) {
        if (detailed) canvas.segments(polygon.walls, {.colour = palette::wall.faded(0.25), .width = wall.width});
    }
    fixtures_.draw(sheet, !islands_.empty());
    for (const Marker& marker : mesh_.markers()) {
        draw_symbol(canvas, Symbol::marker, view.at(marker.position), palette::soft_ink);
    }
}

void Ground::label_markers(Sheet& sheet) const {
    if (mesh_.markers().size() > max_marker_labels) return;
    for (const Marker& marker : mesh_.markers()) {
        sheet.label(sheet.view().at(marker.position), marker.name, {.colour = palette::soft_ink, .size = 11});
    }
}

void Ground::add_legend(Sheet& sheet) const {
    sheet.legend_heading("Level");
    if (!bounds_.empty()) {
        sheet.legend_patch(
            colour({}, bounds_.min.y), colour({}, bounds_.max.y),
            fmt::format("ground, y {:.1f} to {:.1f} m", to_tenths(bounds_.min.y), to_tenths(bounds_.max.y)));
    }
    sheet.legend_line({.colour = palette::wall, .width = 1.3}, "wall or drop");
    if (mesh_.geometry())
        sheet.legend_patch(palette::solid, palette::solid, islands_.empty() ? "not walkable" : "out of reach");
    if (!mesh_.markers().empty()) sheet.legend_symbol(Symbol::marker, palette::soft_ink, "marker");
    add_area_legend(sheet);
    fixtures_.add_legend(sheet, !islands_.empty());
    add_island_legend(sheet);
}

void Ground::add_area_legend(Sheet& sheet) const {
    if (!areas_.empty()) sheet.legend_heading("Areas");
    for (const AreaId area : areas_) {
        const float cost = mesh_.cost(area);
        const Kind kind{cost == infinity ? no_island : 0, area};
        sheet.legend_patch(colour(kind, bounds_.min.y), colour(kind, bounds_.max.y),
                           fmt::format("{}: {}", mesh_.areas()[static_cast<std::size_t>(area)].name,
                                       cost == infinity ? "closed" : fmt::format("cost {}", cost)));
    }
}

void Ground::add_island_legend(Sheet& sheet) const {
    const std::size_t count = mesh_.stats().islands;
    if (!islands_.empty() || count < 2) return;
    const auto add = [&](std::uint32_t island, std::string_view text) {
        sheet.legend_patch(colour({island}, bounds_.min.y), colour({island}, bounds_.max.y), text);
    };
    sheet.legend_heading(mesh_.link_count() > 0 ? "Islands, with no way back" : "Islands, with no way between");
    const auto listed = static_cast<std::uint32_t>(std::min(count, areas_.empty() ? max_islands_in_legend : 1));
    for (std::uint32_t island = 0; island < listed; ++island)
        add(island, fmt::format("{:.0f} m²", mesh_.island_area(island)));
    if (count > listed) add(listed, counted(count - listed, "smaller one"));
}

} // namespace troupe::cli

#include "picture/fixtures.h"

#include "io/console.h"
#include "picture/palette.h"

#include <troupe/nav/detail/carve.h>

#include <fmt/core.h>

#include <array>
#include <map>

namespace troupe::cli {
namespace {

constexpr double arrow_spacing = 30; // Pixels along an edge link.
constexpr std::size_t max_link_labels = 12;
constexpr Pen obstacle_pen{.colour = palette::ink, .width = 1.4, .dash = 5, .gap = 3};
constexpr Pen unusable_pen{.colour = palette::soft_ink, .width = 1.4, .dash = 2, .gap = 4};
constexpr Colour high_cover = rgb(0x12306b);
constexpr Colour low_cover = rgb(0x1fa3c9);

void draw_head(Canvas& canvas, Point from, Point tip, Colour colour) {
    const double run = std::hypot(tip.x - from.x, tip.y - from.y);
    if (run < 1) {
        canvas.disc(tip, 1.5, colour);
        return;
    }
    const double size = std::clamp(0.4 * run, 3.5, 9.0) / run;
    const Point back{(from.x - tip.x) * size, (from.y - tip.y) * size};
    canvas.fill(
        std::array{tip, tip + back + Point{-back.y / 2, back.x / 2}, tip + back + Point{back.y / 2, -back.x / 2}},
        colour);
}

/// An edge link is a band with arrows across it.
void draw_link(Sheet& sheet, const LinkDef& link, const Pen& pen) {
    const View& view = sheet.view();
    const Vec3 from_edge = link.from_end.value_or(link.from) - link.from;
    const Vec3 to_edge = link.to_end.value_or(link.to) - link.to;
    sheet.canvas().fill(
        std::array{view.at(link.from), view.at(link.from + from_edge), view.at(link.to + to_edge), view.at(link.to)},
        pen.colour.faded(0.3));
    const double width = std::max(length(from_edge), length(to_edge)) * view.scale;
    const int arrows = 1 + static_cast<int>(std::min(width / arrow_spacing, 1000.0));
    for (int i = 0; i < arrows; ++i) {
        const float share = (static_cast<float>(i) + 0.5f) / static_cast<float>(arrows);
        const Point start = view.at(link.from + from_edge * share);
        const Point end = view.at(link.to + to_edge * share);
        sheet.canvas().line(start, end, pen);
        draw_head(sheet.canvas(), start, end, pen.colour);
        if (link.two_way) draw_head(sheet.canvas(), end, start, pen.colour);
    }
}

void draw_obstacle(Sheet& sheet, const ObstacleDef& obstacle) {
    std::vector<Point> outline;
    for (const Vec2 corner : nav::outline_of(obstacle.corners)) outline.push_back(sheet.view().at(lift(corner)));
    if (obstacle.area.empty()) sheet.canvas().fill(outline, palette::wall.faded(0.45));
    sheet.canvas().outline(outline, obstacle_pen);
}

/// A dot with a stalk towards what gives the cover, and a whisker to each side that is open.
void draw_cover(Sheet& sheet, const CoverPoint& cover, float agent_height) {
    const double size = std::clamp(0.12 * sheet.view().scale, 1.2, 3.5);
    const Pen pen{.colour = cover.height < agent_height ? low_cover : high_cover, .width = size / 2};
    const Point centre = sheet.view().at(cover.position);
    const auto stroke = [&](Vec2 way) { sheet.canvas().line(centre, centre + Point{way.x * size, way.z * size}, pen); };
    sheet.canvas().disc(centre, size, pen.colour);
    stroke(flat(cover.facing) * 2.2f);
    if (cover.open_left) stroke(right_of(flat(cover.facing)) * -3);
    if (cover.open_right) stroke(right_of(flat(cover.facing)) * 3);
}

} // namespace

Fixtures::Fixtures(NavMesh mesh, FunctionRef<bool(Vec3)> is_shown) : mesh_(std::move(mesh)) {
    std::vector<bool> usable(mesh_.link_count());
    mesh_.for_each_crossing([&](const Crossing& way) { usable[static_cast<std::size_t>(way.link)] = true; });
    const std::span areas = mesh_.areas();
    for (std::uint32_t id = 0; id < usable.size(); ++id) {
        const LinkDef& link = mesh_.link(LinkId{id});
        const auto area = static_cast<std::size_t>(std::ranges::find(areas, link.area, &AreaDef::name) - areas.begin());
        if (is_shown(link.from)) links_.push_back({&link, area, usable[id]});
    }
}

void Fixtures::draw(Sheet& sheet, bool backdrop) const {
    mesh_.for_each_obstacle([&](const ObstacleDef& obstacle) { draw_obstacle(sheet, obstacle); });
    for (const Link& link : links_) {
        Pen pen = link.is_usable ? Pen{.colour = palette::of_area(link.area), .width = 1.4} : unusable_pen;
        if (backdrop) pen.colour = pen.colour.faded(0.55);
        draw_link(sheet, *link.def, pen);
    }
    if (backdrop) return;
    for (const CoverPoint& cover : mesh_.cover()) draw_cover(sheet, cover, mesh_.agent_size().height);
    for (const Link& link : links_) {
        if (links_.size() > max_link_labels) break;
        sheet.label(sheet.view().at(link.def->from), link.def->name,
                    {.colour = palette::of_area(link.area), .size = 11});
    }
}

void Fixtures::add_legend(Sheet& sheet, bool backdrop) const {
    std::map<std::size_t, std::size_t> counts;
    for (const Link& link : links_) {
        if (link.is_usable) ++counts[link.area];
    }
    if (!links_.empty()) sheet.legend_heading("Links");
    for (const auto& [area, count] : counts) {
        sheet.legend_symbol(Symbol::arrow, palette::of_area(area),
                            fmt::format("{}: {}", mesh_.areas()[area].name, counted(count, "link")));
    }
    if (!std::ranges::all_of(links_, &Link::is_usable)) sheet.legend_line(unusable_pen, "closed, or without ground");

    bool has_obstacles = false;
    mesh_.for_each_obstacle([&](const ObstacleDef& /*obstacle*/) { has_obstacles = true; });
    if (has_obstacles) sheet.legend_line(obstacle_pen, "obstacle");
    if (backdrop || mesh_.cover().empty()) return;
    sheet.legend_heading("Cover, with its open sides");
    sheet.legend_symbol(Symbol::dot, high_cover, "for standing");
    sheet.legend_symbol(Symbol::dot, low_cover, "for crouching");
}

} // namespace troupe::cli

#include "picture/map_pictures.h"

#include "picture/ground.h"
#include "picture/palette.h"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::cli {
namespace {

constexpr std::size_t max_paths_drawn = 5000;
constexpr std::size_t max_paths_labelled = 12;
constexpr Pen shortfall{.colour = palette::alarm, .width = 1.2, .dash = 1, .gap = 4};

/// Lines and symbols shrink as they grow in number.
double weight_for(std::size_t paths) { return std::clamp(4 / std::sqrt(static_cast<double>(paths) + 1), 0.3, 1.0); }

Colour colour_of(const Answer& answer, std::size_t index) {
    return answer.status == PathStatus::complete ? palette::nth(index) : palette::caution;
}

void draw_line(Sheet& sheet, const Answer& answer, Colour colour, double weight) {
    const Pen pen{.colour = colour.faded(0.5 + weight / 2), .width = 3 * weight};
    std::vector<Point> points;
    points.reserve(answer.points.size());
    for (const Vec3 point : answer.points) points.push_back(sheet.view().at(point));
    std::size_t start = 0;
    for (const LinkTaken& link : answer.links) {
        sheet.canvas().polyline(std::span{points}.subspan(start, link.point - start), pen);
        sheet.canvas().line(points[link.point - 1], points[link.point], on_link(pen));
        start = link.point;
    }
    sheet.canvas().polyline(std::span{points}.subspan(start), pen);
    if (answer.falls_short()) sheet.canvas().line(points.back(), sheet.view().at(answer.query.to), shortfall);
}

void draw_ends(Sheet& sheet, const NavMesh& mesh, const Answer& answer, Colour colour, double weight) {
    const auto mark = [&](Symbol symbol, Vec3 place, Colour tint) {
        draw_symbol(sheet.canvas(), symbol, sheet.view().at(place), tint, std::max(weight, 0.5));
        sheet.reserve(sheet.view().at(place));
    };
    if (answer.falls_short()) mark(Symbol::cross, answer.query.to, palette::alarm);
    if (answer.points.empty()) {
        for (const Vec3 end : {answer.query.from, answer.query.to}) {
            if (!mesh.locate(end)) mark(Symbol::cross, end, palette::alarm);
        }
    } else {
        mark(Symbol::start, answer.points.front(), colour);
        mark(Symbol::end, answer.points.back(), colour);
    }
}

void add_path_legend(Sheet& sheet, std::span<const Answer> answers) {
    const auto count = [&](PathStatus status) { return std::ranges::count(answers, status, &Answer::status); };
    sheet.legend_heading(answers.size() > max_paths_drawn ? fmt::format("The first {} paths", max_paths_drawn)
                                                          : "Paths");
    sheet.legend_symbol(Symbol::start, palette::nth(0), "start");
    sheet.legend_symbol(Symbol::end, palette::nth(0), "end");
    if (count(PathStatus::complete) > 0) sheet.legend_line({.colour = palette::nth(0), .width = 3}, "complete");
    if (std::ranges::any_of(answers, &Answer::falls_short))
        sheet.legend_line({.colour = palette::caution, .width = 3}, "partial");
    if (std::ranges::any_of(answers, [](const Answer& answer) { return !answer.links.empty(); }))
        sheet.legend_line(on_link({.colour = palette::nth(0), .width = 3}), "on a link");
    if (count(PathStatus::complete) < std::ssize(answers))
        sheet.legend_symbol(Symbol::cross, palette::alarm, "cannot be reached");
}

} // namespace

Result<Bytes> draw_navmesh(const Caption& caption, const NavMesh& mesh) {
    const Ground ground{mesh};
    Sheet sheet{{caption.file, caption.title, caption.subtitle, ground.frame({})}};
    ground.draw(sheet);
    ground.label_markers(sheet);
    sheet.close_map();
    ground.add_legend(sheet);
    return sheet.canvas().finish();
}

Result<Bytes> draw_paths(const Caption& caption, const NavMesh& mesh, std::span<const Answer> answers) {
    const auto drawn = answers.first(std::min(answers.size(), max_paths_drawn));
    std::vector<Vec3> ends;
    Bounds action;
    for (const Answer& answer : drawn) {
        ends.insert(ends.end(), {answer.query.from, answer.query.to});
        for (const LinkTaken& link : answer.links) ends.push_back(answer.points[link.point]);
        for (const Vec3 point : answer.points) action.include(point);
        if (answer.falls_short()) action.include(answer.query.to);
    }
    const Ground ground{mesh, ends};
    Sheet sheet{{caption.file, caption.title, caption.subtitle, ground.frame(action)}};
    ground.draw(sheet);

    const double weight = weight_for(drawn.size());
    for (std::size_t i = 0; i < drawn.size(); ++i) draw_line(sheet, drawn[i], colour_of(drawn[i], i), weight);
    for (std::size_t i = 0; i < drawn.size(); ++i) draw_ends(sheet, mesh, drawn[i], colour_of(drawn[i], i), weight);
    for (std::size_t i = 0; i < drawn.size() && drawn.size() <= max_paths_labelled; ++i) {
        if (drawn[i].points.empty()) continue;
        sheet.label(sheet.view().at(drawn[i].points.back()), fmt::format("{:.1f} m", drawn[i].length),
                    {.colour = colour_of(drawn[i], i), .bold = true});
    }
    ground.label_markers(sheet);
    sheet.close_map();
    add_path_legend(sheet, answers);
    ground.add_legend(sheet);
    return sheet.canvas().finish();
}

} // namespace troupe::cli

#include "batch/heat_maps.h"

#include "batch/markup.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace troupe::cli {
namespace {

constexpr double map_size = 520;
constexpr double patches_a_side = 52;

/// From the level to the picture.
struct MapFrame {
    Vec2 corner{};
    double pixels_a_metre = 1;
    double width = 0;
    double height = 0;

    double x(Vec2 place) const { return (place.x - corner.x) * pixels_a_metre; }
    double y(Vec2 place) const { return (place.z - corner.z) * pixels_a_metre; }
};

MapFrame frame_around(std::span<const Vec2> places, const FloorPlan& plan) {
    Bounds bounds;
    const auto include = [&](Vec2 place) { bounds.include({place.x, 0, place.z}); };
    std::ranges::for_each(places, include);
    if (plan.columns > 0) {
        include(plan.corner);
        include(plan.corner + Vec2{static_cast<float>(plan.columns), static_cast<float>(plan.rows())} * plan.square);
    }
    const float margin = std::max({bounds.size().x, bounds.size().z, 10.0f}) / 40;
    const Vec2 size = flat(bounds.size()) + Vec2{2 * margin, 2 * margin};
    const double scale = map_size / std::max(size.x, size.z);
    return {flat(bounds.min) - Vec2{margin, margin}, scale, size.x * scale, size.z * scale};
}

/// The ground is drawn under the heat, and its outline over it.
struct PlanPaths {
    std::string ground;
    std::string outline;
};

PlanPaths paths_of(const FloorPlan& plan) {
    // One before the first square wraps round to beyond the last.
    const auto is_ground = [&](std::size_t column, std::size_t row) {
        return column < plan.columns && row < plan.rows() && plan.is_ground[row * plan.columns + column];
    };
    PlanPaths paths;
    for (std::size_t row = 0; row <= plan.rows(); ++row) {
        for (std::size_t column = 0; column <= plan.columns; ++column) {
            const bool here = is_ground(column, row);
            if (here != is_ground(column, row - 1)) paths.outline += fmt::format("M{} {}h1", column, row);
            if (here == is_ground(column - 1, row)) continue;
            paths.outline += fmt::format("M{} {}v1", column, row);
            paths.ground += here ? fmt::format("M{} {}v1", column, row) : fmt::format("H{}v-1z", column);
        }
    }
    return paths;
}

std::string plan_layer(std::string_view style, std::string_view path, const FloorPlan& plan, const MapFrame& frame) {
    return fmt::format(R"svg(<path class="{}" transform="translate({:.1f} {:.1f}) scale({:.4f})" d="{}"/>)svg", style,
                       frame.x(plan.corner), frame.y(plan.corner), plan.square * frame.pixels_a_metre, path);
}

/// The root keeps one hot spot from washing out all the rest.
std::string density_colour(double share) { return heat_colour(std::sqrt(share)); }

std::string heat_legend(double y, std::size_t most, double metres) {
    constexpr int shades = 12;
    std::string shapes = svg_label(8, y + 10, "end", "0");
    for (int i = 0; i < shades; ++i) {
        shapes += fmt::format(R"(<rect x="{}" y="{:.0f}" width="10" height="12" fill="{}"/>)", 14 + 10 * i, y,
                              density_colour(i / (shades - 1.0)));
    }
    return shapes + svg_label(20 + 10 * shades, y + 10, "start",
                              fmt::format("{} in a square of {:.3g} m; x runs right and z down", most, metres), 80);
}

} // namespace

std::string draw_heat_grid(std::string_view caption, const Sample& sample, const SweptKey& across, const SweptKey& down,
                           FunctionRef<std::optional<double>(const Sample&)> measure) {
    constexpr double left = 84;
    constexpr double top = 40;
    constexpr double cell_width = 62;
    constexpr double cell_height = 28;
    const auto x_of = [](std::size_t column) { return left + cell_width * static_cast<double>(column); };
    const auto y_of = [](std::size_t row) { return top + cell_height * static_cast<double>(row); };
    const std::size_t columns = across.values.size();
    const std::size_t rows = down.values.size();

    std::string shapes = svg_label(left, 12, "start", "→ " + across.name, 40);
    shapes += svg_label(0, y_of(rows) + 16, "start", "↓ " + down.name, 52);
    for (std::size_t column = 0; column < columns; ++column)
        shapes += svg_label(x_of(column) + cell_width / 2, top - 8, "middle", across.values[column], 8);
    std::map<std::size_t, double> cells;
    for (std::size_t row = 0; row < rows; ++row) {
        shapes += svg_label(left - 8, y_of(row) + 18, "end", down.values[row], 10);
        const Sample strip = sample.where(down.name, down.values[row]);
        for (std::size_t column = 0; column < columns; ++column) {
            const Sample pair = strip.where(across.name, across.values[column]);
            if (const auto value = pair.rows.empty() ? std::nullopt : measure(pair))
                cells[row * columns + column] = *value;
        }
    }
    if (cells.empty()) return {};
    const auto [least, most] = std::ranges::minmax(std::views::values(cells));
    for (const auto& [place, value] : cells) {
        const double share = most > least ? (value - least) / (most - least) : 0;
        const double x = x_of(place % columns);
        const double y = y_of(place / columns);
        shapes += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/><g class="{}">{}</g>)", x, y,
                              cell_width - 1, cell_height - 1, heat_colour(share), share > 0.7 ? "on-dark" : "on-pale",
                              svg_label(x + cell_width / 2, y + 18, "middle", fmt::format("{:.4g}", value)));
    }
    return figure(caption, std::max(x_of(columns), 340.0), y_of(rows) + 24, shapes);
}

std::string draw_heat_map(std::string_view caption, std::span<const Vec2> places, const FloorPlan& plan) {
    constexpr double patch = map_size / patches_a_side;
    const MapFrame frame = frame_around(places, plan);
    std::map<std::pair<double, double>, std::size_t> counts;
    std::size_t most = 0;
    for (const Vec2 place : places)
        most = std::max(most, ++counts[{std::floor(frame.x(place) / patch), std::floor(frame.y(place) / patch)}]);

    const PlanPaths paths = paths_of(plan);
    std::string shapes =
        fmt::format(R"(<rect class="void" width="{:.0f}" height="{:.0f}"/>)", frame.width, frame.height);
    shapes += plan_layer("ground", paths.ground, plan, frame);
    for (const auto& [at, count] : counts) {
        shapes += fmt::format(R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}"><title>{4}</title></rect>)",
                              at.first * patch, at.second * patch, patch,
                              density_colour(static_cast<double>(count) / static_cast<double>(most)), count);
    }
    shapes += plan_layer("outline", paths.outline, plan, frame);
    shapes += heat_legend(frame.height + 12, most, patch / frame.pixels_a_metre);
    return figure(caption, map_size, frame.height + 30, shapes);
}

} // namespace troupe::cli

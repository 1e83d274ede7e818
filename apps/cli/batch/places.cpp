#include "batch/places.h"

#include <troupe/core/text.h>
#include <troupe/nav/navmesh.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace troupe::cli {
namespace {

// A spreadsheet cuts a cell off at 32,767 letters.
constexpr std::size_t max_kept_places = 1500;
constexpr float squares_a_side = 160;
constexpr double max_squares = 1 << 16;
constexpr double farthest = 1e9;

std::optional<std::vector<double>> numbers_in(std::string_view text) {
    constexpr std::string_view gaps = " ()";
    std::vector<double> numbers;
    for (std::size_t start = text.find_first_not_of(gaps); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(gaps, start);
        const auto number = parse_number(text.substr(start, end - start));
        if (!number || std::abs(*number) > farthest) return std::nullopt;
        numbers.push_back(*number);
        start = text.find_first_not_of(gaps, end);
    }
    return numbers;
}

bool covers(std::span<const Vec3> convex, Vec2 point) {
    bool is_left = false;
    bool is_right = false;
    for (std::size_t i = 0; i < convex.size(); ++i) {
        const Vec2 from = flat(convex[i]);
        const float side = cross(flat(convex[(i + 1) % convex.size()]) - from, point - from);
        is_left = is_left || side > 0;
        is_right = is_right || side < 0;
    }
    return is_left != is_right;
}

void paint(FloorPlan& plan, std::span<const Vec3> convex) {
    Bounds box;
    for (const Vec3 corner : convex) box.include(corner);
    const auto index = [&](float metres) { return static_cast<std::size_t>(std::max(metres / plan.square, 0.0f)); };
    const std::size_t last_row = std::min(index(box.max.z - plan.corner.z), plan.rows() - 1);
    const std::size_t last_column = std::min(index(box.max.x - plan.corner.x), plan.columns - 1);
    for (std::size_t row = index(box.min.z - plan.corner.z); row <= last_row; ++row) {
        for (std::size_t column = index(box.min.x - plan.corner.x); column <= last_column; ++column) {
            const Vec2 middle{static_cast<float>(column) + 0.5f, static_cast<float>(row) + 0.5f};
            if (covers(convex, plan.corner + middle * plan.square)) plan.is_ground[row * plan.columns + column] = true;
        }
    }
}

} // namespace

std::string places_text(std::span<const Vec2> places) {
    const std::size_t kept = std::min(places.size(), max_kept_places);
    std::string text;
    for (std::size_t i = 0; i < kept; ++i) {
        const Vec2 place = places[i * places.size() / kept];
        text += fmt::format("{}({:.1f} {:.1f})", i > 0 ? " " : "", place.x, place.z);
    }
    return text;
}

std::optional<std::vector<Vec2>> parse_places(std::string_view text) {
    const auto numbers = numbers_in(text);
    if (!numbers || numbers->size() % 2 != 0) return std::nullopt;
    std::vector<Vec2> places(numbers->size() / 2);
    for (std::size_t i = 0; i < places.size(); ++i)
        places[i] = {static_cast<float>((*numbers)[2 * i]), static_cast<float>((*numbers)[2 * i + 1])};
    return places;
}

FloorPlan FloorPlan::of(const NavMesh& mesh, std::span<const Vec3> points) {
    const NavMesh open = mesh.with_all_open();
    std::set<std::uint32_t> islands;
    for (const Vec3 point : points) {
        if (const auto ground = open.locate(point)) islands.insert(open.island(*ground));
    }
    const auto for_each_shown = [&](const auto& visit) {
        open.for_each_polygon([&](const PolygonView& polygon) {
            if (islands.empty() || islands.contains(polygon.island)) visit(polygon.corners);
        });
    };
    Bounds bounds;
    for_each_shown([&](std::span<const Vec3> corners) {
        for (const Vec3 corner : corners) bounds.include(corner);
    });
    if (bounds.empty()) return {};

    const Vec3 size = bounds.size();
    FloorPlan plan{.corner = flat(bounds.min), .square = std::max({size.x, size.z, 1.0f}) / squares_a_side};
    const auto squares_in = [&](float metres) { return static_cast<std::size_t>(metres / plan.square) + 1; };
    plan.columns = squares_in(size.x);
    plan.is_ground.resize(plan.columns * squares_in(size.z));
    for_each_shown([&](std::span<const Vec3> corners) { paint(plan, corners); });
    return plan;
}

std::optional<FloorPlan> FloorPlan::parse(std::string_view text) {
    constexpr std::size_t first_length = 4;
    const auto read = numbers_in(text);
    if (!read || read->size() <= first_length) return std::nullopt;
    const std::vector<double>& numbers = *read;
    if (numbers[0] < 1 || numbers[1] < 1e-4) return std::nullopt;
    FloorPlan plan{.corner = {static_cast<float>(numbers[2]), static_cast<float>(numbers[3])},
                   .square = static_cast<float>(numbers[1]),
                   .columns = static_cast<std::size_t>(numbers[0])};
    for (std::size_t i = first_length; i < numbers.size(); ++i) {
        if (numbers[i] < 0 || numbers[i] + static_cast<double>(plan.is_ground.size()) > max_squares)
            return std::nullopt;
        plan.is_ground.insert(plan.is_ground.end(), static_cast<std::size_t>(numbers[i]), i % 2 == 1);
    }
    if (plan.is_ground.empty() || plan.is_ground.size() % plan.columns != 0) return std::nullopt;
    return plan;
}

std::string FloorPlan::text() const {
    if (is_ground.empty()) return {};
    std::string text = fmt::format("{} {:.4f} ({:.2f} {:.2f})", columns, square, corner.x, corner.z);
    bool on_ground = false;
    for (auto start = is_ground.begin(); start != is_ground.end(); on_ground = !on_ground) {
        const auto end = std::find(start, is_ground.end(), !on_ground);
        text += fmt::format(" {}", end - start);
        start = end;
    }
    return text;
}

} // namespace troupe::cli

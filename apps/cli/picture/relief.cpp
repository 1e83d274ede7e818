#include "picture/relief.h"

#include "picture/palette.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::cli {
namespace {

double twice_area(Point a, Point b, Point c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

/// The height of the topmost solid under each pixel.
class HeightBuffer {
public:
    explicit HeightBuffer(const View& view)
        : view_(view),
          width_(static_cast<int>(view.box.width())),
          height_(static_cast<int>(view.box.height())),
          tops_(static_cast<std::size_t>(width_) * height_, -infinity) {}

    void add(const std::array<Vec3, 3>& triangle) {
        const Point shift{-view_.box.left - 0.5, -view_.box.top - 0.5};
        const Point a = view_.at(triangle[0]) + shift;
        const Point b = view_.at(triangle[1]) + shift;
        const Point c = view_.at(triangle[2]) + shift;
        const double area = twice_area(a, b, c);
        if (std::abs(area) < 1e-9) return;
        const auto [left, right] = covered({a.x, b.x, c.x}, width_);
        const auto [top, bottom] = covered({a.y, b.y, c.y}, height_);
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < right; ++x) {
                const Point pixel{static_cast<double>(x), static_cast<double>(y)};
                const double of_a = twice_area(b, c, pixel) / area;
                const double of_b = twice_area(c, a, pixel) / area;
                const double of_c = 1 - of_a - of_b;
                if (std::min({of_a, of_b, of_c}) < -1e-9) continue;
                float& highest = tops_[index(x, y)];
                highest = std::max(
                    highest, static_cast<float>(of_a * triangle[0].y + of_b * triangle[1].y + of_c * triangle[2].y));
            }
        }
    }

    Image shaded() const {
        Image image{.width = width_, .height = height_};
        image.pixels.reserve(tops_.size());
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) image.pixels.push_back(to_pixel(colour_at(x, y)));
        }
        return image;
    }

private:
    /// The pixels from the least coordinate to the greatest, as a half-open range.
    static std::pair<int, int> covered(std::initializer_list<double> coordinates, int size) {
        const auto held = [size](double value) { return static_cast<int>(std::clamp<double>(value, 0, size)); };
        return {held(std::ceil(std::min(coordinates))), held(std::floor(std::max(coordinates)) + 1)};
    }

    std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width_ + x; }

    /// Lit from the top left, with a darker line at every drop.
    Colour colour_at(int x, int y) const {
        const float here = tops_[index(x, y)];
        if (std::isinf(here)) return palette::emptiness;
        const double across = (here - tops_[index(std::max(x - 1, 0), y)]) * view_.scale;
        const double down = (here - tops_[index(x, std::max(y - 1, 0))]) * view_.scale;
        constexpr double cliff = 6;
        if (std::max(std::abs(across), std::abs(down)) > cliff) return mix(palette::solid, palette::wall, 0.22);
        const double light = (across + down) / std::sqrt(2 * (1 + across * across + down * down));
        return light > 0 ? mix(palette::solid, palette::white, 0.5 * light)
                         : mix(palette::solid, palette::wall, -0.2 * light);
    }

    View view_;
    int width_;
    int height_;
    std::vector<float> tops_;
};

} // namespace

Image render_relief(const Geometry& geometry, const View& view) {
    HeightBuffer buffer{view};
    const auto corner = [&](std::size_t index) { return geometry.vertices[geometry.indices[index]]; };
    for (std::size_t i = 0; i + 2 < geometry.indices.size(); i += 3)
        buffer.add({corner(i), corner(i + 1), corner(i + 2)});
    return buffer.shaded();
}

} // namespace troupe::cli

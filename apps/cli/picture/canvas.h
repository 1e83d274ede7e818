// A small drawing surface that becomes a PNG or an SVG file. Lengths are pixels, and y runs down.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/result.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::cli {

struct Point {
    double x = 0;
    double y = 0;
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }

struct Box {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    double width() const { return right - left; }
    double height() const { return bottom - top; }
    bool holds(Point p) const { return p.x >= left && p.x <= right && p.y >= top && p.y <= bottom; }
    bool overlaps(const Box& b) const {
        return left <= b.right && b.left <= right && top <= b.bottom && b.top <= bottom;
    }
};

/// Each part is from 0 to 1.
struct Colour {
    double red = 0;
    double green = 0;
    double blue = 0;
    double alpha = 1;

    constexpr Colour faded(double share) const { return {red, green, blue, alpha * share}; }
};

constexpr Colour rgb(std::uint32_t hex) {
    return {(hex >> 16U & 0xffU) / 255.0, (hex >> 8U & 0xffU) / 255.0, (hex & 0xffU) / 255.0};
}

constexpr Colour mix(Colour a, Colour b, double share) {
    const auto between = [share](double from, double to) { return from + (to - from) * share; };
    return {between(a.red, b.red), between(a.green, b.green), between(a.blue, b.blue), between(a.alpha, b.alpha)};
}

/// For an Image.
inline std::uint32_t to_pixel(Colour colour) {
    const auto part = [](double value) {
        return static_cast<std::uint32_t>(std::lround(std::clamp(value, 0.0, 1.0) * 255));
    };
    return part(colour.red) << 16U | part(colour.green) << 8U | part(colour.blue);
}

struct Gradient {
    Point from{};
    Point to{};
    Colour from_colour{};
    Colour to_colour{};
};

struct Pen {
    Colour colour{};
    double width = 1;
    double dash = 0; ///< With `gap` above 0, the line is dashed.
    double gap = 0;
};

enum class Align : std::uint8_t { left, centre, right };

struct Font {
    Colour colour{};
    double size = 13;
    Align align = Align::left;
    bool bold = false;
    bool halo = false; ///< A white rim, for text on top of the map.
};

/// Opaque pixels as 0xRRGGBB, row after row.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels{};
};

enum class PictureFormat : std::uint8_t { png, svg };

class Canvas {
public:
    /// A white canvas.
    Canvas(PictureFormat format, int width, int height);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    void fill(const Box& box, Colour colour);
    void fill(std::span<const Point> polygon, Colour colour);
    void fill(std::span<const Point> polygon, const Gradient& gradient);
    void line(Point from, Point to, const Pen& pen);
    void polyline(std::span<const Point> points, const Pen& pen);
    /// A separate line for each pair of points.
    void segments(std::span<const Point> ends, const Pen& pen);
    void outline(std::span<const Point> polygon, const Pen& pen);
    void disc(Point centre, double radius, Colour colour);
    void image(const Box& box, Image image);
    /// `anchor` is at the middle of the letters' height.
    void text(Point anchor, std::string_view text, const Font& font);
    double text_width(std::string_view text, const Font& font);

    /// Confines drawing to a box until unclip().
    void clip(const Box& box);
    void unclip();

    /// The bytes of the file. Draw nothing afterwards.
    Result<Bytes> finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::cli

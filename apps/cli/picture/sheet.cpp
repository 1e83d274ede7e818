#include "picture/sheet.h"

#include "io/console.h"
#include "picture/palette.h"

#include <troupe/core/files.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::cli {
namespace {

constexpr double widest_map = 1200;
constexpr double tallest_map = 1000;
constexpr double min_map_side = 560;
constexpr double min_metres = 8;
constexpr double left_margin = 76;
constexpr double top_margin = 84;
constexpr double axis_margin = 52;
constexpr double legend_width = 290;
constexpr double legend_gap = 24;
constexpr double row_height = 22;

View frame(Bounds subject) {
    if (subject.empty()) subject.include({});
    const double width = double{subject.max.x} - subject.min.x;
    const double depth = double{subject.max.z} - subject.min.z;
    const double border = std::max(0.08 * std::max(width, depth), 3.0);
    const double across = std::max(width + border, min_metres);
    const double down = std::max(depth + border, min_metres);

    View view{.scale = std::min(widest_map / across, tallest_map / down)};
    view.box = {left_margin, top_margin, left_margin + std::max(min_map_side, std::round(across * view.scale)),
                top_margin + std::max(min_map_side, std::round(down * view.scale))};
    view.west = subject.min.x + (width - view.box.width() / view.scale) / 2;
    view.north = subject.min.z + (depth - view.box.height() / view.scale) / 2;
    return view;
}

/// Calls `mark` with each round coordinate along an axis, and its distance in pixels from the axis's start.
void for_each_tick(double start, double pixels, double scale, const auto& mark) {
    const double step = round_step(80 / scale);
    const double first = std::ceil(start / step);
    for (int i = 0; i <= static_cast<int>(pixels / (step * scale)); ++i) {
        const double value = (first + i) * step;
        if (const double offset = (value - start) * scale; offset <= pixels) mark(fmt::format("{:.9g}", value), offset);
    }
}

} // namespace

double round_step(double size) {
    const double power = std::pow(10.0, std::floor(std::log10(size)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= size) return factor * power;
    }
    return 10 * power;
}

Sheet::Sheet(const SheetDef& def)
    : view_(frame(def.subject)),
      footer_{left_margin, view_.box.bottom + axis_margin, view_.box.right + legend_width - legend_gap,
              view_.box.bottom + axis_margin + def.footer},
      canvas_(extension_of(def.file) == ".svg" ? PictureFormat::svg : PictureFormat::png,
              static_cast<int>(view_.box.right + legend_width), static_cast<int>(footer_.bottom)),
      legend_y_(top_margin - row_height / 2) {
    const Font title{.colour = palette::ink, .size = 22, .bold = true};
    const Font subtitle{.colour = palette::soft_ink, .size = 14};
    canvas_.text({left_margin, 32}, fitted(def.title, title, footer_.width()), title);
    canvas_.text({left_margin, 61}, fitted(def.subtitle, subtitle, footer_.width()), subtitle);
    canvas_.clip(view_.box);
    canvas_.fill(view_.box, palette::emptiness);
}

std::string Sheet::fitted(std::string_view text, const Font& font, double width) {
    constexpr std::size_t longest = 400;
    std::string shown = printable(text);
    if (shown.size() <= longest && canvas_.text_width(shown, font) <= width) return shown;
    do {
        std::size_t end = std::min(longest, shown.size() - 1);
        while (end > 0 && (static_cast<unsigned char>(shown[end]) & 0xc0U) == 0x80) --end; // Inside a letter.
        shown.resize(end);
    } while (!shown.empty() && canvas_.text_width(shown + "…", font) > width);
    return shown + "…";
}

void Sheet::reserve(Point centre) { taken_.push_back({centre.x - 8, centre.y - 8, centre.x + 8, centre.y + 8}); }

void Sheet::label(Point point, std::string_view text, Font font) {
    font.halo = true;
    const std::string shown = fitted(text, font, 220);
    const double width = canvas_.text_width(shown, font);
    const double half = font.size * 0.6;
    const std::array<Point, 8> offsets{{{12, 0},
                                        {-12 - width, 0},
                                        {-width / 2, -18},
                                        {-width / 2, 18},
                                        {9, -18},
                                        {9, 18},
                                        {-9 - width, -18},
                                        {-9 - width, 18}}};
    for (const Point offset : offsets) {
        const Point start = point + offset;
        const Box box{start.x, start.y - half, start.x + width, start.y + half};
        const bool inside = view_.box.holds({box.left, box.top}) && view_.box.holds({box.right, box.bottom});
        if (!inside || std::ranges::any_of(taken_, [&](const Box& other) { return box.overlaps(other); })) continue;
        taken_.push_back(box);
        canvas_.text(start, shown, font);
        return;
    }
}

void Sheet::close_map() {
    draw_scale_bar();
    canvas_.unclip();
    draw_axes();
}

void Sheet::draw_axes() {
    const Box& box = view_.box;
    const Pen pen{.colour = palette::soft_ink};
    const std::array<Point, 4> corners{
        {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}}};
    canvas_.outline(corners, pen);
    const Font below{.colour = palette::soft_ink, .size = 12, .align = Align::centre};
    const Font beside{.colour = palette::soft_ink, .size = 12, .align = Align::right};
    for_each_tick(view_.west, box.width(), view_.scale, [&](const std::string& value, double offset) {
        canvas_.line({box.left + offset, box.bottom}, {box.left + offset, box.bottom + 5}, pen);
        canvas_.text({box.left + offset, box.bottom + 15}, value, below);
    });
    for_each_tick(view_.north, box.height(), view_.scale, [&](const std::string& value, double offset) {
        canvas_.line({box.left - 5, box.top + offset}, {box.left, box.top + offset}, pen);
        if (offset > 20) canvas_.text({box.left - 9, box.top + offset}, value, beside);
    });
    canvas_.text({box.left + box.width() / 2, box.bottom + 34}, "x (m)", below);
    canvas_.text({box.left - 9, box.top + 4}, "z (m)", beside);
}

void Sheet::draw_scale_bar() {
    const double metres = round_step(60 / view_.scale);
    const Point from{view_.box.left + 14, view_.box.bottom - 12};
    const Point to = from + Point{metres * view_.scale, 0};
    const std::array bar{from + Point{0, -5}, from, to, to + Point{0, -5}};
    canvas_.polyline(bar, {.colour = palette::white.faded(0.85), .width = 5});
    canvas_.polyline(bar, {.colour = palette::ink, .width = 1.5});
    canvas_.text({(from.x + to.x) / 2, from.y - 11}, fmt::format("{:g} m", metres),
                 {.colour = palette::ink, .size = 12, .align = Align::centre, .halo = true});
}

bool Sheet::legend_is_full() const { return legend_y_ + row_height > view_.box.bottom + axis_margin / 2; }

void Sheet::legend_heading(std::string_view text) {
    if (legend_y_ > top_margin) legend_y_ += row_height / 2;
    if (legend_is_full()) return;
    legend_y_ += row_height;
    const Font font{.colour = palette::ink, .bold = true};
    canvas_.text({view_.box.right + legend_gap, legend_y_}, fitted(text, font, legend_width - 2 * legend_gap), font);
}

Point Sheet::legend_row(std::string_view text) {
    constexpr double sample_width = 46;
    legend_y_ += row_height;
    const Point start{view_.box.right + legend_gap, legend_y_};
    const Font font{.colour = palette::ink};
    canvas_.text(start + Point{sample_width, 0}, fitted(text, font, legend_width - legend_gap - sample_width - 8),
                 font);
    return start + Point{18, 0};
}

void Sheet::legend_line(const Pen& pen, std::string_view text) {
    if (legend_is_full()) return;
    const Point middle = legend_row(text);
    canvas_.line(middle + Point{-16, 0}, middle + Point{16, 0}, pen);
}

void Sheet::legend_symbol(Symbol symbol, Colour colour, std::string_view text) {
    if (!legend_is_full()) draw_symbol(canvas_, symbol, legend_row(text), colour);
}

void Sheet::legend_patch(Colour from, Colour to, std::string_view text) {
    if (legend_is_full()) return;
    const Point middle = legend_row(text);
    const std::array patch{middle + Point{-17, -7}, middle + Point{17, -7}, middle + Point{17, 7},
                           middle + Point{-17, 7}};
    canvas_.fill(patch, Gradient{patch[0], patch[1], from, to});
    canvas_.outline(patch, {.colour = palette::rule});
}

} // namespace troupe::cli

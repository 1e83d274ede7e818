#include "picture/canvas.h"

#include "io/console.h"

#include <cairo-svg.h>
#include <cairo.h>

#include <algorithm>
#include <array>
#include <new>
#include <numbers>

#ifndef NDEBUG
// Fontconfig links its settings by offsets rather than pointers, so LeakSanitizer takes them for lost.
extern "C" const char* __lsan_default_suppressions() { return "leak:libfontconfig\n"; }
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }
#endif

namespace troupe::cli {
namespace {

template <auto Destroy>
struct Destroyer {
    void operator()(auto* object) const { Destroy(object); }
};
using Surface = std::unique_ptr<cairo_surface_t, Destroyer<cairo_surface_destroy>>;
using Context = std::unique_ptr<cairo_t, Destroyer<cairo_destroy>>;
using Pattern = std::unique_ptr<cairo_pattern_t, Destroyer<cairo_pattern_destroy>>;

/// Cairo's fixed-point coordinates wrap round beyond a few million.
constexpr double farthest = 1e6;

cairo_status_t append_to(void* bytes, const unsigned char* data, unsigned int size) {
    try {
        const ByteView more = std::as_bytes(std::span{data, size});
        auto& file = *static_cast<Bytes*>(bytes);
        file.insert(file.end(), more.begin(), more.end());
        return CAIRO_STATUS_SUCCESS;
    } catch (const std::bad_alloc&) {
        return CAIRO_STATUS_NO_MEMORY;
    }
}

void set_colour(cairo_t* cairo, Colour colour) {
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, colour.alpha);
}

void trace(cairo_t* cairo, std::span<const Point> points) {
    cairo_new_sub_path(cairo);
    for (const Point point : points) {
        cairo_line_to(cairo, std::clamp(point.x, -farthest, farthest), std::clamp(point.y, -farthest, farthest));
    }
}

void stroke(cairo_t* cairo, const Pen& pen) {
    const std::array dashes{pen.dash, pen.gap};
    cairo_set_dash(cairo, dashes.data(), pen.gap > 0 ? 2 : 0, 0);
    cairo_set_line_width(cairo, pen.width);
    set_colour(cairo, pen.colour);
    cairo_stroke(cairo);
}

} // namespace

struct Canvas::State {
    PictureFormat format{};
    Bytes file; // Before the surface, which may write to it as it is destroyed.
    Surface surface;
    Context context;
};

Canvas::Canvas(PictureFormat format, int width, int height) : state_(std::make_unique<State>()) {
    state_->format = format;
    if (format == PictureFormat::svg) {
        state_->surface.reset(cairo_svg_surface_create_for_stream(append_to, &state_->file, width, height));
        cairo_svg_surface_set_document_unit(state_->surface.get(), CAIRO_SVG_UNIT_PX);
    } else {
        state_->surface.reset(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height));
    }
    state_->context.reset(cairo_create(state_->surface.get()));
    cairo_t* cairo = state_->context.get();
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_GRAY);
    set_colour(cairo, rgb(0xffffff));
    cairo_paint(cairo);
}

Canvas::~Canvas() = default;

void Canvas::fill(const Box& box, Colour colour) {
    cairo_t* cairo = state_->context.get();
    cairo_rectangle(cairo, box.left, box.top, box.width(), box.height());
    set_colour(cairo, colour);
    cairo_fill(cairo);
}

void Canvas::fill(std::span<const Point> polygon, Colour colour) {
    cairo_t* cairo = state_->context.get();
    trace(cairo, polygon);
    set_colour(cairo, colour);
    cairo_fill(cairo);
}

void Canvas::fill(std::span<const Point> polygon, const Gradient& gradient) {
    const Pattern pattern{cairo_pattern_create_linear(gradient.from.x, gradient.from.y, gradient.to.x, gradient.to.y)};
    for (const auto& [at, colour] : {std::pair{0.0, gradient.from_colour}, std::pair{1.0, gradient.to_colour}}) {
        cairo_pattern_add_color_stop_rgba(pattern.get(), at, colour.red, colour.green, colour.blue, colour.alpha);
    }
    cairo_t* cairo = state_->context.get();
    trace(cairo, polygon);
    cairo_set_source(cairo, pattern.get());
    cairo_fill(cairo);
}

void Canvas::line(Point from, Point to, const Pen& pen) { polyline(std::array{from, to}, pen); }

void Canvas::polyline(std::span<const Point> points, const Pen& pen) {
    // Cairo's time grows faster than the length of a line that crosses itself, so long ones go in pieces.
    constexpr std::size_t piece = 256;
    for (std::size_t first = 0; first + 1 < points.size(); first += piece) {
        trace(state_->context.get(), points.subspan(first, std::min(piece + 1, points.size() - first)));
        stroke(state_->context.get(), pen);
    }
}

void Canvas::segments(std::span<const Point> ends, const Pen& pen) {
    if (ends.empty()) return;
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) trace(state_->context.get(), ends.subspan(i, 2));
    stroke(state_->context.get(), pen);
}

void Canvas::outline(std::span<const Point> polygon, const Pen& pen) {
    trace(state_->context.get(), polygon);
    cairo_close_path(state_->context.get());
    stroke(state_->context.get(), pen);
}

void Canvas::disc(Point centre, double radius, Colour colour) {
    if (!Box{-farthest, -farthest, farthest, farthest}.holds(centre)) return;
    cairo_t* cairo = state_->context.get();
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
    set_colour(cairo, colour);
    cairo_fill(cairo);
}

void Canvas::image(const Box& box, Image image) {
    const Surface source{cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.pixels.data()),
                                                             CAIRO_FORMAT_RGB24, image.width, image.height,
                                                             image.width * 4)};
    cairo_t* cairo = state_->context.get();
    cairo_save(cairo);
    cairo_translate(cairo, box.left, box.top);
    cairo_scale(cairo, box.width() / image.width, box.height() / image.height);
    cairo_set_source_surface(cairo, source.get(), 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_finish(source.get()); // Makes an SVG surface take its own copy of the pixels.
}

double Canvas::text_width(std::string_view text, const Font& font) {
    cairo_t* cairo = state_->context.get();
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, font.size);
    cairo_text_extents_t extents{};
    cairo_text_extents(cairo, printable(text).c_str(), &extents);
    return extents.x_advance;
}

void Canvas::text(Point anchor, std::string_view text, const Font& font) {
    const double width = text_width(text, font); // Also chooses the font.
    const Point start = anchor + Point{-width * static_cast<int>(font.align) / 2, 0.36 * font.size};
    const std::string line = printable(text);
    cairo_t* cairo = state_->context.get();
    if (font.halo) {
        cairo_move_to(cairo, start.x, start.y);
        cairo_text_path(cairo, line.c_str());
        stroke(cairo, {.colour = rgb(0xffffff).faded(0.85), .width = 3.5});
    }
    cairo_move_to(cairo, start.x, start.y);
    set_colour(cairo, font.colour);
    cairo_show_text(cairo, line.c_str());
    cairo_new_path(cairo);
}

void Canvas::clip(const Box& box) {
    cairo_rectangle(state_->context.get(), box.left, box.top, box.width(), box.height());
    cairo_clip(state_->context.get());
}

void Canvas::unclip() { cairo_reset_clip(state_->context.get()); }

Result<Bytes> Canvas::finish() {
    cairo_surface_t* surface = state_->surface.get();
    cairo_status_t status = cairo_status(state_->context.get());
    if (status == CAIRO_STATUS_SUCCESS && state_->format == PictureFormat::png) {
        status = cairo_surface_write_to_png_stream(surface, append_to, &state_->file);
    }
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS) status = cairo_surface_status(surface);
    if (status != CAIRO_STATUS_SUCCESS)
        return Error{std::string{"cannot draw the picture: "} + cairo_status_to_string(status)};
    return std::move(state_->file);
}

} // namespace troupe::cli

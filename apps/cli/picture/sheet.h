// The page that every picture is drawn on: a title, a map with axes and a scale bar, and a legend beside it.
#pragma once

#include "picture/canvas.h"
#include "picture/symbols.h"

#include <troupe/core/math.h>

#include <string>

namespace troupe::cli {

/// Where the world lies on the canvas, seen from above: x runs right and z down.
struct View {
    Box box{};
    double west = 0;  ///< The world's x at the box's left,
    double north = 0; ///< and its z at the top.
    double scale = 1; ///< Pixels a metre.

    Point at(Vec3 world) const { return {box.left + (world.x - west) * scale, box.top + (world.z - north) * scale}; }
};

struct SheetDef {
    std::string file{}; ///< Its extension picks the format.
    std::string title{};
    std::string subtitle{};
    Bounds subject{};  ///< What the map must show.
    double footer = 0; ///< Pixels to keep free under the map.
};

/// The least of 1, 2 or 5 times a power of ten that is at least `size`.
double round_step(double size);

class Sheet {
public:
    explicit Sheet(const SheetDef& def);

    Canvas& canvas() { return canvas_; }
    const View& view() const { return view_; }
    const Box& footer() const { return footer_; }

    /// Keeps labels off a symbol at this point.
    void reserve(Point centre);
    /// Writes a text beside a point of the map, unless other labels leave it no room.
    void label(Point point, std::string_view text, Font font);
    /// Ends the map: until then, drawing is confined to it.
    void close_map();

    // The legend grows downwards after close_map(), and leaves out what does not fit.
    void legend_heading(std::string_view text);
    void legend_line(const Pen& pen, std::string_view text);
    void legend_symbol(Symbol symbol, Colour colour, std::string_view text);
    void legend_patch(Colour from, Colour to, std::string_view text);

    /// The text, cut short with an ellipsis if it is wider than `width`.
    std::string fitted(std::string_view text, const Font& font, double width);

private:
    void draw_axes();
    void draw_scale_bar();
    /// Writes a row's text, and returns the middle of the room for its sample.
    Point legend_row(std::string_view text);
    bool legend_is_full() const;

    View view_;
    Box footer_;
    Canvas canvas_;
    double legend_y_; // NOLINT(*-default-member-init): its start is a constant of the layout.
    std::vector<Box> taken_;
};

} // namespace troupe::cli

#include "picture/symbols.h"

#include "picture/palette.h"

#include <initializer_list>

namespace troupe::cli {
namespace {

/// Draws in a symbol's own coordinates.
struct Stencil {
    Canvas* canvas;
    Point centre;
    double size;

    std::vector<Point> placed(std::initializer_list<Point> shape) const {
        std::vector<Point> points;
        for (const Point point : shape) points.push_back(centre + Point{point.x * size, point.y * size});
        return points;
    }
    void disc(double radius, Colour colour, Point at = {}) const {
        canvas->disc(placed({at}).front(), radius * size, colour);
    }
    void rimmed(std::initializer_list<Point> shape, Colour colour) const {
        canvas->outline(placed(shape), {.colour = palette::white, .width = 2.5 * size});
        canvas->fill(placed(shape), colour);
    }
    void lines(std::initializer_list<Point> ends, Colour colour, double width) const {
        canvas->segments(placed(ends), {.colour = colour, .width = width * size});
    }
    void badge(Colour colour) const {
        disc(9.5, palette::white);
        disc(8, colour);
    }
};

} // namespace

void draw_symbol(Canvas& canvas, Symbol symbol, Point centre, Colour colour, double size) {
    const Stencil stencil{&canvas, centre, size};
    switch (symbol) {
    case Symbol::start:
        stencil.disc(6, colour);
        stencil.disc(3.5, palette::white);
        break;
    case Symbol::end: stencil.rimmed({{-5, -5}, {5, -5}, {5, 5}, {-5, 5}}, colour); break;
    case Symbol::marker: stencil.rimmed({{0, -4.5}, {4.5, 0}, {0, 4.5}, {-4.5, 0}}, colour); break;
    case Symbol::seen: // An exclamation mark.
        stencil.badge(colour);
        stencil.lines({{0, -4.2}, {0, 0.8}}, palette::white, 2.6);
        stencil.disc(1.4, palette::white, {0, 4.4});
        break;
    case Symbol::lost:
        stencil.badge(colour);
        canvas.text(centre, "?", {.colour = palette::white, .size = 13 * size, .align = Align::centre, .bold = true});
        break;
    case Symbol::cross: stencil.lines({{-4.5, -4.5}, {4.5, 4.5}, {-4.5, 4.5}, {4.5, -4.5}}, colour, 2.5); break;
    case Symbol::arrow: stencil.lines({{-12, 0}, {12, 0}, {12, 0}, {6, -4}, {12, 0}, {6, 4}}, colour, 1.6); break;
    case Symbol::dot: stencil.disc(3.5, colour); break;
    }
}

} // namespace troupe::cli

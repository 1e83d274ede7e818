// The small signs on a map.
#pragma once

#include "picture/canvas.h"

namespace troupe::cli {

enum class Symbol : std::uint8_t { start, end, marker, seen, lost, cross, arrow, dot };

/// At `size` 1 a symbol is about 12 pixels across.
void draw_symbol(Canvas& canvas, Symbol symbol, Point centre, Colour colour, double size = 1);

} // namespace troupe::cli

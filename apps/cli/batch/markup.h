// What the report's page and its pictures share.
#pragma once

#include <string>
#include <string_view>

namespace troupe::cli {

/// Safe as the content of an element or of a quoted attribute.
std::string escaped(std::string_view text);
/// A picture with its caption, which is plain text. `shapes` is SVG.
std::string figure(std::string_view caption, double width, double height, std::string_view shapes);
/// SVG text, cut to `max_letters` with the whole as a tooltip. The anchor is `start`, `middle` or `end`.
std::string svg_label(double x, double y, std::string_view anchor, std::string_view text, std::size_t max_letters = 24);
/// From pale yellow at 0 to dark red at 1.
std::string heat_colour(double share);
/// The side's own if it is named after one, so that red is never drawn in blue; else one by its number.
std::string_view side_colour(std::string_view side, std::size_t number);

} // namespace troupe::cli

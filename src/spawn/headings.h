// What the headings of a table of types mean.
#pragma once

#include <span>
#include <string>

namespace troupe::spawn {

struct Heading {
    enum class Part : unsigned char { unknown, name, weight, both, least, most };

    Part part = Part::unknown;
    std::size_t stat = 0;    ///< For the last three parts.
    bool is_percent = false; ///< It says so, and its cells need not.
};

/// In lower case, without spaces and punctuation.
std::string plain_name(std::string_view name);
/// `Min. Speed (m/s)`, `speed_min` and `SpeedMin` are the same.
Heading read_heading(std::string_view text, std::span<const std::string> stats);

} // namespace troupe::spawn

// Reads the .map and .scen files of the Moving AI benchmarks.
#include "text_lines.h"

#include <troupe/core/text.h>
#include <troupe/exchange/readers.h>

#include <fmt/core.h>

#include <array>

namespace troupe::exchange {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::string_view open_terrain = ".GS";     // Ground, and swamp.
constexpr std::string_view blocked_terrain = "@OTW"; // Out of bounds, trees, and water, which no walker enters.
constexpr std::array<std::string_view, 4> header_words{"type", "height", "width", "map"};

int line_number(std::size_t index) { return static_cast<int>(index) + 1; }

// Returns the index of the first row.
std::size_t read_map_header(Lines lines, GridDef& grid, Mistakes& mistakes) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto words = words_of(lines[i]);
        if (words.empty()) continue;
        const std::string key = to_lower(words[0]);
        const std::string_view value = trim(lines[i].substr(words[0].size()));
        if (key == "map") {
            if (!mistakes.any() && (grid.columns == 0 || grid.rows == 0)) {
                mistakes.add(line_number(i), "'width' and 'height' must come before 'map'");
            }
            return i + 1;
        }
        if (key == "width" || key == "height") {
            const auto size = parse_whole(value, 1, GridDef::max_cells);
            (key == "width" ? grid.columns : grid.rows) = static_cast<std::int32_t>(size.value_or(0));
            if (size) continue;
            mistakes.add(line_number(i), fmt::format("'{}' must be a whole number from 1 to {}, not {}", key,
                                                     GridDef::max_cells, in_quotes(value)));
        } else if (key != "type") {
            mistakes.add(line_number(i), fmt::format("a Moving AI map begins with 'type', 'height', 'width' and 'map', "
                                                     "not {}{}",
                                                     in_quotes(words[0]), did_you_mean(key, header_words)));
            return lines.size();
        } else if (to_lower(value) != "octile") {
            mistakes.add(line_number(i), fmt::format("'type' must be 'octile', not {}", in_quotes(value)));
        }
    }
    mistakes.add(std::max(static_cast<int>(lines.size()), 1), "the file ends before the line 'map'");
    return lines.size();
}

void read_row(std::string_view row, int line, GridDef& grid, Mistakes& mistakes) {
    for (std::size_t column = 0; column < row.size(); ++column) {
        const bool is_open = open_terrain.find(row[column]) != std::string_view::npos;
        if (!is_open && blocked_terrain.find(row[column]) == std::string_view::npos) {
            mistakes.add(line, fmt::format("character {} is no terrain: any of '{}' is open, and any of '{}' blocked",
                                           column + 1, open_terrain, blocked_terrain));
            return;
        }
        grid.weights.push_back(is_open ? 1 : GridDef::blocked);
    }
    if (std::ssize(row) != grid.columns) {
        mistakes.add(line, fmt::format("the row has {} cells, but the width is {}", row.size(), grid.columns));
    }
}

// The bucket and the map's name, which may hold spaces, come before the numbers that matter.
void read_problem(std::string_view text, int line, std::vector<PathProblem>& problems, Mistakes& mistakes) {
    constexpr std::size_t columns = 9;
    constexpr std::array<std::string_view, 7> names{"width",  "height", "start x", "start y",
                                                    "goal x", "goal y", "length"};
    const auto words = words_of(text);
    if (words.size() < columns) {
        mistakes.add(line, fmt::format("the row has {} of the 9 columns: bucket, map, width, height, start x and y, "
                                       "goal x and y, and length",
                                       words.size()));
        return;
    }
    std::array<double, names.size()> numbers{};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string_view word = words[words.size() - names.size() + i];
        const auto number = parse_number(word);
        if (number && std::abs(*number) < 1e30) {
            numbers[i] = *number;
        } else {
            mistakes.add(line, fmt::format("the {} {}, not {}", names[i],
                                           number ? "must be under 1e30" : "must be a number", in_quotes(word)));
        }
    }
    const auto point = [&](std::size_t x) {
        return Vec3{static_cast<float>(numbers[x]), 0, static_cast<float>(numbers[x + 1])};
    };
    problems.push_back({point(2), point(4), numbers.back()});
}

} // namespace

Result<GridDef> read_moving_ai_map(ByteView file, std::string_view name) {
    const auto text = decode_text(file);
    if (!text) return text.error().at(name);
    const auto lines = lines_of(*text);
    Mistakes mistakes{name};
    GridDef grid;
    const std::size_t first = read_map_header(lines, grid, mistakes);
    if (mistakes.any()) return mistakes.error();

    std::int64_t rows = 0;
    for (std::size_t i = first; i < lines.size() && rows <= grid.rows; ++i) {
        if (lines[i].empty()) continue;
        if (++rows > grid.rows) {
            mistakes.add(line_number(i), fmt::format("the map has more rows than its height of {}", grid.rows));
        } else {
            read_row(lines[i], line_number(i), grid, mistakes);
        }
    }
    if (rows < grid.rows) {
        mistakes.add(static_cast<int>(lines.size()),
                     fmt::format("the map ends after {} of its {} rows", rows, grid.rows));
    }
    if (mistakes.any()) return mistakes.error();
    return grid;
}

Result<std::vector<PathProblem>> read_moving_ai_problems(ByteView file, std::string_view name) {
    const auto text = decode_text(file);
    if (!text) return text.error().at(name);
    const auto lines = lines_of(*text);
    if (lines.empty()) return Error{name, 1, "the file is empty"};
    Mistakes mistakes{name};
    std::vector<PathProblem> problems;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].empty()) continue;
        // Files that were put end to end repeat this line, and the oldest have none.
        if (const auto words = words_of(lines[i]); to_lower(words[0]) != "version") {
            read_problem(lines[i], line_number(i), problems, mistakes);
        } else if (words.size() != 2 || parse_number(words[1]) != 1) {
            return Error{name, line_number(i), fmt::format("only 'version 1' is read, not {}", in_quotes(lines[i]))};
        }
    }
    if (mistakes.any()) return mistakes.error();
    return problems;
}

} // namespace troupe::exchange

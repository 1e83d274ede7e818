// The report's charts, as inline SVG. All text that they take is plain.
#pragma once

#include "batch/statistics.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::cli {

struct Series {
    std::string name{};
    std::string_view colour{};
    std::vector<std::optional<Estimate>> points{}; ///< One for each step.
};

struct LineChart {
    std::string caption{};
    std::string key{};
    std::vector<std::string> steps{}; ///< Numbers are placed by their size and joined; anything else evenly.
    std::vector<Series> series{};
    bool shows_rates = false;
    bool shows_intervals = true;
};

std::string draw(const LineChart& chart);
/// The values must not all be equal.
std::string draw_histogram(std::string_view caption, std::span<const double> values);
/// A rate and its interval on a scale from 0 to 100%, small enough for a table's cell.
std::string draw_rate(const Estimate& rate, std::string_view colour);

} // namespace troupe::cli

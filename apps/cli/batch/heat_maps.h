// The report's heat maps, as inline SVG. All text that they take is plain.
#pragma once

#include "batch/findings.h"
#include "batch/places.h"

#include <troupe/core/function_ref.h>

namespace troupe::cli {

/// A square for each pair of values of two keys. `measure` gives the number of the rows that have that pair.
std::string draw_heat_grid(std::string_view caption, const Sample& sample, const SweptKey& across, const SweptKey& down,
                           FunctionRef<std::optional<double>(const Sample&)> measure);
/// From above, with x to the right and z downwards. There must be a place; the plan may be empty.
std::string draw_heat_map(std::string_view caption, std::span<const Vec2> places, const FloorPlan& plan);

} // namespace troupe::cli

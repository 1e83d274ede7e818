// Reads the values of the options that give volumes and seed points.
#pragma once

#include <troupe/bake/bake.h>

#include <optional>
#include <string_view>

namespace troupe::cli {

/// Two or more points, apart by colons.
std::optional<Volume> parse_volume(std::string_view text);
/// A point, or else the name of a marker.
std::optional<bake::SeedPoint> parse_seed_point(std::string_view text);

} // namespace troupe::cli

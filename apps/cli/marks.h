// Reads the values of the options that give volumes, seed points, areas, profiles and links.
#pragma once

#include <troupe/bake/bake.h>

#include <optional>
#include <string_view>

namespace troupe::cli {

/// Two or more points, apart by colons.
std::optional<Volume> parse_volume(std::string_view text);
/// A point, or else the name of a marker.
std::optional<bake::SeedPoint> parse_seed_point(std::string_view text);
/// `NAME`, or `NAME:AREA=COST,AREA=closed`.
std::optional<ProfileDef> parse_profile(std::string_view text);
/// `[NAME=]POINT:POINT`, then any of `:one-way`, `:closed`, `:area=NAME` and `:length=N`.
std::optional<LinkDef> parse_link(std::string_view text);

// Each of these takes `NAME=VALUE`, and adds the area if it is new. They return false for a value that is wrong.
bool set_area_cost(std::string_view text, std::vector<bake::AreaMarking>& areas);
bool add_area_volume(std::string_view text, std::vector<bake::AreaMarking>& areas);
bool add_area_material(std::string_view text, std::vector<bake::AreaMarking>& areas);

} // namespace troupe::cli

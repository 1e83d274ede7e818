// Each reader as a function that must survive any bytes, with good inputs to start from.
#pragma once

#include <troupe/scenario/scenario.h>

#include <string>
#include <string_view>
#include <vector>

namespace troupe::fuzz {

struct Target {
    std::string_view name;
    /// Reads the input, uses what it gets, and tells whether the reader took it.
    bool (*read)(std::string_view input);
    std::vector<std::string> (*seeds)();
};

std::vector<Target> binary_targets();
std::vector<Target> text_targets();
std::vector<Target> all_targets();

/// The scenario of tests/formats, in a copy of its folder.
const scenario::Scenario& fair();
/// Of a file in that copy.
std::string path_of(std::string_view name);
/// Writes a file there, and returns its path.
std::string write(std::string_view name, std::string_view content);
/// Of a file of the project.
std::string content_of(std::string_view path);

/// Searches it and walks on it.
void use(const NavMesh& mesh);
/// Steps it, and requires that it can be described, saved and loaded.
void use(World& world, int ticks);

} // namespace troupe::fuzz

// The readers of each format. They give the file's own units and axes, and leave all general checks to load().
#pragma once

#include <troupe/core/geometry.h>
#include <troupe/core/result.h>
#include <troupe/level/level.h>

#include <string_view>

namespace troupe::level {

/// `text` is as decode_text() gives it.
Level read_obj(std::string_view text, std::string_view path, Report& report);

Level read_blocks(std::string_view text, std::string_view path, Report& report);

/// A marker faces along its node's forward axis: +Z in a file with Y up, and -Y in one with Z up.
/// An FBX file states its unit and axes, which replace those in `def` that are left at their defaults.
Level read_with_assimp(std::string_view path, ImportDef& def, Report& report);
/// `extension` is in lower case.
bool assimp_reads(std::string_view extension);

} // namespace troupe::level

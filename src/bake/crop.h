// The part of a level that baking a few tiles needs.
#pragma once

#include <troupe/core/geometry.h>

#include <optional>
#include <span>

namespace troupe::bake {

/// The triangles in and around some boxes, with their materials and in their order, such that each one in a box
/// belongs to a closed body exactly if it does in the whole level. None if that cannot be told without the rest, or if
/// the part is too large to save work.
std::optional<Level> crop(const Level& level, std::span<const Bounds> boxes);

} // namespace troupe::bake

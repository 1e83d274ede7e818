// What stands on a plot: the solids, and the smart objects that go with them.
#pragma once

#include "mason.h"
#include "plan.h"

#include <optional>

namespace troupe::games::village {

/// A smart object, of one of the scenario's kinds.
struct Fixture {
    std::string_view kind{};
    Frame frame{};
    float radius = 0;
};

/// In the terms of the plot's frame.
struct Blueprint {
    std::string_view kind{}; ///< Of the smart area that holds its fixtures; empty if the village does.
    float radius = 0;
    std::vector<Block> blocks{};
    std::vector<Block> roofs{};
    std::optional<Fixture> door{}; ///< Facing out. Its radius is half its width.
    std::vector<Fixture> fixtures{};
};

const Blueprint& blueprint_of(Purpose purpose);
/// Where wood is chopped, outside each gate, facing the wall.
std::array<Frame, 4> woodpiles(const Village& village);
/// Of a plot's smart area; those of its door and its link add "_door".
std::string name_of_plot(const Village& village, std::size_t plot);

} // namespace troupe::games::village

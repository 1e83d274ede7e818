// The other sizes of agent that a bake's profiles ask for.
#pragma once

#include <troupe/bake/bake.h>

namespace troupe::bake {

struct OtherSize {
    std::string profile; ///< The first that has it.
    BakeDef def;         ///< Which gives its tiles, on the same grid.
};

/// In the order of their numbers, which count from 1.
std::vector<OtherSize> other_sizes(const BakeDef& def);

} // namespace troupe::bake

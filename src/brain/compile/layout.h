// The last step of compiling: where everything lies in an agent's block.
#pragma once

#include "program.h"

namespace troupe::brain::detail {

/// Gives the keys and States their offsets, links observers to their keys, and makes the block that agents start with.
void lay_out(Program& program);

} // namespace troupe::brain::detail

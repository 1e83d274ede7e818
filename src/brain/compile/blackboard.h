// The keys that a <Blackboard> declares.
#pragma once

#include "library.h"

namespace troupe::brain::detail {

std::vector<Declaration> read_declarations(const Element& blackboard, std::string_view file, Report& report);

} // namespace troupe::brain::detail

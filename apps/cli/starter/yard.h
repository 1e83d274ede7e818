// The built-in level: a walled yard with buildings, cover and named markers.
#pragma once

#include "starter/cast.h"

namespace troupe::cli {

/// The level as the text of an OBJ file.
std::string yard_obj();
/// Routes between the yard's markers.
Cast yard_cast();

} // namespace troupe::cli

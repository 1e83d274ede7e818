// The picture of a flight volume, and of paths in it.
#pragma once

#include "picture/map_pictures.h"

#include <troupe/nav/flight.h>

namespace troupe::cli {

/// From above, with paths coloured by height. A single path is also shown from the side.
Result<Bytes> draw_paths(const Caption& caption, const FlightVolume& volume, std::span<const Answer> answers);

} // namespace troupe::cli

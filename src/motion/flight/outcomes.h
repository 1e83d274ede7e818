// Whether a flyer has arrived, fallen short, been blocked or got stuck.
#pragma once

#include "dodging.h"

namespace troupe::motion::flight {

enum class Outcome : std::uint8_t { none, arrival, dead_end, stuck, blockage };

/// After the move of a flyer that has a goal, and wanted the velocity `wish`. Ends a course that is done.
Outcome review_course(const Surroundings& around, Course& course, Flyer& flyer, Vec3 wish);

} // namespace troupe::motion::flight

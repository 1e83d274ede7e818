// The picture of a run: tracks styled by state, sightings, and a timeline.
#pragma once

#include "picture/map_pictures.h"
#include "run/story.h"

namespace troupe::cli {

Result<Bytes> draw_run(const Caption& caption, const World& world, const Story& story);

} // namespace troupe::cli

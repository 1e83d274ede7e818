// The strip under a run's map: each agent's states over time, with what it saw and lost.
#pragma once

#include "picture/sheet.h"
#include "picture/track_styles.h"

namespace troupe::cli {

/// Pixels; 0 if the story has no timeline, because its cast is large or names no states.
double timeline_height(const Story& story);
/// Fills the sheet's footer.
void draw_timeline(Sheet& sheet, const Story& story, const TrackStyles& styles, std::span<const Moment> key_moments);

} // namespace troupe::cli

// Lets Ctrl+C end a run tidily, so that no half-written file stays behind.
#pragma once

namespace troupe::cli {

/// From now on, the first interrupt or request to terminate is only noted. A second one ends the program.
void catch_interruptions();
bool is_interrupted();

} // namespace troupe::cli

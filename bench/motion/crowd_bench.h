// The peer's side of `crowd`, as a yardstick for other benchmarks.
#pragma once

#include <troupe/core/function_ref.h>

namespace troupe::bench {

inline constexpr int crowd_seconds = 40;

/// Gives the seconds of its mean tick. `meanwhile` is called before each of its simulated seconds, so that both sides
/// meet the same machine.
double time_peer_crowd(FunctionRef<void(int second)> meanwhile);

} // namespace troupe::bench

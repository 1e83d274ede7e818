// Whether a generator's definition can always be rolled.
#pragma once

#include <troupe/spawn/generator.h>

#include <algorithm>

namespace troupe::spawn {

inline bool suits(const CarrierDef& carrier, const TargetDef& target) {
    return carrier.targets.empty() || std::ranges::count(carrier.targets, target.name) > 0;
}
inline bool suits(const EffectDef& effect, const TargetDef& target) { return effect.helps == target.is_friend; }

Result<void> check(const GeneratorDef& def);

} // namespace troupe::spawn

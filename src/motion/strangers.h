// What a crowd or a flock answers for an id that is no member.
#pragma once

#include <troupe/core/result.h>

namespace troupe::motion {

inline Error no_member() { return Error{"there is no such member: the id is null, or was removed"}; }

template <class T>
inline constexpr T blank{};

} // namespace troupe::motion

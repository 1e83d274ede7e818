// Asking for memory before it is needed. Loops that jump about in large arrays otherwise wait half of the time.
#pragma once

#include <cstddef>

namespace troupe {

/// The bytes need not all exist.
inline void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes) {
#ifdef __GNUC__
    constexpr std::size_t line = 64;
    for (std::size_t at = 0; at < bytes; at += line) __builtin_prefetch(static_cast<const std::byte*>(first) + at);
    asm volatile(""); // GCC drops a call that only prefetches.
#endif
}

} // namespace troupe

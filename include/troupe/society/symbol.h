// Names as numbers, so that a tick compares no text.
#pragma once

#include <cstdint>
#include <string_view>

namespace troupe::society {

// NOLINTNEXTLINE(performance-enum-size): its values are hashes.
enum class Symbol : std::uint32_t { none = 0 };

/// FNV-1a, so a tree can work it out with no world. The empty name is `none`.
constexpr Symbol symbol_of(std::string_view name) {
    std::uint32_t hash = 2166136261U;
    for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
    return name.empty() ? Symbol::none : Symbol{hash | 1U};
}

} // namespace troupe::society

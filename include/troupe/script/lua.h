// Lua 5.4 in behaviours. docs/lua.md is the manual.
#pragma once

#include <cstddef>

namespace troupe::brain {
class Registry;
} // namespace troupe::brain

namespace troupe::script {

/// For one call of a script. A call that passes either is a fault, and nothing that it did takes effect.
struct LuaLimits {
    int steps = 200'000;                  ///< Instructions, with library calls counted by the work that they may take.
    std::size_t memory = 4 * 1024 * 1024; ///< Bytes allocated, whether or not they are freed again.
};

inline constexpr std::size_t max_lua_text = 65'536; ///< Bytes in one string.

/// Adds the nodes that hold snippets, CryEngine's among them, and lets trees include .lua files that define nodes.
void add_lua(brain::Registry& registry, const LuaLimits& limits = {});

} // namespace troupe::script

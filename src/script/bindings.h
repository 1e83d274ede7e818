// The C++ functions that Lua calls, and values between the two.
#pragma once

#include <troupe/brain/ports.h>

#include <lua5.4/lua.hpp>

#include <string>

namespace troupe::script {

/// The prelude's `vec`, in Lua's registry.
inline constexpr const char* vector_maker = "troupe.vec";

/// The table that the prelude gets.
void push_bindings(lua_State* state);

/// During a call. Raises an error for what no key can hold.
brain::Cell cell_at(lua_State* state, int index);
/// Raises an error unless it is a table with the finite numbers x, y and z.
Vec3 vector_at(lua_State* state, int index);

[[noreturn]] void raise(lua_State* state, const std::string& cause);

} // namespace troupe::script

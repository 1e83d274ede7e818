// All that the bridge needs of an engine. godot3.cpp provides it, and is the only file that a port replaces.
#pragma once

#include <troupe/capi/troupe.h>

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace bridge {

struct Any;
using List = std::vector<Any>;
using Points = std::vector<TroupeVec3>;

/// A script's value.
struct Any : std::variant<std::monostate, bool, std::int64_t, double, std::string, TroupeVec3, Points, List> {
    using variant::variant;
};

struct Instance;
Instance* create_instance();
void destroy_instance(Instance* instance);

struct Method {
    const char* name;
    /// It throws if the arguments are not the ones that it takes.
    Any (*call)(Instance& self, const List& arguments);
};

/// Of the script class TroupeBridge.
std::span<const Method> methods();

} // namespace bridge

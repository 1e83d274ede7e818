// A node as a .lua file defines it.
#pragma once

#include "machine.h"

#include <troupe/brain/node.h>
#include <troupe/query/defs.h>

#include <set>

namespace troupe::script {

struct StateField {
    std::string name{};
    brain::Value initial{};
};

struct Definition {
    int number = 0;
    std::string kind{}; ///< action, condition, service or query.
    std::string name{};
    std::string help{};
    Source place{}; ///< With no text.
    std::vector<brain::PortInfo> ports{};
    std::vector<StateField> state{};
    std::set<std::string, std::less<>> functions{};
    std::optional<float> interval{};
    std::optional<float> exit_timeout{};
    query::QueryDef query{};
};

/// From the list on top of the stack, after its first `known`. Those with mistakes are reported, and still returned.
std::vector<Definition> read_definitions(lua_State* state, int known, const std::string& file, Report& report);

} // namespace troupe::script

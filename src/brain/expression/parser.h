// From the text of an expression to terms. docs/behavior.md has the grammar.
#pragma once

#include "compile/key_table.h"

namespace troupe::brain::detail {

struct Parsed {
    Expression expression{};
    std::string spelling{}; ///< The same however the text was spaced.
};

Parsed parse_expression(const Attribute& code, Program& program, KeyTable& keys, Scope& scope, Problems& problems);

} // namespace troupe::brain::detail

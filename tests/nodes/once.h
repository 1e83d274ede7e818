// A tree that tries one node.
#pragma once

#include "support/stage.h"

namespace troupe::test {

/// Logs how `node` ended, and then does nothing.
inline brain::Tree once(const std::string& node) {
    return tree_of(R"(<Sequence><IfThenElse>)" + node +
                   R"(<Log message="succeeds"/><Log message="fails"/></IfThenElse><Wait seconds="999"/></Sequence>)");
}

inline NavMesh open_floor() { return baked(floor_with({}, 12)); }

} // namespace troupe::test

// Reads minds out of a world.
#pragma once

#include "mind.h"
#include "names.h"

#include <map>

namespace troupe::inspect {

class MindReader {
public:
    /// `before` is its mind in the last frame, or empty.
    Mind read(World& world, EntityId entity, const Names& names, const Mind& before, bool is_watched);
    /// Null for an empty tree.
    Shared<TreeSheet> sheet(const brain::Tree& tree);

private:
    struct Entry {
        brain::Tree tree{}; ///< Keeps the address from being used again.
        Shared<TreeSheet> sheet{};
    };

    std::map<const brain::detail::Program*, Entry> sheets_;
};

} // namespace troupe::inspect

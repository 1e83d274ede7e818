// Applies `KEY=VALUE` to a document.
#pragma once

#include "document.h"

namespace troupe::scenario {

/// Makes the tables that the dotted key needs, and leaves unknown keys for the document's reader to refuse. An item of
/// a list is picked by its `name`, by its index from 0, or with all the others by `*`.
void apply_override(Node& root, std::string_view setting, Problems& problems);

} // namespace troupe::scenario

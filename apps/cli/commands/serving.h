// What play and view share.
#pragma once

#include "options.h"

#include <troupe/inspect/inspector.h>

namespace troupe::cli {

/// Prints the page's address, and opens it in the user's browser unless told not to.
Result<void> announce(const inspect::Inspector& inspector, const ServingOptions& options, bool as_json);

} // namespace troupe::cli

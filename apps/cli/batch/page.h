// The report as one HTML file, with no script and nothing to fetch.
#pragma once

#include "batch/findings.h"

namespace troupe::cli {

std::string report_page(const Findings& findings);

} // namespace troupe::cli

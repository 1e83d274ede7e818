// The findings as `troupe report` prints them.
#pragma once

#include "batch/findings.h"

namespace troupe::cli {

std::string digest_for_people(const Findings& findings);
/// A line for each combination.
std::string digest_as_json(const Findings& findings);

} // namespace troupe::cli

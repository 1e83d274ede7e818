// Planning problems in TOML. docs/brains.md describes the file.
#pragma once

#include <troupe/brain/plan.h>

#include <string_view>

namespace troupe::scenario {

Result<brain::PlanProblem> read_plan(std::string_view path, Report* warnings = nullptr);

/// Whether a TOML file has a goal or actions, and no level.
bool is_plan_file(std::string_view path);

} // namespace troupe::scenario

// Whether one place can be reached from another, for a query's test and for a tree's condition.
#pragma once

#include <troupe/core/function_ref.h>
#include <troupe/nav/path.h>

namespace troupe::query::detail {

/// Of one search.
inline constexpr std::uint32_t max_path_work = 20'000;

/// `finder` gives one on that mesh, and is called only if the islands do not tell.
inline bool can_reach(const NavMesh& mesh, const Location& from, const Location& to,
                      FunctionRef<PathFinder&()> finder) {
    if (mesh.island(from) == mesh.island(to)) return true;
    // Only one-way links lead from one island to another.
    return mesh.link_count() > 0 && finder().find(from, to, {.budget = max_path_work}).status == PathStatus::complete;
}

} // namespace troupe::query::detail

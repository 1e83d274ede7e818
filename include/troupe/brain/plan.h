// The goal planner on its own. In a behaviour, the Planner node does the same search a slice at a time.
#pragma once

#include <troupe/core/result.h>

#include <cstddef>
#include <string>
#include <vector>

namespace troupe::brain {

inline constexpr std::size_t max_facts = 256;

struct FactValue {
    std::string fact{};
    bool value = true;
};

struct PlanAction {
    std::string name{};
    double cost = 1; ///< Finite, and 0 or more.
    std::vector<FactValue> needs{};
    std::vector<FactValue> effects{};
};

struct PlanProblem {
    std::vector<FactValue> start{}; ///< Facts that it leaves out are false.
    std::vector<FactValue> goal{};
    std::vector<PlanAction> actions{};
    std::size_t max_states = 4'000'000; ///< About 100 bytes each.
};

struct Plan {
    bool found = false;
    double cost = 0;
    std::vector<std::size_t> steps{}; ///< Places among the problem's actions.
    std::size_t states = 0;           ///< That the search met.
};

/// The cheapest plan, or that there is none. Fails for too many facts or states, or a cost that is not valid.
Result<Plan> find_plan(const PlanProblem& problem);

} // namespace troupe::brain

// Planning problems whose facts have names.
#include "plan_search.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

namespace troupe::brain {

using namespace detail;

Result<Plan> find_plan(const PlanProblem& problem) {
    std::map<std::string_view, std::size_t> numbers;
    const auto pattern_of = [&](const std::vector<FactValue>& values) {
        Pattern pattern;
        for (const auto& [fact, value] : values)
            pattern.add(numbers.try_emplace(fact, numbers.size()).first->second % max_facts, value);
        return pattern;
    };
    PlanSearch search{std::pmr::get_default_resource()};
    for (std::uint32_t id = 0; id < problem.actions.size(); ++id) {
        const PlanAction& action = problem.actions[id];
        if (!std::isfinite(action.cost) || action.cost < 0)
            return Error{fmt::format("the cost of '{}' must be a number from 0", action.name)};
        search.add({pattern_of(action.needs), pattern_of(action.effects), action.cost, id});
    }
    const Pattern goal = pattern_of(problem.goal);
    const Pattern start = pattern_of(problem.start);
    if (numbers.size() > max_facts)
        return Error{fmt::format("there are {} facts, and a plan can have at most {}", numbers.size(), max_facts)};

    search.begin(start.yes, goal);
    PlanSearch::Outcome outcome = PlanSearch::Outcome::pending;
    while (outcome == PlanSearch::Outcome::pending) {
        if (search.states() > problem.max_states) {
            return Error{fmt::format("the search met {} states and has no answer yet; split the goal into smaller ones",
                                     problem.max_states)};
        }
        outcome = search.advance_to(search.expansions() + 1);
    }
    if (outcome == PlanSearch::Outcome::none) return Plan{.states = search.states()};
    return Plan{true, search.cost(), {search.plan().begin(), search.plan().end()}, search.states()};
}

} // namespace troupe::brain

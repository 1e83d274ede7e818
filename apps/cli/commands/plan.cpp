// troupe plan: the cheapest way from a start to a goal.
#include "commands/commands.h"
#include "io/console.h"
#include "io/json.h"

#include <troupe/scenario/plan.h>

#include <fmt/core.h>

namespace troupe::cli {

Result<void> run(const PlanOptions& options) {
    Report warnings;
    const auto problem = scenario::read_plan(options.file, &warnings);
    if (!problem) return problem.error();
    print_diagnostics(warnings.diagnostics());
    const auto plan = brain::find_plan(*problem);
    if (!plan) return plan.error().at(options.file);

    std::vector<std::string_view> names;
    std::string steps;
    for (const std::size_t step : plan->steps) {
        const brain::PlanAction& action = problem->actions[step];
        names.emplace_back(action.name);
        steps += fmt::format("{:4}. {} ({:g})\n", names.size(), printable(action.name), action.cost);
    }
    if (options.json) {
        JsonObject json;
        json.text("status", plan->found ? "found" : "none");
        plan->found ? json.number("cost", plan->cost, 9) : json.null("cost");
        return print(json.texts("steps", names).integer("states", plan->states).line());
    }
    if (!plan->found) return print("No plan reaches the goal.\n");
    if (names.empty()) return print("The goal holds at the start.\n");
    return print(
        fmt::format("The cheapest plan has {} and costs {:g}:\n{}", counted(names.size(), "step"), plan->cost, steps));
}

} // namespace troupe::cli

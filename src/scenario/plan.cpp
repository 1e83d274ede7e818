#include "table_reader.h"

#include <troupe/core/text.h>
#include <troupe/scenario/plan.h>

#include <fmt/core.h>

#include <map>
#include <set>

namespace troupe::scenario {
namespace {

struct Action {
    std::string name{};
    double cost = 1;
    Node needs{};
    Node effects{};

    void fields(auto& f) {
        f("name", name, Required{});
        f("cost", cost, Range{0.0, 1e12});
        f("requires", needs);
        f("effects", effects, Required{});
    }
};

struct Problem {
    Node start{};
    Node goal{};
    std::vector<Stated<Action>> actions{};

    void fields(auto& f) {
        f("start", start);
        f("goal", goal, Required{});
        f("actions", actions);
    }
};

std::vector<brain::FactValue> facts_in(const Node& table, Problems& problems) {
    std::vector<brain::FactValue> facts;
    for (const Node& fact : table.children)
        ValueReader{fact, fact.key, problems}.read(facts.emplace_back(brain::FactValue{fact.key}).value);
    return facts;
}

/// A fact that is wanted and that nothing sets is most often a slip.
void check_facts(const Problem& problem, Problems& problems) {
    std::set<std::string_view> given;
    const auto note = [&](const Node& table) {
        for (const Node& fact : table.children) given.insert(fact.key);
    };
    note(problem.start);
    for (const auto& action : problem.actions) note(action.value.effects);
    if (given.size() > brain::max_facts) return;
    const std::vector<std::string_view> known{given.begin(), given.end()};
    std::set<std::string_view> told;
    const auto check = [&](const Node& table) {
        for (const Node& fact : table.children) {
            if (fact.integer == 0 || given.contains(fact.key) || told.size() > brain::max_facts ||
                !told.insert(fact.key).second)
                continue;
            problems.warning(fact.origin,
                             fmt::format("nothing makes '{}' true{}", fact.key, did_you_mean(fact.key, known)));
        }
    };
    check(problem.goal);
    for (const auto& action : problem.actions) check(action.value.needs);
}

} // namespace

Result<brain::PlanProblem> read_plan(std::string_view path, Report* warnings) {
    const auto root = read_document(path);
    if (!root) return root.error();
    Problems problems{path};
    Problem stated;
    ValueReader{*root, "", problems}.read(stated);
    brain::PlanProblem problem{.start = facts_in(stated.start, problems), .goal = facts_in(stated.goal, problems)};
    std::map<std::string_view, int> line_of;
    for (const auto& [action, origin] : stated.actions) {
        problem.actions.push_back(
            {action.name, action.cost, facts_in(action.needs, problems), facts_in(action.effects, problems)});
        if (const auto [first, is_new] = line_of.try_emplace(action.name, origin.line); !is_new && !action.name.empty())
            problems.warning(origin,
                             fmt::format("the action on line {} is also named '{}'", first->second, action.name));
    }
    check_facts(stated, problems);
    if (const auto sound = problems.report().finish(warnings); !sound) return sound.error();
    return problem;
}

bool is_plan_file(std::string_view path) {
    const auto root = read_document(path);
    return root && root->find("level") == nullptr &&
           (root->find("goal") != nullptr || root->find("actions") != nullptr);
}

} // namespace troupe::scenario

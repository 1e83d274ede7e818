#include "batch/plan.h"

#include "batch/places.h"
#include "commands/loading.h"
#include "commands/match.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <fmt/format.h>
#include <games/games.h>

namespace troupe::cli {
namespace {

void add_once(std::vector<std::string>& list, const std::string& item) {
    if (std::ranges::count(list, item) == 0) list.push_back(item);
}

/// It names the scenario by its title, for its path differs from host to host.
std::string arguments_of(const BatchOptions& options) {
    std::string text = fmt::format("{} --seconds {}", title_of(options), options.seconds);
    if (options.seed) text += fmt::format(" --seed {}", *options.seed);
    for (const std::string& setting : options.overrides) text += fmt::format(" --set {}", setting);
    for (const Variation& variation : options.sweep.variations())
        text += fmt::format(" --vary {}={}", variation.key, fmt::join(variation.values, ","));
    return std::string{trim(printable(text))};
}

std::string floor_plan_of(const World& world) {
    std::vector<Vec3> cast;
    for (const AgentId id : world.agents()) {
        if (const auto agent = world.agent(id)) cast.push_back(agent->position);
    }
    return FloorPlan::of(world.navmesh(), cast).text();
}

Error with_context(const Error& error, std::string_view context) {
    std::vector<Diagnostic> all{error.diagnostics().begin(), error.diagnostics().end()};
    all.push_back({.cause = fmt::format("the batch cannot run with {}", context)});
    return Error{std::move(all)};
}

std::vector<std::string> settings_of(const ParameterSweep& sweep, std::size_t combination) {
    std::vector<std::string> settings = sweep.values_of(combination);
    for (std::size_t i = 0; i < settings.size(); ++i)
        settings[i] = fmt::format("{}={}", sweep.variations()[i].key, settings[i]);
    return settings;
}

} // namespace

void BakingScheduler::run(std::size_t count, Job job) {
    if (is_baking_) return pool_->run(count, job);
    for (std::size_t i = 0; i < count; ++i) job(i, 0);
}

Result<Plan> Plan::load(const BatchOptions& options, BakingScheduler& scheduler) {
    Plan plan{options};
    for (const Variation& variation : options.sweep.variations()) plan.table_.keys.push_back(printable(variation.key));
    Report warnings;
    const std::size_t count = options.sweep.combinations();
    for (std::size_t combination = 1; combination <= count; ++combination) {
        const auto added = plan.add_combination(scheduler, warnings);
        if (added) continue;
        if (plan.table_.keys.empty()) return added.error();
        return with_context(added.error(), fmt::format("{}", fmt::join(settings_of(options.sweep, combination), ", ")));
    }
    scheduler.end_baking();
    Report distinct;
    if (warnings.finish(&distinct)) print_diagnostics(distinct.diagnostics());
    plan.describe();
    return plan;
}

Result<void> Plan::add_combination(Scheduler& scheduler, Report& warnings) {
    const std::size_t number = combinations_.size() + 1;
    ProgressBar bar{fmt::format("Baking {} of {}", number, options_->sweep.combinations())};
    const auto show = [&](std::size_t done, std::size_t total) { bar.show(done, total); };
    std::vector<std::string> overrides = options_->overrides;
    std::ranges::copy(settings_of(options_->sweep, number), std::back_inserter(overrides));
    auto scenario = games::load(
        scenario_file(options_->scenario),
        {.overrides = std::move(overrides), .nodes = &tool_nodes(), .hooks = {&scheduler, show, &warnings}});
    if (!scenario) return scenario.error();
    auto game = games::rules_of(*scenario);
    if (!game) return game.error();
    const std::uint64_t first_seed = options_->seed.value_or(scenario->seed());
    Variant added{{std::move(*scenario), std::move(*game)}, {}, first_seed, {}};

    // A world that is never stepped finds the last mistakes, and tells which columns there are.
    const auto world = added.setup.begin(first_seed);
    if (!world) return world.error();
    added.floor_plan = floor_plan_of(*world);
    for (const auto& measure : own_measures(*added.setup.game, *world)) add_once(own_measures_, measure.first);
    for (const std::string& file : added.setup.scenario.files()) add_once(files_, file);
    const std::vector<std::string> values = options_->sweep.values_of(number);
    for (std::size_t i = 0; i < values.size(); ++i) added.values[table_.keys[i]] = printable(values[i]);
    combinations_.push_back(std::move(added));
    return {};
}

void Plan::describe() {
    std::uint64_t inputs = 0;
    for (const std::string& file : files_) {
        // A generated level is listed, but is no file.
        if (const auto content = read_file(file)) inputs = hash_bytes(*content, inputs);
    }
    table_.origin = {combinations_.size(), arguments_of(*options_), hash_cell(inputs)};
    table_.runs = static_cast<std::size_t>(options_->runs);
    table_.measures = own_measures_;
    table_.measures.insert(table_.measures.end(), common_measures.begin(), common_measures.end());
}

Result<Trial> Plan::run(std::size_t index) const {
    const std::size_t earlier_runs = index / combinations_.size();
    const Variant& combination = combinations_[index % combinations_.size()];
    const std::uint64_t seed = combination.first_seed + earlier_runs;
    auto trial = run_trial(combination.setup, seed, options_->seconds);
    if (!trial) return trial;
    Row& row = trial->row;
    row.run = earlier_runs + 1;
    row.combination = index % combinations_.size() + 1;
    row.seed = std::to_string(seed);
    row.values = combination.values;
    if (earlier_runs == 0) row.floor_plan = combination.floor_plan;
    for (const std::string& name : own_measures_) {
        if (name.starts_with(team_prefix)) row.measures.try_emplace(name, 0);
    }
    return trial;
}

} // namespace troupe::cli

#include "commands/arcade.h"

#include "commands/loading.h"
#include "io/outputs.h"
#include "run/interruption.h"
#include "run/metronome.h"

#include <fmt/core.h>

#include <filesystem>

namespace troupe::cli {
namespace {

constexpr int idle_rate = 30; // Looks a second at the menu.

/// `run.trec`, and then the first free one of `run-2.trec` and so on.
std::string next_recording(const std::string& first) {
    const std::filesystem::path path{first};
    std::error_code ignored;
    for (int number = 2;; ++number) {
        const auto next =
            path.parent_path() / fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string());
        if (!std::filesystem::exists(next, ignored)) return next.string();
    }
}

bool lists(std::span<const std::string> files, const std::string& path) {
    const brain::Draft draft{path};
    return std::ranges::any_of(files, [&](const std::string& file) { return draft.stands_for(file); });
}

} // namespace

Arcade::Arcade(const PlayOptions& options, inspect::Inspector& inspector)
    : options_(&options), inspector_(&inspector), pool_(options.threads), recording_(options.record) {}

Result<void> Arcade::open_to_play() {
    if (!options_->scenario.empty()) {
        MatchOptions first = *options_;
        const std::vector<std::string> usual = games::listing_of(options_->scenario).played;
        if (first.load.empty()) first.overrides.insert(first.overrides.begin(), usual.begin(), usual.end());
        if (auto begun = choose(first); !begun) return begun;
    }
    offer_menu();
    inspector_->open_workbench();
    return {};
}

void Arcade::open_to_edit(const std::string& file) {
    chosen_ = *options_;
    const bool has_scenario = !chosen_.scenario.empty();
    workbench_.turn_to(has_scenario ? scenario_file(chosen_.scenario) : file, has_scenario);
    workbench_.folio().add(file);
    if (has_scenario) tell_failure(restart({}));
    if (extension_of(file) == ".xml" && std::filesystem::exists(file)) workbench_.add_includes(file);
    offer_menu();
    inspector_->open_workbench(workbench_.folio().name_of(file));
}

void Arcade::offer_menu() {
    if (!options_->scenario.empty()) menu_.push_back(entry_of(*options_, match_ ? match_->scenario.game() : ""));
    for (const std::string_view game : games::names()) {
        MatchOptions options;
        options.scenario = games::scenario_of(game);
        if (options.scenario != scenario_file(options_->scenario)) menu_.push_back(entry_of(options, game));
    }
    std::vector<inspect::Offer> offers(menu_.size());
    std::ranges::transform(menu_, offers.begin(), &Entry::offer);
    inspector_->offer(std::move(offers));
}

Result<void> Arcade::run() {
    for (Metronome metronome; !is_interrupted(); metronome.wait(match_ ? match_->world.tick_rate() : idle_rate)) {
        if (const std::optional<inspect::Choice> choice = inspector_->take_choice())
            tell_failure(choose(menu_[choice->offer].options_of(*choice)));
        inspector_->answer([&](const inspect::Question& question) { return workbench_.answer(question); });
        follow_files();
        if (match_) inspector_->run(match_->world, [&] { tick(); });
    }
    return finish_recording();
}

Result<void> Arcade::choose(const MatchOptions& options) {
    if (auto begun = begin(options); !begun) return begun;
    const bool is_another = scenario_file(options.scenario) != scenario_file(chosen_.scenario);
    chosen_ = options;
    if (is_another) workbench_.turn_to(match_->scenario.files().front(), true);
    is_behind_ = false;
    watch_files();
    inspector_->pause();
    return {};
}

Result<void> Arcade::restart(std::span<const std::string> settings) {
    MatchOptions options = chosen_;
    options.overrides.insert(options.overrides.end(), settings.begin(), settings.end());
    // A save belongs to the map and the cast that it was made with.
    options.load.clear();
    Result<void> begun = begin(options);
    if (begun || settings.empty()) is_behind_ = !begun;
    if (!begun) workbench_.add_blamed(begun.error());
    watch_files();
    return begun;
}

Result<void> Arcade::begin(const MatchOptions& options) {
    auto match = Match::open(options, pool_);
    if (!match) return match.error();
    if (auto free = check_outputs({&options_->record, 1}, match->scenario.files()); !free) return free;
    tell_failure(finish_recording());
    reloader_.reset();
    match_ = std::make_unique<Match>(std::move(*match));
    reloader_.emplace(match_->scenario, match_->world);
    presentation_ = match_->presentation();
    inspector_->present(presentation_);
    is_to_be_recorded_ = !options_->record.empty();
    return {};
}

void Arcade::tick() {
    if (match_->game->is_over(match_->world)) return;
    const inspect::Inputs inputs = inspector_->take_inputs();
    // Only a match that has been played gets a file.
    if (std::exchange(is_to_be_recorded_, false)) start_recording();
    match_->game->step(match_->world, inputs.player);
    if (recorder_ && !recorder_->add(match_->world, inputs)) tell_failure(finish_recording());
}

void Arcade::start_recording() {
    auto recorder = match_->record(recording_, options_->detail, presentation_);
    recorder ? static_cast<void>(recorder_.emplace(std::move(*recorder))) : tell_failure(recorder.error());
}

Result<void> Arcade::finish_recording() {
    if (!recorder_) return {};
    const Result<void> finished = std::exchange(recorder_, std::nullopt)->finish();
    print_aside(fmt::format("Wrote {}{}\n", recording_, finished ? "" : ", in part"));
    recording_ = next_recording(options_->record);
    return finished;
}

void Arcade::watch_files() {
    std::vector<std::string> files;
    if (match_) {
        const scenario::Scenario& scenario = match_->scenario;
        for (const std::string& file : scenario.files()) workbench_.folio().add(file);
        files.assign(scenario.files().begin(), scenario.files().end());
        if (!is_behind_) files.resize(files.size() - scenario.reloadable_files().size());
    }
    if (is_behind_) std::ranges::transform(workbench_.folio().sheets(), std::back_inserter(files), &Sheet::path);
    groundwork_.turn_to(files);
}

void Arcade::follow_files() {
    if (groundwork_.has_changed()) start_over();
    if (const auto outcome = reloader_ ? reloader_->follow() : std::nullopt) tell_reload(*outcome);
}

void Arcade::notice_save(const std::string& path) {
    const bool is_reloadable = match_ && lists(match_->scenario.reloadable_files(), path);
    const bool is_groundwork = match_ && !is_reloadable && lists(match_->scenario.files(), path);
    groundwork_.has_changed(true);
    if (is_behind_ || is_groundwork) {
        start_over();
        if (!is_behind_) return;
    }
    if (is_reloadable) tell_reload(reloader_->reload());
}

void Arcade::start_over() {
    const Result<void> begun = restart({});
    tell_failure(begun);
    if (!begun) return;
    print_aside("The scenario has changed, and begins again.\n");
    inspector_->tell("The scenario has changed, and begins again.");
}

void Arcade::tell_reload(const Result<void>& outcome) {
    inspector_->tell(outcome ? "Reloaded the behaviours." : outcome.error().text(), !outcome);
    outcome ? watch_files() : workbench_.add_blamed(outcome.error());
    // A recording can be run again only with one version of them.
    if (!outcome || !recorder_) return;
    tell_failure(finish_recording());
    inspector_->tell("The recording goes on in " + recording_ + ".");
    is_to_be_recorded_ = true;
}

void Arcade::tell_failure(const Result<void>& result) {
    if (result) return;
    print_diagnostics(result.error().diagnostics());
    inspector_->tell(result.error().text(), true);
}

} // namespace troupe::cli

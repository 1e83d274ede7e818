// troupe play: runs games and scenarios in real time, for a browser.
#include "commands/commands.h"
#include "commands/loading.h"
#include "commands/match.h"
#include "commands/serving.h"
#include "io/outputs.h"
#include "run/interruption.h"
#include "run/metronome.h"
#include "run/reloader.h"

#include <troupe/core/jobs.h>

#include <fmt/core.h>
#include <games/games.h>

#include <filesystem>

namespace troupe::cli {
namespace {

constexpr int idle_rate = 30; // Looks a second at the menu.

/// One entry of the menu, with the options of each of its modes.
struct Entry {
    inspect::Offer offer;
    std::vector<MatchOptions> modes{};
    std::vector<games::Mode> difficulties{};

    MatchOptions options_of(const inspect::Choice& choice) const {
        MatchOptions options = modes[choice.mode];
        if (!difficulties.empty())
            std::ranges::copy(difficulties[choice.difficulty].overrides, std::back_inserter(options.overrides));
        return options;
    }

    void add(std::string_view mode, MatchOptions options) {
        offer.modes.emplace_back(mode);
        modes.push_back(std::move(options));
    }
};

Entry entry_of(const MatchOptions& options, std::string_view game) {
    const games::Listing listing = games::listing_of(game);
    Entry entry{{title_of(options), std::string{listing.summary}}};
    entry.difficulties = listing.difficulties;
    for (const games::Mode& difficulty : listing.difficulties) entry.offer.difficulties.emplace_back(difficulty.name);
    for (const games::Mode& mode : listing.modes) {
        MatchOptions chosen = options;
        chosen.overrides.insert(chosen.overrides.end(), mode.overrides.begin(), mode.overrides.end());
        chosen.load.clear();
        entry.add(mode.name, std::move(chosen));
    }
    if (!entry.modes.empty()) return entry;
    entry.offer.summary = "Your scenario. Watch it, walk about unnoticed, or come as everybody's enemy.";
    for (const auto& [name, visitor] :
         {std::pair{"Watch", Visitor::none}, {"Walk about", Visitor::neutral}, {"Intrude", Visitor::hostile}}) {
        entry.add(name, options);
        entry.modes.back().visitor = visitor;
    }
    return entry;
}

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

class Arcade {
public:
    Arcade(const PlayOptions& options, inspect::Inspector& inspector)
        : options_(&options), inspector_(&inspector), pool_(options.threads), recording_(options.record) {}

    Result<void> open() {
        if (!options_->scenario.empty()) {
            MatchOptions first = *options_;
            const std::vector<std::string> usual = games::listing_of(options_->scenario).played;
            if (first.load.empty()) first.overrides.insert(first.overrides.begin(), usual.begin(), usual.end());
            if (auto begun = begin(first); !begun) return begun;
            menu_.push_back(entry_of(*options_, match_->scenario.game()));
        }
        for (const std::string_view game : games::names()) {
            MatchOptions options;
            options.scenario = games::scenario_of(game);
            if (options.scenario != scenario_file(options_->scenario)) menu_.push_back(entry_of(options, game));
        }
        std::vector<inspect::Offer> offers(menu_.size());
        std::ranges::transform(menu_, offers.begin(), &Entry::offer);
        inspector_->offer(std::move(offers));
        return {};
    }

    Result<void> run() {
        for (Metronome metronome; !is_interrupted(); metronome.wait(match_ ? match_->world.tick_rate() : idle_rate)) {
            if (const std::optional<inspect::Choice> choice = inspector_->take_choice())
                tell_failure(begin(menu_[choice->offer].options_of(*choice)));
            if (!match_) continue;
            reload();
            inspector_->run(match_->world, [&] { tick(); });
        }
        return finish_recording();
    }

private:
    Result<void> begin(const MatchOptions& options) {
        auto match = Match::open(options, pool_);
        if (!match) return match.error();
        if (auto free = check_outputs({&options_->record, 1}, match->scenario.files()); !free) return free;
        tell_failure(finish_recording());
        reloader_.reset();
        match_ = std::make_unique<Match>(std::move(*match));
        reloader_.emplace(match_->scenario, match_->world);
        presentation_ = match_->presentation();
        inspector_->present(presentation_);
        inspector_->pause();
        is_to_be_recorded_ = !options_->record.empty();
        return {};
    }

    void tick() {
        if (match_->game->is_over(match_->world)) return;
        const inspect::Inputs inputs = inspector_->take_inputs();
        // Only a match that has been played gets a file.
        if (std::exchange(is_to_be_recorded_, false)) start_recording();
        match_->game->step(match_->world, inputs.player);
        if (recorder_ && !recorder_->add(match_->world, inputs)) tell_failure(finish_recording());
    }

    void start_recording() {
        auto recorder = match_->record(recording_, options_->detail, presentation_);
        recorder ? static_cast<void>(recorder_.emplace(std::move(*recorder))) : tell_failure(recorder.error());
    }

    Result<void> finish_recording() {
        if (!recorder_) return {};
        const Result<void> finished = std::exchange(recorder_, std::nullopt)->finish();
        print_aside(fmt::format("Wrote {}{}\n", recording_, finished ? "" : ", in part"));
        recording_ = next_recording(options_->record);
        return finished;
    }

    void reload() {
        const std::optional<Result<void>> outcome = reloader_->follow();
        if (!outcome) return;
        inspector_->tell(*outcome ? "Reloaded the behaviours." : outcome->error().text(), !*outcome);
        // A recording can be run again only with one version of them.
        if (!*outcome || !recorder_) return;
        tell_failure(finish_recording());
        inspector_->tell("The recording goes on in " + recording_ + ".");
        is_to_be_recorded_ = true;
    }

    void tell_failure(const Result<void>& result) {
        if (result) return;
        print_diagnostics(result.error().diagnostics());
        inspector_->tell(result.error().text(), true);
    }

    const PlayOptions* options_;
    inspect::Inspector* inspector_;
    ThreadPool pool_;
    std::vector<Entry> menu_;
    std::unique_ptr<Match> match_;
    inspect::Presentation presentation_;
    std::optional<Reloader> reloader_;
    std::string recording_;
    std::optional<inspect::Recorder> recorder_;
    bool is_to_be_recorded_ = false;
};

} // namespace

Result<void> run(const PlayOptions& options) {
    if (auto free = check_outputs({&options.record, 1}, {&options.load, 1}); !free) return free;
    auto inspector = inspect::Inspector::open({.port = options.serving.port, .waits_for_page = true});
    if (!inspector) return inspector.error();
    Arcade arcade{options, *inspector};
    if (auto opened = arcade.open(); !opened) return opened;
    catch_interruptions();
    if (auto told = announce(*inspector, options.serving, options.json); !told) return told;
    return arcade.run();
}

} // namespace troupe::cli

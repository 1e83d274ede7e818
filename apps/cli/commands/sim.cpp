// troupe sim: runs a scenario with no window.
#include "commands/commands.h"
#include "commands/loading.h"
#include "commands/match.h"
#include "io/outputs.h"
#include "picture/run_picture.h"
#include "run/interruption.h"
#include "run/logs.h"
#include "run/summary.h"
#include "run/watch.h"

#include <troupe/core/text.h>
#include <troupe/scenario/scenario.h>

#include <fmt/core.h>

#include <array>
#include <chrono>

namespace troupe::cli {
namespace {

/// Steps a world, and shows each step to all that the options ask for.
class Run {
public:
    Run(const SimOptions& options, Match& match, Scheduler& scheduler)
        : options_(&options), match_(&match), world_(&match.world), scheduler_(&scheduler) {}

    Result<void> open_logs() {
        const auto events = outputs_.open(options_->events);
        if (!events) return events.error();
        const auto tracks = outputs_.open(options_->tracks);
        if (!tracks) return tracks.error();
        if (*events != nullptr) events_.emplace(**events);
        if (*tracks != nullptr) tracks_.emplace(**tracks);
        if (options_->record.empty()) return {};
        auto recorder = match_->record(options_->record, options_->detail, match_->presentation());
        if (!recorder) return recorder.error();
        recorder_.emplace(std::move(*recorder));
        return {};
    }

    Result<void> play(std::optional<Watch> watch) {
        const std::size_t ticks = match_->ticks_in(options_->seconds);
        ProgressBar bar{"Running"};
        story_.is_fight = world_->combat().score_count() > 0;
        watch_positions();
        for (std::size_t tick = 0; tick < ticks && !match_->game->is_over(*world_); ++tick) {
            if (is_interrupted())
                return Error{fmt::format("interrupted at {:g} s; no file was written{}", world_->time(),
                                         recorder_ ? " but the recording" : "")};
            step();
            if (auto added = recorder_ ? recorder_->add(*world_) : Result<void>{}; !added) return added;
            watch ? watch->follow() : bar.show(tick + 1, ticks);
        }
        return {};
    }

    Result<void> finish(const Caption& caption) {
        if (auto finished = recorder_ ? recorder_->finish() : Result<void>{}; !finished) return finished;
        if (!options_->save.empty()) {
            if (auto added = outputs_.add(options_->save, ByteView{world_->save(match_->options.overrides)}); !added)
                return added;
        }
        if (!options_->picture.empty()) {
            if (auto added = outputs_.add(options_->picture, draw_run(caption, *world_, story_)); !added) return added;
        }
        Summary summary{world_, &tally_, &times_, match_->game->figures(*world_)};
        if (!options_->describe.empty()) {
            const auto described = world_->describe(world_->find_entity(options_->describe));
            if (!described) return described.error();
            summary.described = Description{.name = options_->describe, .children = described->children};
        }
        if (options_->json) return outputs_.commit(summary.as_json());
        std::string text = summary.for_people();
        for (const std::string& file : output_files(*options_))
            text += file.empty() ? "" : fmt::format("Wrote {}\n", file);
        return outputs_.commit(text);
    }

    double seconds() const { return static_cast<double>(times_.count()) / world_->tick_rate(); }

    static std::array<std::string, 5> output_files(const SimOptions& options) {
        return {options.events, options.tracks, options.save, options.picture, options.record};
    }

private:
    void step() {
        const auto start = std::chrono::steady_clock::now();
        match_->game->step(*world_);
        times_.add(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());

        watch_positions();
        tally_.add_events(world_->events());
        if (!options_->picture.empty()) story_.add_events(world_->events());
        if (events_) events_->add(*world_);
        if (tracks_) tracks_->add(world_->time(), roll_);
    }

    void watch_positions() {
        call_roll(*world_, roll_);
        if (events_) events_->learn_names(roll_);
        tally_.add_positions(*world_, roll_, *scheduler_);
        if (!options_->picture.empty()) story_.add_positions(world_->time(), roll_);
    }

    const SimOptions* options_;
    Match* match_;
    World* world_;
    Scheduler* scheduler_;
    Outputs outputs_;
    std::optional<EventLog> events_;
    std::optional<TrackLog> tracks_;
    std::optional<inspect::Recorder> recorder_;
    RollCall roll_;
    Tally tally_;
    TickTimes times_;
    Story story_;
};

Result<void> check_described(const World& world, std::string_view name) {
    if (name.empty() || world.find_entity(name)) return {};
    RollCall roll;
    call_roll(world, roll);
    std::vector<std::string_view> names;
    for (const Attendee& attendee : roll) names.push_back(attendee.view.name);
    for (const auto ids : {world.triggers(), world.props(), world.flows()}) {
        for (const EntityId id : ids) names.push_back(world.name(id));
    }
    return Error{fmt::format("no agent to describe is named '{}'{}", name, did_you_mean(name, names))};
}

Caption caption_of(const SimOptions& options, const scenario::Scenario& scenario, const World& world, double seconds) {
    const std::string from = options.load.empty() ? fmt::format("seed {}", options.seed.value_or(scenario.seed()))
                                                  : fmt::format("from {}", file_name(options.load));
    return {
        options.picture,
        fmt::format("{} on {} for {:g} s", counted(cast_size(world), "agent"), file_name(scenario.files()[1]), seconds),
        fmt::format("{}, {}", options.scenario, from)};
}

} // namespace

Result<void> run(const SimOptions& options) {
    const std::string path = scenario_file(options.scenario);
    // A save may be replaced by its own continuation.
    const std::array inputs{path, options.load == options.save ? std::string{} : options.load};
    if (auto free = check_outputs(Run::output_files(options), inputs); !free) return free;
    ThreadPool pool{options.threads};
    auto match = Match::open(options, pool);
    if (!match) return match.error();
    if (auto free = check_outputs(Run::output_files(options), match->scenario.files()); !free) return free;
    if (auto known = check_described(match->world, options.describe); !known) return known;

    catch_interruptions();
    Run run{options, *match, pool};
    if (auto opened = run.open_logs(); !opened) return opened;
    if (auto played = run.play(options.watch ? std::make_optional<Watch>(match->scenario, match->world) : std::nullopt);
        !played)
        return played;
    return run.finish(caption_of(options, match->scenario, match->world, run.seconds()));
}

} // namespace troupe::cli

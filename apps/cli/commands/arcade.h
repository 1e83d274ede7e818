// Runs one match after another in real time, for a browser, and follows the edits of their files.
#pragma once

#include "commands/menu.h"
#include "run/reloader.h"
#include "workbench/workbench.h"

#include <troupe/core/jobs.h>

namespace troupe::cli {

class Arcade final : private Host {
public:
    /// Both must outlive it.
    Arcade(const PlayOptions& options, inspect::Inspector& inspector);

    /// With the options' scenario, if they have one, which waits for the player.
    Result<void> open_to_play();
    /// The same, but it runs at once, and its mistakes are only told. `file` may stand alone.
    void open_to_edit(const std::string& file);
    /// Until it is interrupted.
    Result<void> run();

private:
    Match* match() override { return match_.get(); }
    const MatchOptions& options() const override { return chosen_; }
    Result<void> restart(std::span<const std::string> settings) override;
    void notice_save(const std::string& path) override;

    Result<void> choose(const MatchOptions& options);
    Result<void> begin(const MatchOptions& options);
    void offer_menu();
    void tick();
    void start_recording();
    Result<void> finish_recording();
    void follow_files();
    void start_over();
    void watch_files();
    void tell_reload(const Result<void>& outcome);
    void tell_failure(const Result<void>& result);

    const PlayOptions* options_;
    inspect::Inspector* inspector_;
    ThreadPool pool_;
    std::vector<Entry> menu_;
    MatchOptions chosen_;
    std::unique_ptr<Match> match_;
    inspect::Presentation presentation_;

    Workbench workbench_{*this};
    std::optional<Reloader> reloader_;
    FileWatch groundwork_;   // The files that only a new start reads.
    bool is_behind_ = false; // The last start failed, so any file may mend it.

    std::string recording_;
    std::optional<inspect::Recorder> recorder_;
    bool is_to_be_recorded_ = false;
};

} // namespace troupe::cli

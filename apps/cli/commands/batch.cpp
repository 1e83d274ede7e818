// troupe batch: runs a scenario many times, a world on each thread.
#include "batch/journal.h"
#include "batch/plan.h"
#include "commands/commands.h"
#include "io/console.h"
#include "io/json.h"
#include "io/outputs.h"
#include "io/progress_bar.h"
#include "run/interruption.h"

#include <fmt/core.h>

#include <chrono>
#include <mutex>
#include <set>

namespace troupe::cli {
namespace {

constexpr std::size_t max_told_faults = 50;

/// The places of the shard's rows that the table lacks.
std::vector<std::size_t> runs_left(const Table& table, Shard shard) {
    std::vector<bool> is_done(table.runs * table.origin.combinations);
    for (const Row& row : table.rows) is_done[table.index_of(row)] = true;
    std::vector<std::size_t> left;
    for (std::size_t index = 0; index < is_done.size(); ++index) {
        if (shard.holds(index) && !is_done[index]) left.push_back(index);
    }
    return left;
}

/// Takes the runs as they end, on any thread.
class Collector {
public:
    Collector(Journal& journal, std::size_t total) : journal_(&journal), total_(total) {}

    void take(Result<Trial> trial) {
        const std::scoped_lock lock{mutex_};
        // After a failed write, another row would bury the torn one in the middle of the file.
        if (!outcome_) return;
        if (!trial) {
            outcome_ = trial.error();
            return;
        }
        for (const Diagnostic& fault : trial->faults) {
            if (told_.size() < max_told_faults && told_.insert(fault.text()).second) print_diagnostics({&fault, 1});
        }
        outcome_ = journal_->add(std::move(trial->row));
        bar_.show(++done_, total_);
    }

    Result<void> outcome() {
        const std::scoped_lock lock{mutex_};
        return outcome_;
    }

private:
    Journal* journal_;
    std::size_t total_;
    std::size_t done_ = 0;
    std::set<std::string> told_;
    Result<void> outcome_;
    ProgressBar bar_{"Running"};
    std::mutex mutex_;
};

Result<void> run_all(const Plan& plan, std::span<const std::size_t> indices, Journal& journal, Scheduler& pool) {
    Collector collector{journal, indices.size()};
    pool.run(indices.size(), [&](std::size_t job, int /*worker*/) {
        if (collector.outcome()) collector.take(plan.run(indices[job]));
    });
    return collector.outcome();
}

std::string closing_words(const BatchOptions& options, std::size_t rows, std::size_t made, double seconds) {
    if (options.json) {
        JsonObject json;
        json.text("file", options.output).integer("rows", rows).integer("ran", made).integer("kept", rows - made);
        return json.integer("combinations", options.sweep.combinations()).number("seconds", seconds, 3).line();
    }
    return fmt::format("Made {} in {:.1f} s{}.\nWrote {}. Next: troupe report {} -o report.html\n",
                       counted(made, "run"), seconds,
                       rows > made ? fmt::format(", and kept {} from before", rows - made) : "", options.output,
                       shell_word(options.output));
}

} // namespace

Result<void> run(const BatchOptions& options) {
    const auto start = std::chrono::steady_clock::now();
    const std::span output{&options.output, 1};
    if (auto free = check_outputs(output, {}); !free) return free;
    ThreadPool pool{options.threads};
    BakingScheduler scheduler{pool};
    const auto plan = Plan::load(options, scheduler);
    if (!plan) return plan.error();
    if (auto free = check_outputs(output, plan->files()); !free) return free;

    catch_interruptions();
    auto journal = Journal::open(options.output, plan->table(), options.shard);
    if (!journal) return journal.error();
    const std::vector<std::size_t> left = runs_left(journal->table(), options.shard);
    if (auto ran = run_all(*plan, left, *journal, pool); !ran) return ran;
    if (auto tidied = journal->tidy(); !tidied) return tidied;
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    return print(closing_words(options, journal->table().rows.size(), left.size(), took.count()));
}

} // namespace troupe::cli

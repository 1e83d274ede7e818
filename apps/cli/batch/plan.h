// All that a batch is to run, loaded and checked before the first run.
#pragma once

#include "batch/trial.h"
#include "options.h"

namespace troupe::cli {

/// Lends a pool for baking, and afterwards steps each world on the thread that owns it.
class BakingScheduler final : public Scheduler {
public:
    explicit BakingScheduler(Scheduler& pool) : pool_(&pool) {}

    int worker_count() const override { return pool_->worker_count(); }
    void run(std::size_t count, Job job) override;
    void end_baking() { is_baking_ = false; }

private:
    Scheduler* pool_;
    bool is_baking_ = true;
};

class Plan {
public:
    /// The options and the scheduler must outlive it.
    static Result<Plan> load(const BatchOptions& options, BakingScheduler& scheduler);

    /// With its columns, but no rows.
    const Table& table() const { return table_; }
    /// Every file that a combination reads.
    const std::vector<std::string>& files() const { return files_; }
    /// The run at a place of the whole batch. Any number of threads may call it at once.
    Result<Trial> run(std::size_t index) const;

private:
    struct Variant {
        Setup setup;
        std::map<std::string, std::string> values;
        std::uint64_t first_seed = 0;
        std::string floor_plan;
    };

    explicit Plan(const BatchOptions& options) : options_(&options) {}
    Result<void> add_combination(Scheduler& scheduler, Report& warnings);
    void describe();

    const BatchOptions* options_;
    std::vector<Variant> combinations_;
    std::vector<std::string> files_;
    std::vector<std::string> own_measures_;
    Table table_;
};

} // namespace troupe::cli

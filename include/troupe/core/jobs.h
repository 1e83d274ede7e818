// The job interface, through which a host can own all threads, and the default pool.
#pragma once

#include <troupe/core/function_ref.h>

#include <algorithm>
#include <cstddef>
#include <memory>

namespace troupe {

/// Runs batches of independent jobs. Troupe starts no thread of its own: with no scheduler, work runs on the caller.
class Scheduler {
public:
    using Job = FunctionRef<void(std::size_t job, int worker)>;

    virtual ~Scheduler() = default;

    /// How many jobs can run at once. It must never change.
    virtual int worker_count() const = 0;
    /// Calls `job` once for each number below `count`, in any order, and returns when all have ended. Jobs that run
    /// at the same time get different `worker` numbers, below worker_count(). A job never calls run().
    virtual void run(std::size_t count, Job job) = 0;
};

/// The default scheduler. The thread that calls run() is worker 0. Callers on several threads take turns.
class ThreadPool final : public Scheduler {
public:
    /// Starts `workers - 1` threads, or as many as the system allows; 0 means one worker for each core.
    explicit ThreadPool(int workers = 0);
    ~ThreadPool() override;
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    int worker_count() const override;
    /// If a job throws, the first exception comes out here once the batch has ended.
    void run(std::size_t count, Job job) override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// One job's share of a parallel loop. Its bounds never depend on the number of workers.
struct Chunk {
    std::size_t index = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    int worker = 0; ///< Picks scratch memory; no result may depend on it.
};

inline int worker_count(const Scheduler* scheduler) { return scheduler != nullptr ? scheduler->worker_count() : 1; }
constexpr std::size_t chunk_count(std::size_t count, std::size_t grain) { return (count + grain - 1) / grain; }

/// Calls `body` for each run of `grain` items among `count`. The scheduler may be null.
inline void parallel_for(Scheduler* scheduler, std::size_t count, std::size_t grain, FunctionRef<void(Chunk)> body) {
    const auto job = [&](std::size_t index, int worker) {
        body({.index = index, .begin = index * grain, .end = std::min(count, (index + 1) * grain), .worker = worker});
    };
    const std::size_t chunks = chunk_count(count, grain);
    if (scheduler != nullptr && chunks > 1) {
        scheduler->run(chunks, job);
    } else {
        for (std::size_t index = 0; index < chunks; ++index) job(index, 0);
    }
}

} // namespace troupe

// Stands for an engine's job system, and lends it to Troupe.
#pragma once

#include <troupe/core/jobs.h>

#include <atomic>
#include <barrier>
#include <thread>
#include <vector>

class JobSystem final : public troupe::Scheduler {
public:
    explicit JobSystem(int workers) : workers_(workers), gate_(workers) {
        for (int worker = 1; worker < workers; ++worker) {
            threads_.emplace_back([this, worker] {
                for (gate_.arrive_and_wait(); job_ != nullptr; gate_.arrive_and_wait()) work(worker);
            });
        }
    }
    JobSystem(const JobSystem&) = delete;
    JobSystem& operator=(const JobSystem&) = delete;
    ~JobSystem() override {
        job_ = nullptr;
        gate_.arrive_and_wait();
    }

    int worker_count() const override { return workers_; }
    void run(std::size_t count, Job job) override {
        job_ = &job;
        count_ = count;
        next_ = 0;
        gate_.arrive_and_wait();
        work(0);
        jobs_run += count;
    }

    std::size_t jobs_run = 0;

private:
    void work(int worker) {
        for (std::size_t job = next_++; job < count_; job = next_++) (*job_)(job, worker);
        gate_.arrive_and_wait();
    }

    int workers_;
    std::barrier<> gate_;
    const Job* job_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::vector<std::jthread> threads_;
};

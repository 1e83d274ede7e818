#include <troupe/core/jobs.h>

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace troupe {
namespace {

// A step runs several batches within microseconds of each other, and waking a sleeping thread takes longer than that.
constexpr int yields_before_sleep = 200;

void wait_briefly(const auto& is_ready) {
    for (int i = 0; i < yields_before_sleep && !is_ready(); ++i) std::this_thread::yield();
}

} // namespace

struct ThreadPool::State {
    std::mutex caller_mutex; // Held for a whole batch.

    std::mutex mutex; // Guards the changes to everything below but `next_job`.
    std::condition_variable batch_opened;
    std::condition_variable helpers_left;
    const Job* job = nullptr; // Null while no batch is open.
    std::size_t count = 0;
    std::atomic<std::uint64_t> batch = 0;
    std::atomic<int> helpers = 0;
    bool stopping = false;
    std::exception_ptr failure;

    std::atomic<std::size_t> next_job = 0;
    std::vector<std::jthread> threads; // Last, so that they are joined first.

    void take_jobs(Job open_job, int worker) {
        try {
            for (std::size_t i = next_job++; i < count; i = next_job++) open_job(i, worker);
        } catch (...) {
            next_job = count;
            const std::scoped_lock lock{mutex};
            if (!failure) failure = std::current_exception();
        }
    }

    void serve(int worker) {
        for (std::uint64_t served = 0;;) {
            wait_briefly([&] { return batch != served; });
            std::unique_lock lock{mutex};
            batch_opened.wait(lock, [&] { return stopping || batch != served; });
            if (stopping) return;
            served = batch;
            if (job == nullptr) continue; // It ended before this thread woke.
            const Job open_job = *job;
            ++helpers;
            lock.unlock();
            take_jobs(open_job, worker);
            lock.lock();
            if (--helpers == 0) helpers_left.notify_one();
        }
    }
};

ThreadPool::ThreadPool(int workers) : state_(std::make_unique<State>()) {
    if (workers <= 0) workers = static_cast<int>(std::thread::hardware_concurrency());
    for (int worker = 1; worker < workers; ++worker) {
        try {
            state_->threads.emplace_back([state = state_.get(), worker] { state->serve(worker); });
        } catch (const std::system_error&) {
            break; // Fewer workers give the same results.
        }
    }
}

ThreadPool::~ThreadPool() {
    const std::scoped_lock lock{state_->mutex};
    state_->stopping = true;
    state_->batch_opened.notify_all();
}

int ThreadPool::worker_count() const { return static_cast<int>(state_->threads.size()) + 1; }

void ThreadPool::run(std::size_t count, Job job) {
    State& state = *state_;
    const std::scoped_lock turn{state.caller_mutex};
    std::unique_lock lock{state.mutex};
    state.job = &job;
    state.count = count;
    state.next_job = 0;
    ++state.batch;
    lock.unlock();
    state.batch_opened.notify_all();

    state.take_jobs(job, 0);

    wait_briefly([&] { return state.helpers == 0; });
    lock.lock();
    state.helpers_left.wait(lock, [&] { return state.helpers == 0; });
    state.job = nullptr;
    if (state.failure) std::rethrow_exception(std::exchange(state.failure, nullptr));
}

} // namespace troupe

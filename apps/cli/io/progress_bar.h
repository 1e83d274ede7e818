// A progress bar on standard error.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace troupe::cli {

/// Shows only on a terminal, only once the work has lasted a moment, and erases itself.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Cheap, and safe from any thread.
    void show(std::size_t done, std::size_t total);

private:
    using Clock = std::chrono::steady_clock;

    std::string label_;
    bool on_terminal_;
    bool shown_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_drawn_ = start_;
    std::mutex mutex_;
};

} // namespace troupe::cli

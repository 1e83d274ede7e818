// Keeps a loop to real time.
#pragma once

#include <chrono>
#include <thread>

namespace troupe::cli {

class Metronome {
public:
    /// Sleeps until the next beat. It makes up for a short delay, and not for a long one.
    void wait(int beats_per_second) {
        constexpr std::chrono::milliseconds max_made_up{100};
        due_ = std::max(due_ + std::chrono::microseconds{1'000'000 / beats_per_second},
                        std::chrono::steady_clock::now() - max_made_up);
        std::this_thread::sleep_until(due_);
    }

private:
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now();
};

} // namespace troupe::cli

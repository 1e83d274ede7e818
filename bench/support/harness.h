// What a benchmark reports, and how the two sides are timed.
#pragma once

#include <troupe/core/function_ref.h>
#include <troupe/core/result.h>

#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::bench {

/// A further measurement, with a snake_case name.
struct Figure {
    std::string name;
    double value = 0;
};

/// Both sides' cost: less is better.
struct Outcome {
    double ours = 0;
    double peer = std::numeric_limits<double>::quiet_NaN(); ///< Left so where the project holds no peer.
    std::string unit{};
    std::vector<Figure> figures{};
    std::vector<std::string> failures{}; ///< Quality conditions that do not hold. Any makes the run fail.

    void note(std::string name, double value) { figures.push_back({std::move(name), value}); }
    void require(bool holds, std::string failure) {
        if (!holds) failures.push_back(std::move(failure));
    }
};

struct Benchmark {
    std::string_view name;
    std::string_view work;
    Outcome (*run)();
};

/// Seconds.
struct Timings {
    double ours = 0;
    double peer = 0;
};

/// By the wall clock.
double seconds_of(FunctionRef<void()> work);
/// Of processor time, which other programs do not add to.
double processor_seconds_of(FunctionRef<void()> work);
/// Runs the two in turn, and gives each one's best round: a busy machine only ever adds time.
Timings race(int rounds, FunctionRef<void()> ours, FunctionRef<void()> peer);

/// All that the allocator has handed out.
std::size_t bytes_in_use();

std::string text_line(std::string_view name, const Outcome& outcome);
std::string json_line(std::string_view name, const Outcome& outcome);

/// The value of a result. A failure ends the benchmark with the error's text.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().text());
    return std::move(*result);
}
inline void must(const Result<void>& result) {
    if (!result) throw std::runtime_error(result.error().text());
}

} // namespace troupe::bench

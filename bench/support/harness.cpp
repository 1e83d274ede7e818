// Timing and printing.
#include "support/harness.h"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>

namespace troupe::bench {
namespace {

std::string json_number(double value) { return std::isfinite(value) ? fmt::format("{:.6g}", value) : "null"; }

} // namespace

double seconds_of(FunctionRef<void()> work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double processor_seconds_of(FunctionRef<void()> work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

Timings race(int rounds, FunctionRef<void()> ours, FunctionRef<void()> peer) {
    Timings best{seconds_of(ours), seconds_of(peer)};
    for (int round = 1; round < rounds; ++round) {
        best.ours = std::min(best.ours, seconds_of(ours));
        best.peer = std::min(best.peer, seconds_of(peer));
    }
    return best;
}

std::size_t bytes_in_use() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

std::string text_line(std::string_view name, const Outcome& outcome) {
    std::string line = fmt::format("{:<12} ours {:.4g} {}", name, outcome.ours, outcome.unit);
    if (!std::isnan(outcome.peer))
        line += fmt::format(", peer {:.4g} {}, ratio {:.2f}", outcome.peer, outcome.unit, outcome.peer / outcome.ours);
    std::string_view separator = "; ";
    for (const Figure& figure : outcome.figures) {
        line += fmt::format("{}{} {:.6g}", separator, figure.name, figure.value);
        separator = ", ";
    }
    return line;
}

std::string json_line(std::string_view name, const Outcome& outcome) {
    std::string line = fmt::format(R"({{"name":"{}","ours":{},"peer":{},"unit":"{}","ratio":{},"quality_holds":{})",
                                   name, json_number(outcome.ours), json_number(outcome.peer), outcome.unit,
                                   json_number(outcome.peer / outcome.ours), outcome.failures.empty());
    for (const Figure& figure : outcome.figures)
        line += fmt::format(R"(,"{}":{})", figure.name, json_number(figure.value));
    return line + "}";
}

} // namespace troupe::bench

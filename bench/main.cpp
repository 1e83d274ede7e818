// troupe_bench [--json] [NAME...]: runs Troupe and its peers side by side.
#include "benchmarks.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <cstdio>
#include <exception>

namespace troupe::bench {
namespace {

void print_usage(std::FILE* stream) {
    fmt::print(stream, "usage: troupe_bench [--json] [NAME...]\n\nWith no name, all run. A ratio above 1 means that "
                       "Troupe is better.\n\n");
    for (const Benchmark& benchmark : benchmarks) fmt::print(stream, "  {:<18}{}\n", benchmark.name, benchmark.work);
}

int refuse(std::string_view word) {
    std::vector<std::string_view> known{"--json", "--help"};
    for (const Benchmark& benchmark : benchmarks) known.push_back(benchmark.name);
    fmt::print(stderr, "error: unknown {} '{}'{}\n\n", word.starts_with('-') ? "option" : "benchmark", word,
               did_you_mean(word, known));
    print_usage(stderr);
    return 2;
}

/// Returns whether its quality conditions hold.
bool run(const Benchmark& benchmark, bool json) {
    try {
        const Outcome outcome = benchmark.run();
        fmt::print("{}\n", json ? json_line(benchmark.name, outcome) : text_line(benchmark.name, outcome));
        std::fflush(stdout);
        for (const std::string& failure : outcome.failures)
            fmt::print(stderr, "{}: error: {}\n", benchmark.name, failure);
        return outcome.failures.empty();
    } catch (const std::exception& problem) {
        fmt::print(stderr, "{}: error: {}\n", benchmark.name, problem.what());
        return false;
    }
}

int run_all(std::span<char*> arguments) {
    bool json = false;
    std::vector<Benchmark> chosen;
    for (const std::string_view word : arguments) {
        if (word == "--help" || word == "-h") {
            print_usage(stdout);
            return 0;
        }
        if (word == "--json") {
            json = true;
            continue;
        }
        const auto* const found = std::ranges::find(benchmarks, word, &Benchmark::name);
        if (found == benchmarks.end()) return refuse(word);
        chosen.push_back(*found);
    }
    if (chosen.empty()) chosen.assign(benchmarks.begin(), benchmarks.end());
    bool sound = true;
    for (const Benchmark& benchmark : chosen) sound = run(benchmark, json) && sound;
    return sound ? 0 : 1;
}

} // namespace
} // namespace troupe::bench

int main(int count, char** arguments) { return troupe::bench::run_all({arguments + 1, arguments + count}); }

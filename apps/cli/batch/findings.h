// What a batch's rows say: who wins how often, and the means.
#pragma once

#include "batch/statistics.h"
#include "batch/table.h"

namespace troupe::cli {

/// Some rows of a table.
struct Sample {
    std::vector<const Row*> rows{};

    /// The empty name counts the runs with no winner.
    std::size_t wins(std::string_view side) const;
    Estimate win_rate(std::string_view side) const { return estimate_rate(wins(side), rows.size()); }
    std::vector<double> values(const std::string& measure) const;
    /// None if no row has the measure.
    std::optional<Estimate> mean(const std::string& measure) const;
    Sample where(const std::string& key, std::string_view value) const;
};

struct Combination {
    std::string label{}; ///< `key=value, key=value`; empty without a sweep.
    Sample sample{};
    std::string favoured{}; ///< Empty if no side is shown to be.
    std::string verdict{};
};

/// A swept key, with its values in the order in which they were given.
struct SweptKey {
    std::string name{};
    std::vector<std::string> values{};
};

struct Findings {
    const Table* table = nullptr;
    Sample all{};
    std::vector<std::string> sides{};    ///< Whoever won a run, by name.
    std::vector<std::string> outcomes{}; ///< The sides, and the empty name if some runs but not all had no winner.
    std::vector<Combination> combinations{};
    std::vector<SweptKey> keys{};
    std::vector<std::string> varying{};  ///< The measures that differ between rows.
    std::vector<std::string> constant{}; ///< The others.

    /// The table is merged, has a row, and must outlive the findings.
    static Findings of(const Table& table);
    /// `seconds 60, stuck 0`.
    std::string constants_text() const;
};

std::string_view outcome_name(std::string_view side);
/// `48.5% (41.7 to 55.4)`.
std::string rate_text(const Estimate& rate);
/// `18.12 ± 0.43`.
std::string mean_text(const Estimate& mean);

} // namespace troupe::cli

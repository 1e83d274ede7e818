// What `--vary` and `--shard` ask for.
#pragma once

#include <troupe/core/result.h>

#include <optional>

namespace troupe::cli {

inline constexpr int max_runs = 1'000'000;
/// Each is loaded before the first run, and stays in memory.
inline constexpr std::size_t max_combinations = 1000;

struct Variation {
    std::string key;
    std::vector<std::string> values;
};

/// The cross product of some variations. The last one changes fastest.
class ParameterSweep {
public:
    /// From `KEY=A,B`. A comma inside brackets, braces or quotes belongs to its value.
    Result<void> add(std::string_view text);

    std::span<const Variation> variations() const { return variations_; }
    std::size_t combinations() const;
    /// One for each variation. Combinations count from 1.
    std::vector<std::string> values_of(std::size_t combination) const;

private:
    std::vector<Variation> variations_;
};

struct Shard {
    std::size_t number = 1; ///< From 1.
    std::size_t count = 1;

    /// Rows are dealt out like cards, so more runs never move a row to another shard.
    bool holds(std::size_t row_index) const { return row_index % count == number - 1; }
};

/// From `I/N`.
std::optional<Shard> parse_shard(std::string_view text);

} // namespace troupe::cli

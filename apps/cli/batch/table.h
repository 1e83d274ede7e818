// A batch's rows, and how they are written. docs/balancing.md explains the columns.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::cli {

inline constexpr std::string_view key_prefix = "vary.";
inline constexpr std::string_view figure_prefix = "game.";
inline constexpr std::string_view team_prefix = "kills.";
inline constexpr auto common_measures =
    std::to_array<std::string_view>({"seconds", "ended", "kills", "deaths", "alive", "arrivals", "sightings", "stuck",
                                     "off_mesh", "faults", "troubles"});
inline constexpr auto leading_columns = std::to_array<std::string_view>({"run", "combination", "seed"});
inline constexpr auto trailing_columns = std::to_array<std::string_view>(
    {"hash", "death_places", "stuck_places", "floor_plan", "runs", "combinations", "arguments", "inputs"});

/// What all rows of a batch share, whichever shard they are in.
struct Origin {
    std::size_t combinations = 1;
    std::string arguments{}; ///< Those that bear on a row.
    std::string inputs{};    ///< A hash of the scenario's files.

    bool operator==(const Origin&) const = default;
};

struct Row {
    std::size_t run = 1;
    std::size_t combination = 1;
    std::string seed{};
    std::map<std::string, std::string> values{}; ///< By swept key.
    std::string winner{};                        ///< Empty if there is none.
    std::map<std::string, double> measures{};
    std::string hash{};
    std::string death_places{};
    std::string stuck_places{};
    std::string floor_plan{}; ///< Only in the first run of a combination.
    int line = 0;             ///< Where it was read.
};

struct Table {
    Origin origin{};
    std::size_t runs = 0; ///< That were asked for, of each combination.
    std::vector<std::string> keys{};
    std::vector<std::string> measures{};
    std::vector<Row> rows{};

    /// A row's place in the whole batch, from 0. More runs only add places at the end.
    std::size_t index_of(const Row& row) const { return (row.run - 1) * origin.combinations + row.combination - 1; }
    std::vector<std::string> headings() const;
    bool has_columns_of(const Table& other) const;
    void sort();

    std::string line_of(const Row& row) const;
    /// The header and all rows.
    std::string text() const;
};

/// Why rows that were found do not belong with those that are wanted; none if they do.
std::optional<std::string> mismatch(const Origin& found, const Origin& wanted);
/// With `0x` in front, or a spreadsheet would take some for numbers.
std::string hash_cell(std::uint64_t hash);
/// The text that a cell was written for.
std::string text_of_cell(std::string_view cell);

} // namespace troupe::cli

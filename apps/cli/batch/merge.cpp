#include "batch/merge.h"

#include "batch/table_reader.h"
#include "io/console.h"

#include <fmt/core.h>

namespace troupe::cli {
namespace {

std::string run_name(const Table& table, std::size_t index) {
    const std::size_t combinations = table.origin.combinations;
    const std::size_t run = index / combinations + 1;
    return combinations == 1 ? fmt::format("run {}", run)
                             : fmt::format("run {} of combination {}", run, index % combinations + 1);
}

/// The first column in which they differ. Seeds and swept values are left out, for a spreadsheet may spell them anew.
std::optional<std::string> difference(const Row& a, const Row& b) {
    if (a.hash != b.hash) return "hash";
    if (a.winner != b.winner) return "winner";
    for (const auto& [name, value] : a.measures) {
        if (!b.measures.contains(name) || b.measures.at(name) != value) return name;
    }
    if (a.measures != b.measures) return "figures";
    if (a.death_places != b.death_places || a.stuck_places != b.stuck_places) return "places";
    return std::nullopt;
}

std::size_t first_gap(const Table& merged) {
    std::size_t index = 0;
    while (index < merged.rows.size() && merged.index_of(merged.rows[index]) == index) ++index;
    return index;
}

} // namespace

Result<void> Merger::add(const std::string& path, Table shard) {
    if (shard.rows.empty()) return {};
    if (merged_.rows.empty()) merged_ = {.origin = shard.origin, .keys = shard.keys, .measures = shard.measures};
    if (const auto cause = mismatch(shard.origin, merged_.origin)) return Error{path, shard.rows.front().line, *cause};
    if (!shard.has_columns_of(merged_))
        return Error{path, 1, fmt::format("its columns are not those of {}", sources_.begin()->second.path)};
    merged_.runs = std::max(merged_.runs, shard.runs);

    for (Row& row : shard.rows) {
        const std::size_t index = merged_.index_of(row);
        const auto [entry, is_new] = sources_.try_emplace(index, Source{path, merged_.rows.size()});
        if (is_new) {
            merged_.rows.push_back(std::move(row));
            continue;
        }
        const Row& known = merged_.rows[entry->second.place];
        if (const auto column = difference(known, row)) {
            return Error{path, row.line,
                         fmt::format("{} is also at {}:{}, and differs in its {}", run_name(merged_, index),
                                     entry->second.path, known.line, *column)};
        }
    }
    return {};
}

Table Merger::finish() {
    merged_.sort();
    return std::move(merged_);
}

Result<Table> merge_files(std::span<const std::string> paths, Report& warnings) {
    Merger merger;
    Report report;
    for (const std::string& path : paths) {
        auto file = read_table(path, report);
        const Result<void> added = file ? merger.add(path, std::move(file->table)) : file.error();
        if (!added) report.add(added.error());
    }
    Table merged = merger.finish();
    if (merged.rows.empty() && !report.failed())
        report.error(paths.size() == 1 ? paths.front() : "", 0, "there is no finished run to report on");
    if (auto sound = report.finish(&warnings); !sound) return sound.error();
    if (const std::size_t missing = missing_runs(merged); missing > 0) {
        warnings.warning("", 0,
                         fmt::format("{} missing of {}, starting with {}", counted(missing, "run is", "runs are"),
                                     missing + merged.rows.size(), run_name(merged, first_gap(merged))));
    }
    return merged;
}

std::size_t missing_runs(const Table& merged) { return merged.runs * merged.origin.combinations - merged.rows.size(); }

} // namespace troupe::cli

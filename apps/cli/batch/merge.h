// Puts the shards of a batch together.
#pragma once

#include "batch/table.h"

#include <troupe/core/result.h>

namespace troupe::cli {

/// The rows in order, each once. Two rows that tell of one run differently are an error.
class Merger {
public:
    Result<void> add(const std::string& path, Table shard);
    Table finish();

private:
    struct Source {
        std::string path;
        std::size_t place = 0; ///< Among the merged rows.
    };

    Table merged_;
    std::map<std::size_t, Source> sources_;
};

/// Fails if there is no row at all, and warns of missing runs.
Result<Table> merge_files(std::span<const std::string> paths, Report& warnings);
std::size_t missing_runs(const Table& merged);

} // namespace troupe::cli

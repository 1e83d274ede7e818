// Reads a batch's file, as it was written or as a spreadsheet saved it again.
#pragma once

#include "batch/table.h"

#include <troupe/core/result.h>

namespace troupe::cli {

struct TableFile {
    Table table{};                        ///< In the file's order, with any repeats.
    std::vector<std::string> additions{}; ///< The headings of columns that no batch writes.
};

/// A last line that a kill has cut short is left out, with a warning.
Result<TableFile> read_table(const std::string& path, Report& warnings);

} // namespace troupe::cli

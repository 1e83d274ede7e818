// CSV as spreadsheets write and read it.
#pragma once

#include <troupe/core/function_ref.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

struct CsvRow {
    int line = 0;                     ///< Where the row begins.
    std::vector<std::string> cells{}; ///< Unquoted and trimmed.
    bool unclosed = false;            ///< A quote opened and never closed, so the row holds the rest of the file.
};

class CsvReader {
public:
    /// The text has `\n` endings and must outlive the reader. A space as the separator stands for any run of them.
    CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// The next row that is neither blank nor a `#` comment; none at the end.
    std::optional<CsvRow> next();

private:
    CsvRow read_row();
    std::string read_cell(CsvRow& row);
    std::string read_quoted(CsvRow& row);

    std::string_view rest_;
    char separator_;
    int line_ = 1;
};

struct CsvHeader {
    CsvRow row{};
    char separator = ',';
};

/// Among the first rows, under any titles: the row and the separator for which `known` counts the most of the columns
/// that are wanted. The row is empty if it counts none.
CsvHeader find_csv_header(std::string_view text, FunctionRef<std::size_t(const CsvRow&)> known);
/// The rows under a header, without repeats of it.
std::vector<CsvRow> rows_under(const CsvHeader& header, std::string_view text);

/// A text as one cell: quoted where needed, and with an apostrophe in front if a spreadsheet would run it as a formula.
std::string csv_cell(std::string_view text);

/// The decimal mark that a number gives away: '.', ',', or none if it has no mark or reads both ways, like `1,234`.
std::optional<char> decimal_mark_of(std::string_view cell);
/// A number with the given decimal mark, whose digits may be grouped in threes.
std::optional<double> parse_cell_number(std::string_view cell, char decimal_mark);

} // namespace troupe

#include "io/queries.h"

#include <troupe/core/detail/csv.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>
#include <troupe/exchange/readers.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace troupe::cli {
namespace {

constexpr std::array<std::string_view, 6> column_names{"from_x", "from_y", "from_z", "to_x", "to_y", "to_z"};
constexpr std::size_t max_errors = 50;

/// `From X (m)` and `from_x` are the same heading.
std::string plain_heading(std::string_view heading) {
    std::string plain = to_lower(heading);
    for (const std::string_view unit : {"(m)", "[m]"}) {
        if (plain.ends_with(unit)) plain.resize(plain.size() - unit.size());
    }
    std::erase_if(plain, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return plain;
}

struct Header : CsvHeader {
    std::array<std::vector<std::size_t>, column_names.size()> places{}; ///< Where each column's name appears.

    std::ptrdiff_t known() const {
        return std::ranges::count_if(places, [](const auto& found) { return !found.empty(); });
    }
};

Header as_header(CsvHeader found) {
    Header header{std::move(found)};
    for (std::size_t place = 0; place < header.row.cells.size(); ++place) {
        const std::string heading = plain_heading(header.row.cells[place]);
        for (std::size_t column = 0; column < column_names.size(); ++column) {
            if (heading == plain_heading(column_names[column])) header.places[column].push_back(place);
        }
    }
    return header;
}

Header find_header(std::string_view text) {
    const auto known = [](const CsvRow& row) { return static_cast<std::size_t>(as_header({row}).known()); };
    return as_header(find_csv_header(text, known));
}

Result<void> check_header(std::string_view path, const Header& header) {
    if (header.known() == 0) return Error{path, 1, "no row names the columns from_x, from_y, from_z, to_x, to_y, to_z"};
    Report report;
    for (std::size_t column = 0; column < column_names.size(); ++column) {
        const std::string_view name = column_names[column];
        const std::size_t count = header.places[column].size();
        if (count == 0) report.error(path, header.row.line, fmt::format("the column '{}' is missing", name));
        if (count > 1) report.error(path, header.row.line, fmt::format("{} columns are named '{}'", count, name));
    }
    return report.finish();
}

class QueryTable {
public:
    QueryTable(std::string_view path, std::string_view text, Header header)
        : path_(path),
          header_(std::move(header)),
          rows_(rows_under(header_, text)),
          decimal_mark_(find_decimal_mark()) {}

    Result<std::vector<Query>> read() {
        std::vector<Query> queries;
        for (const CsvRow& row : rows_) {
            if (report_.diagnostics().size() >= max_errors) {
                report_.error(path_, row.line, "too many errors: the rest of the file is not checked");
                break;
            }
            if (!has_shape(row)) continue;
            queries.push_back(
                {{number(row, 0), number(row, 1), number(row, 2)}, {number(row, 3), number(row, 4), number(row, 5)}});
        }
        if (const auto read = report_.finish(); !read) return read.error();
        return queries;
    }

private:
    std::string_view cell(const CsvRow& row, std::size_t column) const {
        const std::size_t place = header_.places[column].front();
        return place < row.cells.size() ? row.cells[place] : std::string_view{};
    }

    /// What the first telling number says; failing that, what goes with the separator.
    char find_decimal_mark() const {
        bool has_point = false;
        for (const CsvRow& row : rows_) {
            for (std::size_t column = 0; column < column_names.size(); ++column) {
                if (const auto mark = decimal_mark_of(cell(row, column))) return *mark;
                has_point = has_point || cell(row, column).find('.') != std::string_view::npos;
            }
        }
        return has_point || header_.separator == ',' ? '.' : ',';
    }

    bool has_shape(const CsvRow& row) {
        const std::size_t columns = header_.row.cells.size();
        std::size_t filled = row.cells.size();
        while (filled > 0 && row.cells[filled - 1].empty()) --filled;
        if (row.unclosed) {
            report_.error(path_, row.line, "a quote is never closed");
        } else if (filled > columns) {
            report_.error(path_, row.line,
                          fmt::format("the row has {} cells for {} columns; quote any cell that holds a '{}'", filled,
                                      columns, header_.separator));
        }
        return !row.unclosed && filled <= columns;
    }

    float number(const CsvRow& row, std::size_t column) {
        const std::string_view text = cell(row, column);
        const auto own_mark = decimal_mark_of(text);
        const auto value = parse_cell_number(text, own_mark.value_or(decimal_mark_));
        const bool unclear = !own_mark && text.find(decimal_mark_ == '.' ? ',' : '.') != std::string_view::npos;
        if (value && !unclear && std::abs(*value) < 1e30) return static_cast<float>(*value);

        std::string cause = fmt::format("must be a number, not '{}'", text);
        if (text.empty()) cause = "is empty";
        if (value && !unclear) cause = "is too large";
        if (value && unclear) {
            cause = fmt::format("is '{}', which could be a fraction or thousands; write fractions with a '{}' and "
                                "thousands with no mark",
                                text, decimal_mark_);
        }
        report_.error(path_, row.line, fmt::format("'{}' {}", column_names[column], cause));
        return 0;
    }

    std::string_view path_;
    Header header_;
    std::vector<CsvRow> rows_;
    char decimal_mark_ = '.';
    Report report_;
};

Result<std::vector<Query>> read_problems(std::string_view path, std::string_view text) {
    const auto problems = exchange::read_moving_ai_problems(as_bytes(text), path);
    if (!problems) return problems.error();
    std::vector<Query> queries;
    for (const exchange::PathProblem& problem : *problems) queries.push_back({problem.from, problem.to});
    return queries;
}

} // namespace

Result<std::vector<Query>> read_queries(std::string_view path) {
    const auto text = read_text_file(path);
    if (!text) return text.error();
    if (extension_of(path) == ".scen") return read_problems(path, *text);
    Header header = find_header(*text);
    // A pipe has no extension.
    if (header.known() == 0 && text->starts_with("version 1")) return read_problems(path, *text);
    if (const auto checked = check_header(path, header); !checked) return checked.error();
    return QueryTable{path, *text, std::move(header)}.read();
}

} // namespace troupe::cli

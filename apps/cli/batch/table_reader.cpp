#include "batch/table_reader.h"

#include "batch/places.h"
#include "batch/sweep.h"
#include "io/console.h"

#include <troupe/core/detail/csv.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::cli {
namespace {

constexpr std::size_t max_errors = 20;
constexpr double largest_measure = 1e15;

std::vector<std::string> required_columns() {
    return Table{.measures = {common_measures.begin(), common_measures.end()}}.headings();
}

/// `Off mesh` is `off_mesh`. What follows a dot is the user's own name, and keeps its spelling.
std::string plain_heading(std::string_view heading) {
    const std::size_t dot = std::min(heading.find('.'), heading.size());
    std::string plain = to_lower(heading.substr(0, dot));
    std::ranges::replace(plain, ' ', '_');
    return plain.append(heading.substr(dot));
}

bool is_measure(std::string_view heading) {
    return heading.starts_with(figure_prefix) || heading.starts_with(team_prefix) ||
           std::ranges::count(common_measures, heading) > 0;
}

class TableReader {
public:
    TableReader(std::string_view path, std::string_view text) : path_(path), text_(text) {}

    Result<TableFile> read(Report& warnings) {
        if (auto known = read_header(); !known) return known.error();
        const std::vector<CsvRow> lines = rows_under(header_, text_);
        decimal_mark_ = find_decimal_mark(lines);
        Report report;
        for (const CsvRow& line : lines) {
            const std::optional<std::string> problem = add_row(line);
            if (!problem) continue;
            if (&line == &lines.back() && is_torn(line)) {
                report.warning(path_, line.line, "the last row is cut short, and is left out");
            } else if (report.diagnostics().size() < max_errors) {
                report.error(path_, line.line, *problem);
            } else {
                report.error(path_, line.line, "too many errors: the rest of the file is not checked");
                break;
            }
        }
        if (auto sound = report.finish(&warnings); !sound) return sound.error();
        return std::move(file_);
    }

private:
    Result<void> read_header() {
        const std::vector<std::string> required = required_columns();
        const auto is_required = [&](const std::string& cell) {
            return std::ranges::count(required, plain_heading(cell)) > 0;
        };
        const auto known = [&](const CsvRow& row) {
            return static_cast<std::size_t>(std::ranges::count_if(row.cells, is_required));
        };
        header_ = find_csv_header(text_, known);
        if (2 * known(header_.row) < required.size())
            return Error{path_, 1, "this is not a file from troupe batch: no row names its columns"};

        Report report;
        for (std::size_t place = 0; place < header_.row.cells.size(); ++place) {
            const std::string heading = plain_heading(header_.row.cells[place]);
            if (heading.starts_with(key_prefix)) {
                file_.table.keys.push_back(heading.substr(key_prefix.size()));
            } else if (is_measure(heading)) {
                file_.table.measures.push_back(heading);
            } else if (!is_required(heading)) {
                file_.additions.push_back(header_.row.cells[place]);
                continue;
            }
            if (!places_.emplace(heading, place).second)
                report.error(path_, header_.row.line, fmt::format("two columns are named '{}'", heading));
        }
        for (const std::string& name : required) {
            if (!places_.contains(name))
                report.error(path_, header_.row.line, fmt::format("the column '{}' is missing", name));
        }
        return report.finish();
    }

    /// What the first telling number says; failing that, what goes with the separator.
    char find_decimal_mark(std::span<const CsvRow> lines) const {
        bool has_point = false;
        for (const CsvRow& line : lines) {
            for (const std::string& name : file_.table.measures) {
                if (const auto mark = decimal_mark_of(cell(line, name))) return *mark;
                has_point = has_point || cell(line, name).find('.') != std::string_view::npos;
            }
        }
        return has_point || header_.separator == ',' ? '.' : ',';
    }

    /// The last line has no ending, and stops before its last column is whole.
    bool is_torn(const CsvRow& line) const {
        const bool is_one_line = std::ranges::count(text_, '\n') + 1 == line.line;
        return is_one_line && cell(line, trailing_columns.back()).size() < hash_cell(0).size();
    }

    /// Returns the first thing that is wrong with the line, if it cannot be added.
    std::optional<std::string> add_row(const CsvRow& line) {
        if (line.unclosed) return "a quote is never closed";
        const std::size_t columns = header_.row.cells.size();
        if (!std::ranges::all_of(std::span{line.cells}.subspan(std::min(columns, line.cells.size())),
                                 &std::string::empty))
            return fmt::format("the row has {} cells for {} columns", line.cells.size(), columns);

        problem_.reset();
        const Origin origin{count(line, "combinations", max_combinations), text(line, "arguments"),
                            hash(line, "inputs")};
        const std::size_t runs = count(line, "runs", max_runs);
        Row row = row_of(line, runs, origin.combinations);
        Table& table = file_.table;
        if (!problem_ && !table.rows.empty()) problem_ = mismatch(origin, table.origin);
        if (problem_) return problem_;
        table.origin = origin;
        table.runs = std::max(table.runs, runs);
        table.rows.push_back(std::move(row));
        return std::nullopt;
    }

    Row row_of(const CsvRow& line, std::size_t runs, std::size_t combinations) {
        Row row{.run = count(line, "run", runs),
                .combination = count(line, "combination", combinations),
                .seed = text(line, "seed"),
                .winner = text(line, "winner"),
                .hash = hash(line, "hash"),
                .death_places = text(line, "death_places"),
                .stuck_places = text(line, "stuck_places"),
                .floor_plan = text(line, "floor_plan"),
                .line = line.line};
        if (!parse_places(row.death_places)) refuse(line, "death_places", "places such as (4 -2.5)");
        if (!parse_places(row.stuck_places)) refuse(line, "stuck_places", "places such as (4 -2.5)");
        if (!row.floor_plan.empty() && !FloorPlan::parse(row.floor_plan))
            refuse(line, "floor_plan", "empty, or as the batch wrote it");
        for (const std::string& key : file_.table.keys) row.values[key] = swept_value(line, key);
        for (const std::string& name : file_.table.measures) {
            // A game need not have each of its figures in every run.
            if (cell(line, name).empty() && name.starts_with(figure_prefix)) continue;
            const auto value = number(line, name);
            if (!value || std::abs(*value) > largest_measure) refuse(line, name, "a number");
            row.measures[name] = value.value_or(0);
        }
        return row;
    }

    std::string_view cell(const CsvRow& line, std::string_view column) const {
        const std::size_t place = places_.find(column)->second;
        return place < line.cells.size() ? line.cells[place] : std::string_view{};
    }

    std::string text(const CsvRow& line, std::string_view column) const {
        return printable(text_of_cell(cell(line, column)));
    }

    std::optional<double> number(const CsvRow& line, std::string_view column) const {
        const std::string_view spelt = cell(line, column);
        return parse_cell_number(spelt, decimal_mark_of(spelt).value_or(decimal_mark_));
    }

    std::string swept_value(const CsvRow& line, std::string_view key) const {
        std::string value = text(line, fmt::format("{}{}", key_prefix, key));
        // Text that holds a comma has quotes or brackets, so this is a spreadsheet's decimal comma.
        std::string with_point = value;
        std::ranges::replace(with_point, ',', '.');
        return parse_number(with_point) ? with_point : value;
    }

    std::size_t count(const CsvRow& line, std::string_view column, std::size_t most) {
        const double value = number(line, column).value_or(0);
        if (value >= 1 && value <= static_cast<double>(most) && value == std::floor(value))
            return static_cast<std::size_t>(value);
        refuse(line, column, fmt::format("a whole number from 1 to {}", most));
        return 1;
    }

    std::string hash(const CsvRow& line, std::string_view column) {
        std::string value = to_lower(text(line, column));
        if (value.size() != hash_cell(0).size() || !value.starts_with("0x") ||
            value.find_first_not_of("0123456789abcdef", 2) != std::string::npos)
            refuse(line, column, "0x and 16 hex digits");
        return value;
    }

    void refuse(const CsvRow& line, std::string_view column, std::string_view wanted) {
        constexpr std::size_t max_shown = 40;
        if (problem_) return;
        problem_ = fmt::format("'{}' must be {}, not '{}'", column, wanted,
                               printable(cell(line, column).substr(0, max_shown)));
    }

    std::string_view path_;
    std::string_view text_;
    CsvHeader header_;
    std::map<std::string, std::size_t, std::less<>> places_;
    char decimal_mark_ = '.';
    std::optional<std::string> problem_;
    TableFile file_;
};

} // namespace

Result<TableFile> read_table(const std::string& path, Report& warnings) {
    auto bytes = read_file(path);
    if (!bytes) return bytes.error().at(path);
    // Half a letter at the end of a torn line would make all of the file pass for Windows-1252.
    while (!bytes->empty() && static_cast<unsigned>(bytes->back()) >= 0x80) bytes->pop_back();
    const auto text = decode_text(*bytes);
    if (!text) return text.error().at(path);
    return TableReader{path, *text}.read(warnings);
}

} // namespace troupe::cli

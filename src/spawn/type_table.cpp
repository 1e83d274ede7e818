// Reads a table of types as a spreadsheet saves it.
#include "headings.h"

#include <troupe/core/detail/csv.h>
#include <troupe/core/text.h>
#include <troupe/spawn/types.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::spawn {
namespace {

using Part = Heading::Part;

constexpr std::size_t max_errors = 50;
constexpr double largest = 1e9;

/// As a spreadsheet names it: A, B, ... Z, AA.
std::string letters_of(std::size_t column) {
    constexpr std::size_t alphabet = 26;
    const std::string before = column >= alphabet ? letters_of(column / alphabet - 1) : "";
    return before + static_cast<char>('A' + column % alphabet);
}

/// The two ends of a cell such as `25-35`, or the one number twice.
std::array<std::string_view, 2> ends_of(std::string_view cell) {
    if (cell.starts_with('\'')) cell.remove_prefix(1); // It keeps a spreadsheet from making a date.
    for (const std::string_view mark : {"..", " to ", "\u2013", "\u2014", "-"}) {
        std::size_t at = cell.find(mark, 1);
        while (at != std::string_view::npos && (cell[at - 1] == 'e' || cell[at - 1] == 'E'))
            at = cell.find(mark, at + 1);
        if (at != std::string_view::npos) return {trim(cell.substr(0, at)), trim(cell.substr(at + mark.size()))};
    }
    return {cell, cell};
}

/// What a spreadsheet makes of `3-7`.
bool looks_like_a_date(std::string_view cell) {
    constexpr std::array months{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"};
    const std::string lower = to_lower(cell);
    return !cell.starts_with('#') && cell.find_first_of("0123456789") != std::string_view::npos &&
           (std::ranges::count(cell, '/') > 0 || std::ranges::count(cell, '-') == 2 ||
            std::ranges::count(cell, '.') == 2 ||
            std::ranges::any_of(months, [&](const char* month) { return lower.find(month) != std::string::npos; }));
}

bool names_a_summary(std::string_view name) {
    constexpr std::array<std::string_view, 6> words{"total", "totals", "grandtotal", "subtotal", "sum", "mean"};
    return std::ranges::count(words, plain_name(name)) > 0;
}

class TypeTable {
public:
    TypeTable(std::string_view text, std::span<const std::string> stats, std::string_view file)
        : stats_(stats), file_(file) {
        header_ = find_csv_header(text, [&](const CsvRow& row) {
            return static_cast<std::size_t>(std::ranges::count_if(
                row.cells, [&](const std::string& cell) { return read_heading(cell, stats).part != Part::unknown; }));
        });
        for (const std::string& cell : header_.row.cells) headings_.push_back(read_heading(cell, stats));
        rows_ = rows_under(header_, text);
    }

    Result<std::vector<TypeDef>> read() {
        check_header();
        if (report_.failed()) return report_.finish().error();
        find_decimal_mark();
        std::vector<TypeDef> types;
        for (const CsvRow& row : rows_) {
            if (report_.diagnostics().size() < max_errors && has_shape(row)) add(row, types);
        }
        if (rows_.empty()) report_.error(file_, header_.row.line, "the table has no types");
        if (const auto read = report_.finish(); !read) return read.error();
        return types;
    }

private:
    std::size_t count(Part part, std::size_t stat = 0) const {
        return static_cast<std::size_t>(
            std::ranges::count_if(headings_, [&](const Heading& one) { return one.part == part && one.stat == stat; }));
    }

    void check_header() {
        const auto fail = [&](std::string cause) {
            report_.error(file_, std::max(header_.row.line, 1), std::move(cause));
        };
        if (count(Part::name) != 1) fail("one column must be headed 'type' or 'name'");
        if (headings_.empty()) return;
        if (count(Part::weight) > 1) fail("several columns are headed 'weight'");
        for (std::size_t stat = 0; stat < stats_.size(); ++stat) {
            const std::array counts{count(Part::both, stat), count(Part::least, stat), count(Part::most, stat)};
            if (counts == std::array<std::size_t, 3>{1, 0, 0} || counts == std::array<std::size_t, 3>{0, 1, 1})
                continue;
            fail(fmt::format("'{0}' needs either one column with cells such as 25-35, or the two columns '{0} min' and "
                             "'{0} max'; it has {1}",
                             stats_[stat], columns_of(stat)));
        }
    }

    std::string columns_of(std::size_t stat) const {
        std::string list;
        for (std::size_t column = 0; column < headings_.size(); ++column) {
            if (headings_[column].part >= Part::both && headings_[column].stat == stat)
                list +=
                    fmt::format("{}{} '{}'", list.empty() ? "" : ", ", letters_of(column), header_.row.cells[column]);
        }
        return list.empty() ? "none" : list;
    }

    // That of the first number which gives it away.
    void find_decimal_mark() {
        for (const CsvRow& row : rows_) {
            for (std::size_t column = 0; column < std::min(headings_.size(), row.cells.size()); ++column) {
                if (headings_[column].part < Part::weight) continue;
                for (const std::string_view end : ends_of(row.cells[column])) {
                    if (!decimal_mark_ && !looks_like_a_date(end)) decimal_mark_ = decimal_mark_of(end);
                }
            }
        }
    }

    bool has_shape(const CsvRow& row) {
        const auto beyond = std::span{row.cells}.subspan(std::min(headings_.size(), row.cells.size()));
        if (row.unclosed) {
            report_.error(file_, row.line, "a quote is never closed");
        } else if (!std::ranges::all_of(beyond, &std::string::empty)) {
            report_.error(file_, row.line,
                          fmt::format("the row has cells beyond column {}, the last with a heading; put quotes round "
                                      "any that has a '{}' in it",
                                      letters_of(headings_.size() - 1), header_.separator));
        } else {
            return true;
        }
        return false;
    }

    void refuse(const CsvRow& row, std::size_t column, std::string_view cause) {
        report_.error(file_, row.line,
                      fmt::format("in column {}, '{}': {}", letters_of(column), header_.row.cells[column], cause));
    }

    Result<float> number(std::string_view text, bool is_percent) const {
        const std::string_view digits = trim(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
        const std::optional<double> value = parse_cell_number(digits, decimal_mark_.value_or('.'));
        const std::optional<double> other = parse_cell_number(digits, decimal_mark_ == ',' ? '.' : ',');
        if (value && other && value != other && !decimal_mark_)
            return Error{fmt::format("'{}' can be {} or {}; add a 0 after a fraction, or leave out the separator",
                                     digits, std::min(*value, *other), std::max(*value, *other))};
        if (!value && other)
            return Error{fmt::format("'{}' does not have the decimal mark '{}', as the numbers before it do", digits,
                                     decimal_mark_.value_or('.'))};
        if (!value || std::abs(*value) > largest)
            return Error{fmt::format("'{}' is not a number up to a billion", text)};
        return static_cast<float>(is_percent ? *value / 100 : *value);
    }

    Result<Span> span_in(std::string_view cell, const Heading& heading) const {
        if (cell.empty()) return Error{"the cell is empty"};
        const auto ends = heading.part == Part::both ? ends_of(cell) : std::array{cell, cell};
        const bool is_percent = heading.is_percent || cell.ends_with('%');
        const Result<float> least = number(ends[0], is_percent);
        const Result<float> most = number(ends[1], is_percent);
        if (least && most) return Span{*least, *most};
        if (looks_like_a_date(cell))
            return Error{
                fmt::format("'{}' looks like a date that the spreadsheet has made of it; write a range as 3..7", cell)};
        return least ? most.error() : least.error();
    }

    void add(const CsvRow& row, std::vector<TypeDef>& types) {
        TypeDef type{.stats = std::vector<Span>(stats_.size(), {-infinity, infinity})};
        for (std::size_t column = 0; column < headings_.size(); ++column) {
            const Heading& heading = headings_[column];
            const std::string_view cell = column < row.cells.size() ? row.cells[column] : std::string_view{};
            if (heading.part == Part::name) {
                type.name = cell;
                if (cell.empty()) refuse(row, column, "the type has no name");
                if (names_a_summary(cell))
                    refuse(row, column, "this looks like a row of totals; delete it, or rename the type");
                if (!cell.empty() && std::ranges::count(types, cell, &TypeDef::name) > 0)
                    refuse(row, column, fmt::format("an earlier row has the type '{}'", cell));
            } else if (heading.part >= Part::both || (heading.part == Part::weight && !cell.empty())) {
                if (const auto put = put_value(span_in(cell, heading), heading, type); !put)
                    refuse(row, column, put.error().cause());
            }
        }
        types.push_back(std::move(type));
    }

    static Result<void> put_value(const Result<Span>& given, const Heading& heading, TypeDef& type) {
        if (!given) return given.error();
        if (heading.part == Part::weight) {
            type.weight = given->min;
            return type.weight >= 0 ? Result<void>{} : Error{"a weight cannot be below 0"};
        }
        Span& span = type.stats[heading.stat];
        if (heading.part != Part::most) span.min = given->min;
        if (heading.part != Part::least) span.max = given->max;
        if (span.min <= span.max) return {};
        return Error{fmt::format("the least, {}, is above the most, {}", span.min, span.max)};
    }

    std::span<const std::string> stats_;
    std::string_view file_;
    CsvHeader header_;
    std::vector<Heading> headings_;
    std::vector<CsvRow> rows_;
    std::optional<char> decimal_mark_;
    Report report_;
};

} // namespace

Result<std::vector<TypeDef>> read_types(ByteView bytes, std::span<const std::string> stats, std::string_view file) {
    const Result<std::string> text = decode_text(bytes);
    if (!text) return text.error().at(file);
    return TypeTable{*text, stats, file}.read();
}

} // namespace troupe::spawn

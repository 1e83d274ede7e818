#include <troupe/core/detail/csv.h>
#include <troupe/core/text.h>

#include <algorithm>
#include <array>

namespace troupe {
namespace {

constexpr std::string_view digits = "0123456789";

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    std::string result;
    std::size_t done = 0;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
        result.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    text = result.append(text, done);
}

/// Whether the mark at `at` has one to three digits before it, not led by a zero, and exactly three after.
bool may_group_digits(std::string_view number, std::size_t at) {
    const std::size_t after = std::min(number.find_first_not_of(digits, at + 1), number.size()) - at - 1;
    const std::size_t start = number.substr(0, at).find_last_not_of(digits) + 1;
    const bool leads = number.find_first_of(digits) == start;
    return after == 3 && at > start && at - start <= 3 && !(leads && number[start] == '0');
}

} // namespace

std::optional<CsvRow> CsvReader::next() {
    while (!rest_.empty()) {
        CsvRow row = read_row();
        const bool blank = std::ranges::all_of(row.cells, &std::string::empty);
        if (!blank || row.unclosed) return row;
    }
    return std::nullopt;
}

CsvRow CsvReader::read_row() {
    CsvRow row{.line = line_};
    // `#` alone or before a separator is a column's name, and `#3` a row's.
    if (rest_.starts_with("# ") || rest_.starts_with("##"))
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    while (!rest_.empty() && rest_.front() != '\n') {
        row.cells.push_back(read_cell(row));
        if (rest_.starts_with(separator_)) rest_.remove_prefix(1);
    }
    if (!rest_.empty()) rest_.remove_prefix(1);
    ++line_;
    return row;
}

std::string CsvReader::read_cell(CsvRow& row) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    if (rest_.starts_with("=\"")) rest_.remove_prefix(1); // How spreadsheets are told to keep a text.
    std::string cell = rest_.starts_with('"') ? read_quoted(row) : std::string{};
    const std::array ends{separator_, '\n'};
    const std::size_t size = std::min(rest_.find_first_of({ends.data(), ends.size()}), rest_.size());
    cell += rest_.substr(0, size);
    rest_.remove_prefix(size);
    return std::string{trim(cell)};
}

std::string CsvReader::read_quoted(CsvRow& row) {
    std::string cell;
    while (true) {
        const std::size_t close = rest_.find('"', 1);
        cell += rest_.substr(1, close - 1);
        row.unclosed = close == std::string_view::npos;
        rest_.remove_prefix(row.unclosed ? rest_.size() : close + 1);
        if (!rest_.starts_with('"')) break;
        cell += '"';
    }
    line_ += static_cast<int>(std::ranges::count(cell, '\n'));
    return cell;
}

CsvHeader find_csv_header(std::string_view text, FunctionRef<std::size_t(const CsvRow&)> known) {
    constexpr int max_title_rows = 100;
    CsvHeader best;
    std::size_t most = 0;
    for (const char separator : {',', ';', '\t', '|', ' '}) {
        CsvReader reader{text, separator};
        for (int tried = 0; tried <= max_title_rows; ++tried) {
            auto row = reader.next();
            if (!row) break;
            const std::size_t count = known(*row);
            if (count > most) best = {std::move(*row), separator};
            most = std::max(most, count);
        }
    }
    return best;
}

std::vector<CsvRow> rows_under(const CsvHeader& header, std::string_view text) {
    std::vector<CsvRow> rows;
    CsvReader reader{text, header.separator};
    while (auto row = reader.next()) {
        if (row->line > header.row.line && row->cells != header.row.cells) rows.push_back(std::move(*row));
    }
    return rows;
}

std::string csv_cell(std::string_view text) {
    std::string cell{text};
    if (trim(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0) cell.insert(0, 1, '\'');
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos && trim(cell) == cell) return cell;
    replace_all(cell, "\"", "\"\"");
    return '"' + cell + '"';
}

std::optional<char> decimal_mark_of(std::string_view cell) {
    const std::size_t last = cell.find_last_of(".,");
    if (last == std::string_view::npos) return std::nullopt;
    const char mark = cell[last];
    const char other = mark == '.' ? ',' : '.';
    if (cell.find(mark) != last) return other;
    const bool grouped_before = cell.find(other) != std::string_view::npos;
    if (grouped_before || !may_group_digits(cell, last)) return mark;
    return std::nullopt;
}

std::optional<double> parse_cell_number(std::string_view cell, char decimal_mark) {
    std::string spelled{cell.substr(cell.starts_with('\'') ? 1 : 0)};
    for (const std::string_view minus : {"\u2212", "\u2013"}) replace_all(spelled, minus, "-");
    for (const std::string_view gap : {"\u00a0", "\u202f", "\u2009", "\u2019", "'"}) replace_all(spelled, gap, " ");
    std::string plain;
    bool in_fraction = false;
    for (std::size_t at = 0; at < spelled.size(); ++at) {
        const char letter = spelled[at];
        if (letter == decimal_mark) {
            plain += '.';
            in_fraction = true;
        } else if (letter != '.' && letter != ',' && letter != ' ') {
            plain += letter;
        } else if (in_fraction || !may_group_digits(spelled, at)) {
            return std::nullopt;
        }
    }
    return parse_number(plain);
}

} // namespace troupe

#include "batch/table.h"

#include <troupe/core/detail/csv.h>
#include <troupe/core/text.h>

#include <fmt/format.h>

#include <algorithm>

namespace troupe::cli {
namespace {

/// The apostrophe also keeps a name such as 007 from turning into a number, and protects an apostrophe of its own.
std::string name_cell(const std::string& name) {
    return csv_cell(name.starts_with('\'') || parse_number(name) ? "'" + name : name);
}

std::string number_cell(double number) {
    std::string cell = fmt::format("{:.4f}", number);
    cell.erase(cell.find_last_not_of('0') + 1);
    if (cell.ends_with('.')) cell.pop_back();
    return cell;
}

std::string as_line(const std::vector<std::string>& cells) { return fmt::format("{}\n", fmt::join(cells, ",")); }

} // namespace

std::vector<std::string> Table::headings() const {
    std::vector<std::string> all{leading_columns.begin(), leading_columns.end()};
    for (const std::string& key : keys) all.push_back(fmt::format("{}{}", key_prefix, key));
    all.emplace_back("winner");
    all.insert(all.end(), measures.begin(), measures.end());
    all.insert(all.end(), trailing_columns.begin(), trailing_columns.end());
    return all;
}

bool Table::has_columns_of(const Table& other) const {
    return std::ranges::is_permutation(keys, other.keys) && std::ranges::is_permutation(measures, other.measures);
}

void Table::sort() {
    std::ranges::sort(rows, {}, [this](const Row& row) { return index_of(row); });
}

std::string Table::line_of(const Row& row) const {
    std::vector<std::string> cells{std::to_string(row.run), std::to_string(row.combination), csv_cell(row.seed)};
    for (const std::string& key : keys) {
        const std::string& value = row.values.at(key);
        cells.push_back(parse_number(value) ? value : name_cell(value));
    }
    cells.push_back(name_cell(row.winner));
    for (const std::string& name : measures) {
        const auto measure = row.measures.find(name);
        cells.push_back(measure != row.measures.end() ? number_cell(measure->second) : "");
    }
    cells.insert(cells.end(), {row.hash, csv_cell(row.death_places), csv_cell(row.stuck_places),
                               csv_cell(row.floor_plan), std::to_string(runs), std::to_string(origin.combinations),
                               name_cell(origin.arguments), origin.inputs});
    return as_line(cells);
}

std::string Table::text() const {
    std::vector<std::string> header = headings();
    for (std::string& heading : header) heading = csv_cell(heading);
    std::string text = as_line(header);
    for (const Row& row : rows) text += line_of(row);
    return text;
}

std::optional<std::string> mismatch(const Origin& found, const Origin& wanted) {
    if (found == wanted) return std::nullopt;
    if (found.arguments != wanted.arguments)
        return fmt::format("this row is from another batch: `{}`, not `{}`", found.arguments, wanted.arguments);
    return "this row is from another version of the scenario's files";
}

std::string hash_cell(std::uint64_t hash) { return fmt::format("0x{:016x}", hash); }

std::string text_of_cell(std::string_view cell) { return std::string{cell.substr(cell.starts_with('\'') ? 1 : 0)}; }

} // namespace troupe::cli

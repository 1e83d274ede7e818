#include "batch/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace troupe::cli {
namespace {

/// The leader must beat the runner-up in clearly more than half of the runs that either won. A side that is the only
/// one ever to win is held against all other runs, since its opponents may be unable to win by name.
std::string favoured_side(const Sample& sample, std::vector<std::string> sides) {
    if (sides.empty()) return {};
    std::ranges::sort(sides, std::greater{}, [&](const std::string& side) { return sample.wins(side); });
    const std::size_t most = sample.wins(sides[0]);
    const std::size_t contested = sides.size() > 1 ? most + sample.wins(sides[1]) : sample.rows.size();
    return most > 0 && estimate_rate(most, contested).low > 0.5 ? sides[0] : "";
}

Combination combination_of(Sample sample, const Findings& findings) {
    std::vector<std::string> settings;
    settings.reserve(findings.table->keys.size());
    for (const std::string& key : findings.table->keys)
        settings.push_back(fmt::format("{}={}", key, sample.rows.front()->values.at(key)));
    std::string favoured = favoured_side(sample, findings.sides);
    std::string verdict = favoured.empty() ? "no side is shown to be favoured" : "favours " + favoured;
    if (sample.wins("") == sample.rows.size()) verdict = "no run had a winner";
    return {fmt::format("{}", fmt::join(settings, ", ")), std::move(sample), std::move(favoured), std::move(verdict)};
}

SweptKey swept_key(const std::string& name, std::span<const Combination> combinations) {
    SweptKey key{name};
    for (const Combination& combination : combinations) {
        const std::string& value = combination.sample.rows.front()->values.at(name);
        if (std::ranges::count(key.values, value) == 0) key.values.push_back(value);
    }
    return key;
}

} // namespace

std::size_t Sample::wins(std::string_view side) const {
    return static_cast<std::size_t>(std::ranges::count(rows, side, &Row::winner));
}

std::vector<double> Sample::values(const std::string& measure) const {
    std::vector<double> found;
    for (const Row* row : rows) {
        if (const auto value = row->measures.find(measure); value != row->measures.end())
            found.push_back(value->second);
    }
    return found;
}

std::optional<Estimate> Sample::mean(const std::string& measure) const {
    const std::vector<double> found = values(measure);
    return found.empty() ? std::nullopt : std::optional{estimate_mean(found)};
}

Sample Sample::where(const std::string& key, std::string_view value) const {
    Sample part;
    std::ranges::copy_if(rows, std::back_inserter(part.rows),
                         [&](const Row* row) { return row->values.at(key) == value; });
    return part;
}

Findings Findings::of(const Table& table) {
    Findings findings{&table};
    std::map<std::size_t, Sample> samples;
    std::set<std::string> winners;
    findings.all.rows.reserve(table.rows.size());
    for (const Row& row : table.rows) {
        findings.all.rows.push_back(&row);
        samples[row.combination].rows.push_back(&row);
        winners.insert(row.winner);
    }
    const bool has_draws = winners.erase("") > 0;
    findings.sides.assign(winners.begin(), winners.end());
    findings.outcomes = findings.sides;
    if (has_draws && !winners.empty()) findings.outcomes.emplace_back();

    for (auto& numbered : samples)
        findings.combinations.push_back(combination_of(std::move(numbered.second), findings));
    for (const std::string& key : table.keys) findings.keys.push_back(swept_key(key, findings.combinations));
    for (const std::string& measure : table.measures) {
        const std::vector<double> values = findings.all.values(measure);
        if (values.empty()) continue;
        const auto [least, most] = std::ranges::minmax(values);
        (least < most ? findings.varying : findings.constant).push_back(measure);
    }
    return findings;
}

std::string Findings::constants_text() const {
    std::string text;
    for (const std::string& measure : constant)
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", measure, all.values(measure).front());
    return text;
}

std::string_view outcome_name(std::string_view side) { return side.empty() ? "(no winner)" : side; }

std::string rate_text(const Estimate& rate) {
    return fmt::format("{:.1f}% ({:.1f} to {:.1f})", 100 * rate.value, 100 * rate.low, 100 * rate.high);
}

std::string mean_text(const Estimate& mean) {
    if (!std::isfinite(mean.high)) return fmt::format("{:.2f}", mean.value);
    return fmt::format("{:.2f} ± {:.2f}", mean.value, mean.high - mean.value);
}

} // namespace troupe::cli

#include "batch/digest.h"

#include "io/console.h"
#include "io/json.h"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::cli {
namespace {

JsonObject with_estimate(JsonObject json, std::string_view name, const Estimate& estimate) {
    return json.number(name, estimate.value).number("low", estimate.low).number("high", estimate.high);
}

std::string json_line(const Combination& combination, const Findings& findings) {
    const Sample& sample = combination.sample;
    JsonObject values;
    for (const auto& [key, value] : sample.rows.front()->values) values.text(key, value);
    JsonObject wins;
    for (const std::string& side : findings.sides)
        wins.object(side,
                    with_estimate(JsonObject{}.integer("runs", sample.wins(side)), "rate", sample.win_rate(side)));
    JsonObject means;
    for (const std::string& measure : findings.table->measures) {
        if (const auto mean = sample.mean(measure)) means.object(measure, with_estimate({}, "mean", *mean));
    }
    JsonObject json;
    json.object("vary", values)
        .integer("runs", sample.rows.size())
        .integer("missing", findings.table->runs - sample.rows.size())
        .text("verdict", combination.verdict);
    combination.favoured.empty() ? json.null("favours") : json.text("favours", combination.favoured);
    return json.object("wins", wins).integer("no_winner", sample.wins("")).object("means", means).line();
}

} // namespace

std::string digest_for_people(const Findings& findings) {
    std::size_t width = outcome_name("").size();
    for (const std::string& side : findings.sides) width = std::max(width, side.size());
    for (const std::string& measure : findings.varying) width = std::max(width, measure.size());

    std::string text = fmt::format("{}: {}, with 95% confidence intervals.\n", findings.table->origin.arguments,
                                   counted(findings.all.rows.size(), "run"));
    for (const auto& [label, sample, favoured, verdict] : findings.combinations) {
        text += fmt::format("\n{}: {}\n", label.empty() ? "Verdict" : label, verdict);
        for (const std::string& side : findings.outcomes) {
            text += fmt::format("  {:{}}  {} of {}, {}\n", outcome_name(side), width, sample.wins(side),
                                sample.rows.size(), rate_text(sample.win_rate(side)));
        }
        for (const std::string& measure : findings.varying) {
            if (const auto mean = sample.mean(measure))
                text += fmt::format("  {:{}}  {}\n", printable(measure), width, mean_text(*mean));
        }
    }
    if (!findings.constant.empty()) text += fmt::format("\nIn every run: {}.\n", printable(findings.constants_text()));
    return text;
}

std::string digest_as_json(const Findings& findings) {
    std::string text;
    for (const Combination& combination : findings.combinations) text += json_line(combination, findings);
    return text;
}

} // namespace troupe::cli

#include "batch/page.h"

#include "batch/charts.h"
#include "batch/heat_maps.h"
#include "batch/markup.h"
#include "batch/merge.h"
#include "io/console.h"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::cli {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2329; background: #fff; max-width: 1100px; margin: 24px auto;
       padding: 0 16px }
h1 { font-size: 24px; margin: 0 } h2 { font-size: 18px; margin: 26px 0 4px; border-bottom: 1px solid #d8dde2 }
p { margin: 4px 0 10px; color: #55606b; overflow-wrap: anywhere } .warning { color: #a3400b; font-weight: 600 }
section > div { display: flex; flex-wrap: wrap; gap: 14px 30px; overflow-x: auto; align-items: flex-start }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 2px 16px 2px 0; text-align: left; vertical-align: top; white-space: nowrap }
th.key { white-space: normal }
thead th { color: #55606b; font-weight: 500 } tbody + tbody { border-top: 1px solid #e8ebee }
.setting { font-weight: 400 } figure { margin: 0; max-width: 100% }
figcaption { font-weight: 600; font-size: 14px; overflow-wrap: anywhere } .rate { width: 252px; vertical-align: middle }
text { font-size: 11.5px; fill: #4a545e } .on-pale text { fill: #1d2329 } .on-dark text { fill: #fff }
.grid { stroke: #d8dde2; fill: none } .bar { fill: #5b87b5 } .void { fill: #c3c9d0 } .ground { fill: #fff }
.outline { fill: none; stroke: #39424b; vector-effect: non-scaling-stroke } rect, .ground { shape-rendering: crispEdges }
)";

/// Nothing, if there is no content.
std::string section(std::string_view title, std::string_view note, std::string_view content) {
    if (content.empty()) return {};
    return fmt::format("<section><h2>{}</h2><p>{}</p><div>\n{}</div></section>\n", escaped(title), escaped(note),
                       content);
}

std::string key_headings(const Findings& findings) {
    std::string cells;
    for (const SweptKey& key : findings.keys) {
        cells += R"(<th class="key">)";
        // A long key can break after its dots, or it would push the table off the page.
        for (const char letter : escaped(key.name)) cells.append(1, letter).append(letter == '.' ? "<wbr>" : "");
        cells += "</th>";
    }
    return cells;
}

std::string key_cells(const Findings& findings, const Sample& sample, std::size_t rows_spanned) {
    std::string cells;
    for (const SweptKey& key : findings.keys) {
        cells += fmt::format(R"(<th class="setting" rowspan="{}">{}</th>)", rows_spanned,
                             escaped(sample.rows.front()->values.at(key.name)));
    }
    return cells;
}

std::string win_rates(const Findings& findings) {
    const std::size_t outcomes = findings.outcomes.size();
    if (outcomes == 0) return section("Win rates", "", "No run had a winner.");
    std::string table = fmt::format("<table><thead><tr>{}<th>Verdict</th><th>Winner</th><th>Runs</th><th>Rate</th>"
                                    "<th>0 to 100%</th></tr></thead>\n",
                                    key_headings(findings));
    for (const auto& [label, sample, favoured, verdict] : findings.combinations) {
        table += fmt::format(R"(<tbody><tr>{}<th rowspan="{}">{}</th>)", key_cells(findings, sample, outcomes),
                             outcomes, escaped(verdict));
        for (std::size_t i = 0; i < outcomes; ++i) {
            const std::string& side = findings.outcomes[i];
            const Estimate rate = sample.win_rate(side);
            table += fmt::format("{}<td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>", i > 0 ? "<tr>" : "",
                                 escaped(outcome_name(side)), sample.wins(side), rate_text(rate),
                                 draw_rate(rate, side_colour(side, i)));
        }
        table += "</tbody>\n";
    }
    return section("Win rates",
                   "A side is favoured if it wins more often than the next best by more than chance explains.",
                   table + "</table>");
}

std::string means(const Findings& findings) {
    std::string table = fmt::format("<table><thead><tr>{}<th>Runs</th>", key_headings(findings));
    for (const std::string& measure : findings.varying) table += fmt::format("<th>{}</th>", escaped(measure));
    table += "</tr></thead>\n";
    for (const Combination& combination : findings.combinations) {
        const Sample& sample = combination.sample;
        table += fmt::format("<tr>{}<td>{}</td>", key_cells(findings, sample, 1), sample.rows.size());
        for (const std::string& measure : findings.varying) {
            const auto mean = sample.mean(measure);
            table += fmt::format("<td>{}</td>", mean ? mean_text(*mean) : "");
        }
        table += "</tr>\n";
    }
    const std::string note =
        findings.constant.empty() ? "" : fmt::format("In every run: {}.", findings.constants_text());
    return section("Means", note, table + "</table>");
}

std::string plots_across(const SweptKey& key, const Findings& findings) {
    if (key.values.size() < 2) return {};
    std::vector<Sample> steps;
    steps.reserve(key.values.size());
    for (const std::string& value : key.values) steps.push_back(findings.all.where(key.name, value));
    const auto along = [&](const auto& estimate) {
        std::vector<std::optional<Estimate>> points(steps.size());
        std::ranges::transform(steps, points.begin(), estimate);
        return points;
    };
    // Pooled rows share their seeds, so an interval that took them for independent would be too narrow.
    const bool is_pooled = findings.combinations.size() > key.values.size();
    LineChart chart{"Win rate", key.name, key.values, {}, true, !is_pooled};
    for (const std::string& side : findings.outcomes) {
        chart.series.push_back({std::string{outcome_name(side)}, side_colour(side, chart.series.size()),
                                along([&](const Sample& step) { return step.win_rate(side); })});
    }
    std::string figures = chart.series.empty() ? "" : draw(chart);
    chart.shows_rates = false;
    for (const std::string& measure : findings.varying) {
        chart.caption = measure;
        chart.series = {{"", "#3d6a99", along([&](const Sample& step) { return step.mean(measure); })}};
        figures += draw(chart);
    }
    return section("Across " + key.name, is_pooled ? "Means over the values of the other keys, with no intervals." : "",
                   figures);
}

std::string grids(const SweptKey& down, const SweptKey& across, const Findings& findings) {
    if (down.values.size() < 2 || across.values.size() < 2) return {};
    std::string figures;
    for (const std::string& side : findings.sides) {
        figures += draw_heat_grid(fmt::format("Wins of {}, in percent", side), findings.all, across, down,
                                  [&](const Sample& pair) { return std::optional{100 * pair.win_rate(side).value}; });
    }
    for (const std::string& measure : findings.varying) {
        figures += draw_heat_grid(measure, findings.all, across, down, [&](const Sample& pair) {
            const auto mean = pair.mean(measure);
            return mean ? std::optional{mean->value} : std::nullopt;
        });
    }
    return section(fmt::format("{} by {}", down.name, across.name), "The darkest square of each grid is its highest.",
                   figures);
}

std::string sweeps(const Findings& findings) {
    std::string sections;
    for (std::size_t i = 0; i < findings.keys.size(); ++i) {
        for (std::size_t j = i + 1; j < findings.keys.size(); ++j)
            sections += grids(findings.keys[i], findings.keys[j], findings);
    }
    for (const SweptKey& key : findings.keys) sections += plots_across(key, findings);
    return sections;
}

std::string distributions(const Findings& findings) {
    std::string figures;
    for (const std::string& measure : findings.varying)
        figures += draw_histogram(measure, findings.all.values(measure));
    return section("Distributions",
                   findings.keys.empty() ? "How many runs had each value."
                                         : "How many runs had each value, in all combinations together.",
                   figures);
}

/// The combinations that were played on one ground.
struct Venue {
    std::string_view floor_plan;
    std::vector<const Combination*> combinations;
};

std::vector<Venue> venues_of(const Findings& findings) {
    std::vector<Venue> venues;
    for (const Combination& combination : findings.combinations) {
        const std::string_view plan = combination.sample.rows.front()->floor_plan;
        auto venue = std::ranges::find(venues, plan, &Venue::floor_plan);
        if (venue == venues.end()) venue = venues.insert(venue, Venue{plan, {}});
        venue->combinations.push_back(&combination);
    }
    return venues;
}

std::string heat_map(const Venue& venue, std::string Row::* column, std::string_view what, bool is_only_venue) {
    std::vector<Vec2> places;
    for (const Combination* combination : venue.combinations) {
        for (const Row* row : combination->sample.rows) {
            if (const auto own = parse_places(row->*column)) places.insert(places.end(), own->begin(), own->end());
        }
    }
    if (places.empty()) return {};
    std::string caption = fmt::format("Where agents {}: {}", what, counted(places.size(), "place"));
    if (!is_only_venue) {
        caption += fmt::format(", with {}", venue.combinations.front()->label);
        if (venue.combinations.size() > 1) caption += fmt::format(" and {} more", venue.combinations.size() - 1);
    }
    return draw_heat_map(caption, places, FloorPlan::parse(venue.floor_plan).value_or(FloorPlan{}));
}

std::string heat_maps(const Findings& findings) {
    const std::vector<Venue> venues = venues_of(findings);
    std::string figures;
    for (const Venue& venue : venues) {
        figures += heat_map(venue, &Row::death_places, "died", venues.size() == 1);
        figures += heat_map(venue, &Row::stuck_places, "got stuck", venues.size() == 1);
    }
    return section("On the level", "Seen from above, all floors together. Walkable ground is white.", figures);
}

} // namespace

std::string report_page(const Findings& findings) {
    const std::string& arguments = findings.table->origin.arguments;
    const std::size_t missing = missing_runs(*findings.table);
    const std::string warning =
        missing > 0 ? fmt::format(R"(<p class="warning">{} missing.</p>)", counted(missing, "run is", "runs are")) : "";
    return fmt::format(
        "<!doctype html>\n"
        R"(<html lang="en"><head><meta charset="utf-8">)"
        R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
        "<title>{0}</title><style>{1}</style></head>\n<body><h1>{0}</h1>"
        "<p><code>{2}</code><br>Intervals are of 95% confidence.</p>{3}\n{4}{5}{6}{7}{8}</body></html>\n",
        escaped(fmt::format("{}: {}", arguments.substr(0, arguments.find(" --")),
                            counted(findings.all.rows.size(), "run"))),
        style, escaped(arguments), warning, win_rates(findings), means(findings), sweeps(findings), heat_maps(findings),
        distributions(findings));
}

} // namespace troupe::cli

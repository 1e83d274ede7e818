#include "picture/query_picture.h"

#include "picture/ground.h"
#include "picture/palette.h"

#include <fmt/core.h>

namespace troupe::cli {
namespace {

constexpr Colour worst = rgb(0xf2b134);
constexpr Colour best = rgb(0x0b6e2e);

Colour shade(double share) {
    return {std::lerp(worst.red, best.red, share), std::lerp(worst.green, best.green, share),
            std::lerp(worst.blue, best.blue, share)};
}

Colour colour_of_test(std::size_t test) {
    constexpr std::array colours{palette::soft_ink, rgb(0x1d5fd1), rgb(0xc22f8c), rgb(0x8a2fc2), rgb(0x70513a)};
    return colours[test % colours.size()];
}

void draw_contexts(Sheet& sheet, const query::Query& query, const query::Run& run) {
    for (std::size_t context = 0; context < query.contexts().size(); ++context) {
        const std::string& name = query.contexts()[context];
        // Markers have their own labels.
        for (const query::Spot& spot :
             name.starts_with("marker:") ? std::span<const query::Spot>{} : run.spots(context)) {
            const Point at = sheet.view().at(spot.position);
            const Colour colour = name == "self" ? palette::ink : palette::alarm;
            if (spot.entity)
                sheet.canvas().line(at, {at.x + 22 * spot.facing.x, at.y + 22 * spot.facing.z}, {colour, 2});
            draw_symbol(sheet.canvas(), Symbol::end, at, colour);
            sheet.reserve(at);
            sheet.label(at, name, {.colour = colour, .bold = true});
        }
    }
}

} // namespace

Result<Bytes> draw_query(const Caption& caption, const NavMesh& mesh, const query::Query& query,
                         const query::Run& run) {
    std::vector<Vec3> places{run.spots(0).front().position};
    float low = infinity;
    float high = -infinity;
    for (const query::Candidate& candidate : run.candidates()) {
        places.push_back(candidate.point.position);
        if (candidate.is_dropped()) continue;
        low = std::min(low, candidate.score);
        high = std::max(high, candidate.score);
    }
    Bounds action;
    for (const Vec3 place : places) action.include(place);
    for (std::size_t context = 0; context < query.contexts().size(); ++context) {
        for (const query::Spot& spot : run.spots(context)) action.include(spot.position);
    }
    const Ground ground{mesh, places};
    Sheet sheet{{caption.file, caption.title, caption.subtitle, ground.frame(action)}};
    ground.draw(sheet);
    for (const query::Candidate& candidate : run.candidates()) {
        const Point at = sheet.view().at(candidate.point.position);
        const double share = high > low ? (candidate.score - low) / (high - low) : 1;
        candidate.is_dropped() ? draw_symbol(sheet.canvas(), Symbol::cross, at, colour_of_test(candidate.failed), 0.5)
                               : sheet.canvas().disc(at, 4 + 3 * share, shade(share));
    }
    if (run.outcome() == query::Outcome::found) {
        const query::Candidate& winner = run.candidates()[run.winners().front()];
        const Point at = sheet.view().at(winner.point.position);
        draw_symbol(sheet.canvas(), Symbol::start, at, best, 1.3);
        sheet.reserve(at);
        sheet.label(at, fmt::format("picked: {:.2f}", winner.score), {.colour = best, .bold = true});
    }
    draw_contexts(sheet, query, run);
    ground.label_markers(sheet);
    sheet.close_map();
    sheet.legend_heading("Points");
    if (low <= high) sheet.legend_patch(worst, best, fmt::format("scores {:.2f} to {:.2f}", low, high));
    const std::vector<query::TestDef>& tests = query.def().options[run.option()].tests;
    for (std::size_t test = 0; test < tests.size(); ++test) {
        if (std::ranges::count(run.candidates(), test, &query::Candidate::failed) > 0)
            sheet.legend_symbol(Symbol::cross, colour_of_test(test),
                                fmt::format("fails {} to {}", tests[test].type, tests[test].to));
    }
    ground.add_legend(sheet);
    return sheet.canvas().finish();
}

} // namespace troupe::cli

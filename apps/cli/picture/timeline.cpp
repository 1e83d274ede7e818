#include "picture/timeline.h"

#include "picture/palette.h"

#include <fmt/core.h>

#include <cmath>

namespace troupe::cli {
namespace {

constexpr double row_height = 38;
constexpr double bar_height = 19;
constexpr double axis_height = 44;
constexpr double name_width = 36; // Beyond the sheet's own margin.

struct Strip {
    Box box;
    double start;
    double end;

    double x(double time) const { return box.left + box.width() * (time - start) / (end - start); }
    double bar_top(std::size_t row) const { return box.top + static_cast<double>(row + 1) * row_height - bar_height; }
};

void draw_row(Sheet& sheet, const Strip& strip, const Story& story, const TrackStyles& styles, std::size_t row) {
    Canvas& canvas = sheet.canvas();
    const Track& track = story.tracks()[row];
    const double top = strip.bar_top(row);
    const Font name{.colour = styles.colour(track), .align = Align::right, .bold = true};
    canvas.text({strip.box.left - 10, top + bar_height / 2}, sheet.fitted(track.name, name, strip.box.left - 16), name);
    for (std::size_t i = 0; i < track.phases.size(); ++i) {
        const StateId state = track.phases[i].state;
        const Box bar{strip.x(track.phases[i].start), top,
                      strip.x(i + 1 < track.phases.size() ? track.phases[i + 1].start : strip.end), top + bar_height};
        const bool calm = styles.mood(state) == Mood::calm;
        canvas.fill(bar, calm ? mix(styles.colour(track), palette::white, state == 0 ? 0.93 : 0.8)
                              : styles.pen(track, state).colour);
        if (bar.width() < 4) continue;
        canvas.line({bar.left, bar.top}, {bar.left, bar.bottom}, {.colour = palette::white});
        const Font font{
            .colour = calm ? palette::ink : palette::white, .size = 11, .align = Align::centre, .bold = !calm};
        if (canvas.text_width(story.states()[state], font) + 4 > bar.width()) continue;
        canvas.text({(bar.left + bar.right) / 2, top + bar_height / 2}, story.states()[state], font);
    }
}

void draw_axis(Canvas& canvas, const Strip& strip) {
    const double step = round_step(70 * (strip.end - strip.start) / strip.box.width());
    const double first = std::ceil(strip.start / step);
    for (int i = 0; (first + i) * step <= strip.end + step / 1000; ++i) {
        const double time = (first + i) * step;
        canvas.line({strip.x(time), strip.box.top + 10}, {strip.x(time), strip.box.bottom + 6},
                    {.colour = palette::rule.faded(0.7)});
        canvas.text({strip.x(time), strip.box.bottom + 16}, fmt::format("{:g} s", time),
                    {.colour = palette::soft_ink, .size = 12, .align = Align::centre});
    }
}

} // namespace

double timeline_height(const Story& story) {
    const bool tells =
        story.tracks().size() <= Story::small_cast && story.states().size() > 1 && story.end() > story.start();
    return tells ? static_cast<double>(story.tracks().size()) * row_height + axis_height : 0;
}

void draw_timeline(Sheet& sheet, const Story& story, const TrackStyles& styles, std::span<const Moment> key_moments) {
    if (timeline_height(story) == 0) return;
    const Box& room = sheet.footer();
    const Strip strip{
        {room.left + name_width, room.top, room.right - 10, room.bottom - axis_height}, story.start(), story.end()};
    draw_axis(sheet.canvas(), strip);
    for (std::size_t row = 0; row < story.tracks().size(); ++row) draw_row(sheet, strip, story, styles, row);
    for (const Moment& moment : key_moments) {
        draw_symbol(sheet.canvas(), moment.seen ? Symbol::seen : Symbol::lost,
                    {strip.x(moment.time), strip.bar_top(moment.track) - 7},
                    moment.seen ? palette::alarm : palette::ink, 0.8);
    }
}

} // namespace troupe::cli

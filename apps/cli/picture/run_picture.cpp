#include "picture/run_picture.h"

#include "picture/ground.h"
#include "picture/palette.h"
#include "picture/timeline.h"

#include <troupe/nav/detail/carve.h>

#include <fmt/core.h>

#include <set>

namespace troupe::cli {
namespace {

constexpr std::size_t max_key_moments = 60;
constexpr std::size_t max_timed_moments = 14;
constexpr std::size_t max_styles_in_legend = 12;
constexpr Pen sight_line{.colour = palette::ink, .width = 1.4, .dash = 0.1, .gap = 4};

/// The turns of chases; in a story without any, the first sightings and losses.
std::vector<Moment> key_moments(const Story& story, const TrackStyles& styles) {
    std::vector<Moment> chosen;
    for (const Moment& moment : story.moments()) {
        if (styles.is_turning_point(moment)) chosen.push_back(moment);
    }
    if (chosen.empty()) chosen.assign(story.moments().begin(), story.moments().end());
    chosen.resize(std::min(chosen.size(), max_key_moments));
    return chosen;
}

class RunPainter {
public:
    RunPainter(Sheet& sheet, const Story& story)
        : sheet_(&sheet),
          story_(&story),
          styles_(story),
          key_moments_(key_moments(story, styles_)),
          weight_(std::clamp(4.5 / std::sqrt(static_cast<double>(story.tracks().size()) + 1), 0.3, 1.0)) {}

    void draw_map() const {
        // A fleeing track goes over the thicker one that chases it.
        for (const Mood mood : {Mood::calm, Mood::chasing, Mood::searching, Mood::fleeing}) {
            for (const Track& track : story_->tracks()) draw_track(track, mood);
        }
        for (const Moment& moment : key_moments_) {
            if (moment.seen) draw_sight_line(moment);
        }
        for (const Track& track : story_->tracks()) {
            if (!story_->shortened() && !story_->is_fight)
                mark(Symbol::start, track.footprints.front().position, styles_.colour(track));
            mark(track.has_died ? Symbol::cross : Symbol::end, track.last.position, styles_.colour(track));
        }
        for (const Moment& moment : key_moments_)
            mark(moment.seen ? Symbol::seen : Symbol::lost, moment.target, colour_of(moment));
        if (story_->tracks().size() <= Story::small_cast && !story_->is_fight) add_labels();
    }

    void add_legend() const {
        sheet_->legend_heading(story_->shortened() ? "The newest tracks" : "Tracks");
        std::set<std::pair<std::string_view, StateId>> listed;
        for (const Track& track : story_->tracks()) {
            for (const Footprint& footprint : track.footprints) {
                const bool is_prelude = footprint.state == 0 && track.last.state != 0;
                if (is_prelude || listed.size() >= max_styles_in_legend) continue;
                if (listed.emplace(styles_.group(track), footprint.state).second) {
                    sheet_->legend_line(styles_.pen(track, footprint.state), style_name(track, footprint.state));
                }
            }
        }
        const auto takes_link = [](const Track& track) {
            return std::ranges::any_of(track.footprints, &Footprint::on_link);
        };
        if (std::ranges::any_of(story_->tracks(), takes_link))
            sheet_->legend_line(on_link({.colour = palette::soft_ink, .width = 2}), "on a link");
        if (story_->is_fight) sheet_->legend_symbol(Symbol::cross, palette::soft_ink, "died here");
        if (!story_->shortened() && !story_->is_fight) sheet_->legend_symbol(Symbol::start, palette::soft_ink, "start");
        sheet_->legend_symbol(Symbol::end, palette::soft_ink, "end");
        if (key_moments_.empty()) return;
        sheet_->legend_heading(key_moments_.size() < max_key_moments ? "Sightings" : "The first sightings");
        sheet_->legend_symbol(Symbol::seen, palette::alarm, "target seen here");
        sheet_->legend_line(sight_line, "line of sight");
        sheet_->legend_symbol(Symbol::lost, palette::ink, "target lost here");
    }

    void draw_footer() const { draw_timeline(*sheet_, *story_, styles_, key_moments_); }

private:
    static Colour colour_of(const Moment& moment) { return moment.seen ? palette::alarm : palette::ink; }

    std::string style_name(const Track& track, StateId state) const {
        const std::string_view group = styles_.group(track);
        const std::string& name = story_->states()[state];
        if (name.empty()) return std::string{group.empty() ? "agents" : group};
        return group.empty() ? name : fmt::format("{}: {}", group, name);
    }

    /// Draws the stretches of a track that are in one mood.
    void draw_track(const Track& track, Mood mood) const {
        const std::vector<Footprint>& footprints = track.footprints;
        std::vector<Point> stretch;
        for (std::size_t i = 0; i < footprints.size(); ++i) {
            const StateId state = footprints[i].state;
            if (styles_.mood(state) != mood) continue;
            stretch.push_back(sheet_->view().at(footprints[i].position));
            const bool is_last = i + 1 == footprints.size();
            if (!is_last && footprints[i + 1].is_like(footprints[i])) continue;
            stretch.push_back(sheet_->view().at(is_last ? track.last.position : footprints[i + 1].position));
            Pen pen = styles_.pen(track, state);
            pen.width *= weight_;
            if (weight_ < 0.5) pen = {.colour = pen.colour.faded(0.6), .width = std::max(pen.width, 0.6)};
            sheet_->canvas().polyline(stretch, footprints[i].on_link ? on_link(pen) : pen);
            stretch.clear();
        }
    }

    void draw_sight_line(const Moment& moment) const {
        const Point eye = sheet_->view().at(moment.observer);
        sheet_->canvas().line(eye, sheet_->view().at(moment.target), sight_line);
        sheet_->canvas().disc(eye, 3.5 * weight_, palette::ink);
    }

    void mark(Symbol symbol, Vec3 place, Colour colour) const {
        const bool is_event = symbol == Symbol::seen || symbol == Symbol::lost || story_->is_fight;
        draw_symbol(sheet_->canvas(), symbol, sheet_->view().at(place), colour,
                    is_event ? std::max(weight_, 0.7) : weight_);
        sheet_->reserve(sheet_->view().at(place));
    }

    void add_labels() const {
        for (const Track& track : story_->tracks()) {
            const Vec3 place = story_->shortened() ? track.last.position : track.footprints.front().position;
            sheet_->label(sheet_->view().at(place), track.name, {.colour = styles_.colour(track), .bold = true});
        }
        for (const Moment& moment : std::span{key_moments_}.first(std::min(key_moments_.size(), max_timed_moments))) {
            sheet_->label(sheet_->view().at(moment.target),
                          fmt::format("{} {:.0f} s", moment.seen ? "seen" : "lost", moment.time),
                          {.colour = colour_of(moment), .size = 12, .bold = true});
        }
    }

    Sheet* sheet_;
    const Story* story_;
    TrackStyles styles_;
    std::vector<Moment> key_moments_;
    double weight_; // Lines and symbols shrink as the cast grows.
};

void draw_triggers(Sheet& sheet, const World& world) {
    constexpr int sides = 48;
    for (const EntityId id : world.triggers()) {
        const TriggerDef trigger = world.trigger(id).value_or(TriggerDef{});
        std::vector<Vec3> corners = trigger.corners;
        for (int side = 0; trigger.corners.empty() && side < sides; ++side)
            corners.push_back(trigger.position +
                              lift(unit_vector(2 * pi * static_cast<float>(side) / sides) * trigger.radius));
        std::vector<Point> outline;
        for (const Vec2 corner : nav::outline_of(corners)) outline.push_back(sheet.view().at(lift(corner)));
        sheet.canvas().outline(outline, {palette::soft_ink, 1.5, 1.5, 3});
        sheet.label(std::ranges::min(outline, {}, &Point::y), trigger.name, {.colour = palette::soft_ink, .size = 11});
    }
}

} // namespace

Result<Bytes> draw_run(const Caption& caption, const World& world, const Story& story) {
    std::vector<Vec3> trodden;
    Bounds action;
    for (const Track& track : story.tracks()) {
        const auto tread = [&](Vec3 place) {
            constexpr Vec3 far_down{0, -10'000, 0};
            trodden.push_back(track.flies ? world.flight_volume().ray_cast(place, place + far_down).end : place);
        };
        if (!track.last.on_link) tread(track.last.position);
        action.include(track.last.position);
        for (const Footprint& footprint : track.footprints) {
            action.include(footprint.position);
            if (!footprint.on_link) tread(footprint.position);
        }
    }
    const Ground ground{world.navmesh(), trodden};
    Sheet sheet{{caption.file, caption.title, caption.subtitle, ground.frame(action), timeline_height(story)}};
    const RunPainter painter{sheet, story};
    ground.draw(sheet);
    draw_triggers(sheet, world);
    painter.draw_map();
    ground.label_markers(sheet);
    sheet.close_map();
    if (!story.tracks().empty()) painter.add_legend();
    ground.add_legend(sheet);
    painter.draw_footer();
    return sheet.canvas().finish();
}

} // namespace troupe::cli

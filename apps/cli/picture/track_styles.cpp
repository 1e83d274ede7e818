#include "picture/track_styles.h"

#include "picture/palette.h"

#include <troupe/core/text.h>

#include <algorithm>
#include <array>

namespace troupe::cli {
namespace {

/// A team that is named after a colour has it.
Colour colour_of_group(std::string_view name, std::size_t index) {
    constexpr std::array<std::pair<std::string_view, Colour>, 5> named{{{"red", palette::alarm},
                                                                        {"blue", palette::nth(0)},
                                                                        {"green", palette::nth(2)},
                                                                        {"yellow", rgb(0xc99a00)},
                                                                        {"player", palette::nth(1)}}};
    const auto* const found = std::ranges::find(named, to_lower(name), &decltype(named)::value_type::first);
    return found != named.end() ? found->second : palette::nth(index);
}

Mood mood_of(std::string_view state) {
    const std::string name = to_lower(state);
    const auto has_any = [&](std::initializer_list<std::string_view> stems) {
        return std::ranges::any_of(stems, [&](std::string_view stem) { return name.find(stem) != std::string::npos; });
    };
    if (has_any({"search", "investigat", "suspic", "alert"})) return Mood::searching;
    if (has_any({"chas", "pursu", "attack", "hunt", "fight", "combat"})) return Mood::chasing;
    if (has_any({"flee", "escap", "retreat", "panic"})) return Mood::fleeing;
    return Mood::calm;
}

} // namespace

TrackStyles::TrackStyles(const Story& story) : story_(&story) {
    for (const std::string& state : story.states()) moods_.push_back(mood_of(state));
    for (const Track& track : story.tracks()) {
        Group& own = groups_.try_emplace(group(track), Group{.colour = colour_of_group(group(track), groups_.size())})
                         .first->second;
        for (const Footprint& footprint : track.footprints) {
            if (footprint.state != 0 && mood(footprint.state) == Mood::calm)
                own.calm_states.try_emplace(footprint.state, own.calm_states.size());
        }
    }
}

std::string_view TrackStyles::group(const Track& track) const {
    return track.faction.empty() && story_->tracks().size() <= Story::small_cast ? track.name : track.faction;
}

Colour TrackStyles::colour(const Track& track) const { return groups_.at(group(track)).colour; }

Pen TrackStyles::pen(const Track& track, StateId state) const {
    const Group& own = groups_.at(group(track));
    switch (mood(state)) {
    case Mood::chasing: return {.colour = palette::alarm, .width = 5.5};
    case Mood::searching: return {.colour = palette::caution, .width = 3, .dash = 5, .gap = 6.5};
    case Mood::fleeing: return {.colour = own.colour, .width = 3};
    case Mood::calm: break;
    }
    constexpr std::array<std::pair<double, double>, 4> dashes{{{0, 0}, {0.1, 4}, {9, 4}, {3, 4}}};
    const auto number = own.calm_states.find(state);
    const auto [dash, gap] = dashes[number == own.calm_states.end() ? 0 : number->second % dashes.size()];
    return {.colour = own.colour.faded(0.75), .width = gap > 0 ? 1.8 : 1.3, .dash = dash, .gap = gap};
}

bool TrackStyles::is_turning_point(const Moment& moment) const {
    const std::vector<Phase>& phases = story_->tracks()[moment.track].phases;
    const auto chases_at = [&](double time) {
        const auto next = std::ranges::upper_bound(phases, time, {}, &Phase::start);
        return next != phases.begin() && mood(std::prev(next)->state) == Mood::chasing;
    };
    constexpr double instant = 1e-4;
    constexpr double reaction = 0.3;
    if (moment.seen) return !chases_at(moment.time - instant) && chases_at(moment.time + reaction);
    // A target that is glimpsed again a moment later was never really lost.
    const auto later = std::ranges::upper_bound(story_->moments(), moment.time, {}, &Moment::time);
    const auto again =
        std::find_if(later, story_->moments().end(), [&](const Moment& next) { return next.track == moment.track; });
    const auto chase_end = std::ranges::lower_bound(phases, moment.time, {}, &Phase::start);
    const bool resumes =
        again != story_->moments().end() && (chase_end == phases.end() || again->time < chase_end->start);
    return chases_at(moment.time - instant) && !resumes;
}

} // namespace troupe::cli

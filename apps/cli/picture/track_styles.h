// How tracks look: a colour for each faction, and a line for each state.
#pragma once

#include "picture/canvas.h"
#include "run/story.h"

namespace troupe::cli {

/// What a state's name suggests.
enum class Mood : std::uint8_t { calm, searching, fleeing, chasing };

class TrackStyles {
public:
    /// The story must outlive the styles.
    explicit TrackStyles(const Story& story);

    Mood mood(StateId state) const { return moods_[state]; }
    /// A track's faction; or, in a small cast, its own name if it has none.
    std::string_view group(const Track& track) const;
    Colour colour(const Track& track) const;
    Pen pen(const Track& track, StateId state) const;
    /// Whether the observer starts a chase on seeing the target, or is in one on losing it.
    bool is_turning_point(const Moment& moment) const;

private:
    struct Group {
        Colour colour{};
        std::map<StateId, std::size_t> calm_states{}; // Numbered as they appear, to tell them apart.
    };

    const Story* story_;
    std::vector<Mood> moods_;
    std::map<std::string_view, Group> groups_;
};

} // namespace troupe::cli

// What a picture of a run needs, in memory that stays bounded however long the run.
#pragma once

#include "run/roll_call.h"

#include <map>
#include <string>

namespace troupe::cli {

/// An index in Story::states().
using StateId = std::uint32_t;

struct Footprint {
    Vec3 position{};
    // From here on:
    StateId state = 0;
    bool on_link = false;

    bool is_like(const Footprint& other) const { return state == other.state && on_link == other.on_link; }
};

struct Phase {
    double start = 0;
    StateId state = 0;
};

struct Track {
    std::string name{};
    std::string faction{};
    bool flies = false;
    bool has_died = false;
    std::vector<Footprint> footprints{}; ///< Thinned, and never empty.
    Footprint last{};
    std::vector<Phase> phases{}; ///< Kept only for a small cast.
};

/// A target came into an agent's view, or left it.
struct Moment {
    bool seen = false;
    double time = 0;
    std::size_t track = 0; ///< The observer's.
    Vec3 observer{};
    Vec3 target{};
};

class Story {
public:
    /// Up to this many agents are told of one by one.
    static constexpr std::size_t small_cast = 12;
    /// Later ones are dropped.
    static constexpr std::size_t max_moments = 4000;

    /// Then it is told by teams and deaths, and not by states and sightings.
    bool is_fight = false;

    void add_positions(double time, const RollCall& roll);
    /// After the same step's positions.
    void add_events(const Events& events);

    std::span<const Track> tracks() const { return tracks_; }
    std::span<const Moment> moments() const { return moments_; }
    /// The first is the empty name of an agent whose behaviour has named none.
    std::span<const std::string> states() const { return states_; }
    /// Whether the tracks have lost their oldest parts.
    bool shortened() const { return shortened_; }
    double start() const { return start_; }
    double end() const { return end_; }

private:
    StateId state_id(std::string_view name);
    void extend(Track& track, const AgentView& view, bool with_phases);
    void thin();

    std::vector<Track> tracks_;
    ByAgent<std::optional<std::size_t>> track_of_;
    std::vector<Moment> moments_;
    std::vector<std::string> states_{""};
    std::map<std::string, StateId, std::less<>> state_ids_{{"", 0}};
    std::size_t footprints_ = 0;
    float stride_ = 0.1f; // Metres between footprints.
    bool shortened_ = false;
    double start_ = 0;
    double end_ = 0;
};

} // namespace troupe::cli

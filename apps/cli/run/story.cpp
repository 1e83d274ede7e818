#include "run/story.h"

namespace troupe::cli {
namespace {

constexpr std::size_t max_footprints = 200'000;
constexpr float longest_stride = 0.75f;
constexpr std::size_t max_phases = 20'000;

} // namespace

StateId Story::state_id(std::string_view name) {
    if (const auto known = state_ids_.find(name); known != state_ids_.end()) return known->second;
    const auto id = static_cast<StateId>(states_.size());
    state_ids_.emplace(states_.emplace_back(name), id);
    return id;
}

void Story::extend(Track& track, const AgentView& view, bool with_phases) {
    const StateId state = is_fight || view.state == states_[track.last.state] ? track.last.state : state_id(view.state);
    const Footprint now{view.position, state, !view.link.empty()};
    const bool is_new_phase = track.footprints.empty() || state != track.last.state;
    const bool changes = is_new_phase || !now.is_like(track.last);
    track.last = now;
    if (is_new_phase && with_phases && track.phases.size() < max_phases) track.phases.push_back({end_, state});
    if (!changes && length_squared(view.position - track.footprints.back().position) < square(stride_)) return;
    track.footprints.push_back(track.last);
    ++footprints_;
}

void Story::add_positions(double time, const RollCall& roll) {
    if (tracks_.empty()) start_ = time;
    end_ = time;
    for (const auto& [id, view] : roll) {
        auto& index = track_of_[id];
        if (!index) {
            index = tracks_.size();
            tracks_.push_back(
                {.name = std::string{view.name}, .faction = std::string{view.faction}, .flies = view.flies});
        }
        extend(tracks_[*index], view, roll.size() <= small_cast);
    }
    if (footprints_ > max_footprints + 2 * tracks_.size()) thin();
}

/// Makes room by taking longer strides. Once those would cut through walls, it keeps the newest half of each track.
void Story::thin() {
    const bool coarsens = stride_ < longest_stride;
    if (coarsens) stride_ *= 2;
    shortened_ = !coarsens;
    footprints_ = 0;
    for (Track& track : tracks_) {
        const std::size_t count = track.footprints.size();
        const std::size_t kept = (count + 1) / 2;
        for (std::size_t i = 0; i < kept; ++i)
            track.footprints[i] = track.footprints[coarsens ? 2 * i : count - kept + i];
        track.footprints.resize(kept);
        footprints_ += kept;
    }
}

void Story::add_events(const Events& events) {
    for (const combat::Hit& death : events.combat.deaths) {
        if (const auto track = track_of_[death.agent]) tracks_[*track].has_died = true;
    }
    if (is_fight) return;
    for (const bool seen : {true, false}) {
        for (const sense::Percept& percept : seen ? events.sightings : events.losses) {
            const auto track = track_of_[percept.observer];
            if (!track || moments_.size() >= max_moments) continue;
            moments_.push_back({seen, end_, *track, tracks_[*track].last.position, percept.position});
        }
    }
}

} // namespace troupe::cli

// A formation under watch.
#pragma once

#include "support/scenes.h"

#include <troupe/core/entities.h>
#include <troupe/motion/formations.h>

namespace troupe::test {

struct Squad {
    explicit Squad(const NavMesh& mesh, int tick_rate = 30) : crowd(mesh), clock{.tick_rate = tick_rate} {}

    /// It faces along x.
    EntityId stand(Vec3 position, const motion::WalkerDef& def = {}) {
        const EntityId id = must(entities.create(""));
        must(crowd.add(id, position, {1, 0, 0}, def));
        return id;
    }

    EntityId enlist(Vec3 position, const motion::WalkerDef& def = {}) {
        must(formations.join(followers.emplace_back(stand(position, def)), leader));
        return followers.back();
    }

    /// A leader, and followers who stand at random near it.
    void muster(Vec3 place, const motion::FormationDef& def, int count, std::uint64_t seed = 1,
                const motion::WalkerDef& follower = {}, const motion::WalkerDef& captain = {}) {
        leader = stand(place, captain);
        must(formations.lead(leader, def));
        Random random{seed};
        const NavMesh& mesh = crowd.mesh();
        for (int i = 0; i < count; ++i)
            enlist(mesh.position(mesh.random_location_near(must(mesh.snap(place)), 3, random)), follower);
    }

    Vec3 position(EntityId id) const { return crowd.pose(id).position; }

    void step() {
        ++clock.now;
        formations.update(clock);
        crowd.plan();
        crowd.move(clock);
        const motion::MoveEvents events = crowd.events();
        endings += events.arrivals.size() + events.dead_ends.size();
        troubles += events.stuck.size() + events.blockages.size();
        left_behind += formations.stragglers().size();
        searches += crowd.search_stats().started;
        for (const EntityId id : crowd.members()) watch_turns(id);
    }

    void run(float seconds) {
        for (Tick left = clock.ticks(seconds); left > 0; --left) step();
    }

    /// Seconds that the leader takes to a goal, or infinity if more than `limit`.
    float march_to(Vec3 goal, float limit = 60) {
        crowd.move_to(leader, {.goal = goal});
        for (Tick tick = 1; tick <= clock.ticks(limit); ++tick) {
            step();
            if (!has_goal(crowd.status(leader))) return static_cast<float>(clock.seconds(tick));
        }
        return infinity;
    }

    /// Whether everyone stops dead within the time, and stays so.
    bool settles(float seconds = 15) {
        const auto is_still = [&](EntityId id) {
            return !has_goal(crowd.status(id)) && crowd.pose(id).velocity == Vec3{};
        };
        Tick still = 0;
        for (Tick left = clock.ticks(seconds + 2); left > 0 && still < clock.ticks(2); --left) {
            step();
            still = std::ranges::all_of(crowd.members(), is_still) ? still + 1 : 0;
        }
        return still >= clock.ticks(2);
    }

    /// The most metres from any of these places to a follower, for a leader who goes this way.
    float misfit(const std::vector<motion::FormationPlace>& places, Vec2 way = {1, 0}) const {
        float worst = 0;
        for (const auto& [right, back] : places) {
            const Vec3 place = position(leader) + lift(right_of(way) * right - way * back);
            float nearest = infinity;
            for (const EntityId id : followers) nearest = std::min(nearest, distance(position(id), place));
            worst = std::max(worst, nearest);
        }
        return worst;
    }

    /// Metres from the leader to its furthest follower.
    float spread() const {
        float most = 0;
        for (const EntityId id : followers) most = std::max(most, distance(position(id), position(leader)));
        return most;
    }

    Entities entities;
    motion::Crowd crowd;
    motion::Formations formations{crowd};
    Clock clock;
    EntityId leader;
    std::vector<EntityId> followers;
    std::size_t endings = 0;  ///< Arrivals and dead ends.
    std::size_t troubles = 0; ///< Stalls and blockages.
    std::size_t left_behind = 0;
    int searches = 0;
    int zigzags = 0; ///< Turns at over 120 degrees a second, each within 0.4 s of one the other way.

private:
    struct Track {
        Vec2 way;
        float last_turn = 0;
        Tick turned_at = 0;
    };

    void watch_turns(EntityId id) {
        if (id.index >= tracks_.size()) tracks_.resize(id.index + 1);
        Track& track = tracks_[id.index];
        const Vec2 velocity = flat(crowd.pose(id).velocity);
        const Vec2 way = length(velocity) > 0.3f ? normalized(velocity) : Vec2{};
        const float turn = cross(std::exchange(track.way, way), way) / clock.step();
        if (std::abs(turn) < radians(120)) return;
        zigzags += static_cast<int>(turn * track.last_turn < 0 && clock.now - track.turned_at < clock.ticks(0.4f));
        track = {way, turn, clock.now};
    }

    std::vector<Track> tracks_;
};

/// The places of an even number of followers, at the default spacing.
inline std::vector<motion::FormationPlace> places_of(motion::Shape shape, int count) {
    std::vector<motion::FormationPlace> places;
    places.reserve(count);
    for (int i = 0; i < count; ++i) {
        const int rank = i / 2 + 1;
        const float out = 1.5f * static_cast<float>(i % 2 == 0 ? rank : -rank);
        if (shape == motion::Shape::column) places.push_back({0, 1.5f * static_cast<float>(i + 1)});
        if (shape == motion::Shape::line) places.push_back({out, 0});
        if (shape == motion::Shape::wedge) places.push_back({out * 0.7071f, std::abs(out) * 0.7071f});
    }
    return places;
}

} // namespace troupe::test

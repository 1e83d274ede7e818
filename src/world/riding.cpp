// Keeps each rider where its mount is.
#include "world_state.h"

namespace troupe {
namespace {

constexpr Tick dormant_interval = 16; // Ticks. Nobody sees a dormant rider trail behind.

} // namespace

void World::State::note_rider(EntityId rider) {
    const auto place = std::ranges::lower_bound(riders, rider);
    if (place == riders.end() || *place != rider) riders.insert(place, rider);
}

void World::State::carry_riders() {
    std::erase_if(riders, [&](AgentId rider) {
        if (!movers.walks(rider)) return true;
        if (role_of(rider).standing.level == Detail::dormant && (clock.now + rider.index) % dormant_interval != 0)
            return false;
        const AgentId mount = society.relations.target(rider, society::symbol_of(society::rides));
        if (!movers.walks(mount)) return !mount;
        const motion::Pose seat = movers.pose(mount);
        // Over a link there is no ground, and it catches up at the far end.
        static_cast<void>(movers.teleport(rider, seat.position, seat.facing));
        return false;
    });
}

} // namespace troupe

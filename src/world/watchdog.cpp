// Finds the agents whose day has gone wrong.
#include "world_state.h"

namespace troupe {
namespace {

constexpr float round_time = 60;   // Seconds in which it visits everybody.
constexpr float longest_wait = 10; // Seconds.

bool has_fallen_short(motion::MoveStatus status) { return status > motion::MoveStatus::arrived; }

constexpr std::uint8_t bit(Trouble trouble) { return static_cast<std::uint8_t>(1U << static_cast<unsigned>(trouble)); }

void for_each_trouble(std::uint8_t bits, const auto& visit) {
    for (const Trouble trouble : {Trouble::lost, Trouble::stuck, Trouble::starved, Trouble::leak}) {
        if ((bits & bit(trouble)) != 0) visit(trouble);
    }
}

} // namespace

std::uint8_t World::State::troubles_of(AgentId agent) const {
    const Role& role = roles[agents.find(agent)];
    const bool has_no_ground = movers.walks(agent) && (!movers.location(agent) || movers.pose(agent).is_off_mesh);
    const Tick waited = std::max(brains.slots().contains(agent) ? clock.now - role.standing.due : 0,
                                 movers.travels(agent) ? movers.travellers().ticks_waiting(agent) : 0);
    const auto is_leaked = [&](const society::Claim& claim) {
        return claim.phase != society::Claim::Phase::none &&
               clock.now - claim.since > clock.ticks(society.calendar.def().day_seconds);
    };
    const bool is_lost = has_no_ground || (role.standing.has_fallen_short && has_fallen_short(movers.status(agent)));
    return static_cast<std::uint8_t>((is_lost ? bit(Trouble::lost) : 0) |
                                     (movers.is_stuck(agent) ? bit(Trouble::stuck) : 0) |
                                     (waited > clock.ticks(longest_wait) ? bit(Trouble::starved) : 0) |
                                     (std::ranges::any_of(role.resident.claims, is_leaked) ? bit(Trouble::leak) : 0));
}

void World::State::keep_watch() {
    const Tick round = std::max<Tick>(1, clock.ticks(round_time));
    const Tick beat = clock.now % round;
    const auto count = static_cast<Tick>(roles.size());
    for (Tick slot = count * beat / round; slot < count * (beat + 1) / round; ++slot) {
        const AgentId agent = agents.ids()[slot];
        Standing& standing = roles[slot].standing;
        const std::uint8_t told = std::exchange(standing.troubles, troubles_of(agent));
        for_each_trouble(standing.troubles & ~told,
                         [&](Trouble trouble) { events.troubles.push_back({agent, trouble}); });
        standing.has_fallen_short = has_fallen_short(movers.status(agent));
    }
}

std::vector<TroubleEvent> World::troubles() const {
    std::vector<TroubleEvent> all;
    for (const AgentId agent : agents()) {
        std::uint8_t bits = state_->troubles_of(agent);
        // Being lost takes two of the watchdog's visits to tell.
        if ((state_->role_of(agent).standing.troubles & bit(Trouble::lost)) == 0)
            bits &= static_cast<std::uint8_t>(~bit(Trouble::lost));
        for_each_trouble(bits, [&](Trouble trouble) { all.push_back({agent, trouble}); });
    }
    return all;
}

} // namespace troupe

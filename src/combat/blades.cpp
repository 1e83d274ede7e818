// What blades meet between one tick and the next.
#include "combat_state.h"

#include <algorithm>

namespace troupe::combat {
namespace {

constexpr float finest_gap = 0.1f; // Metres that a tip moves from one trial to the next.
constexpr float max_trials = 256;

} // namespace

/// One tick of one active blade.
class Combat::State::Swing {
public:
    Swing(State& state, AgentId agent, const MoveDef& move, const Collision& collision, AreFriends are_friends)
        : state_(state),
          agent_(agent),
          slot_(state.slots.find(agent)),
          one_(*state.duellist(agent)),
          move_(move),
          collision_(collision),
          are_friends_(are_friends) {}

    void sweep() {
        const Timeline timeline{move_, state_.clock};
        const Vec3 feet = state_.fighters[slot_].raised_body().feet;
        // Further than a stride, it has been teleported.
        const Vec3 before = distance(one_.earlier_feet.value_or(feet), feet) < 2 + std::abs(move_.advance)
                                ? one_.earlier_feet.value_or(feet)
                                : feet;
        const BladePose from = one_.pose_in(move_, timeline, 0);
        const BladePose to = one_.pose_in(move_, timeline, 1);
        const float metres = distance(before, feet) + distance(from.grip, to.grip) +
                             one_.blade.length * radians(std::abs(to.yaw - from.yaw) + std::abs(to.pitch - from.pitch));
        // A tick can span several poses, which need not lie between its ends.
        const int trials = static_cast<int>(std::min(metres / finest_gap, max_trials)) +
                           static_cast<int>(std::min<std::size_t>(move_.swing.size(), 64)) * 2 + 1;
        for (int trial = 0; trial <= trials; ++trial) {
            const float share = static_cast<float>(trial) / static_cast<float>(trials);
            const Ray blade = one_.blade_at(one_.pose_in(move_, timeline, share), before + (feet - before) * share);
            state_.for_each_near(blade.from, blade.to, one_.blade.margin,
                                 [&](std::uint32_t slot) { try_on(slot, blade); });
        }
    }

private:
    void try_on(std::uint32_t slot, const Ray& blade) {
        const Fighter& own = state_.fighters[slot_];
        const Fighter& other = state_.fighters[slot];
        const AgentId victim = state_.slots.ids()[slot];
        auto& struck = one_.doing->struck;
        const float entry = entry_into(other.raised_body(), blade, one_.blade.margin);
        if (entry > 1 || slot == slot_ || struck.full() || std::ranges::count(struck, victim) > 0 ||
            (!state_.rules.friendly_fire && are_friends_(own.side, other.side)) ||
            collision_.cast_one({own.body.chest(), other.body.chest()}).blocked())
            return;
        struck.push_back(victim);
        const Vec3 position = blade.from + (blade.to - blade.from) * entry;
        const MoveDef* const defence = state_.active_move(victim);
        if (defence != nullptr && defence->invulnerable)
            return state_.evasions.push_back({victim, agent_, &move_, position});
        if (defence != nullptr && defence->guard > 0) {
            const Vec2 facing = state_.duellist(victim)->heading;
            if (dot(normalized(flat(own.body.feet - other.body.feet), facing), facing) >=
                unit_vector(radians(defence->guard / 2)).x - 1e-5f)
                return state_.blocks.push_back({victim, agent_, &move_, position});
        }
        Source source = state_.source_of(slot_, nullptr, move_.damage);
        source.move = &move_;
        state_.blows.push_back({slot, source, source.damage, Zone::body, position});
    }

    State& state_;
    AgentId agent_;
    std::uint32_t slot_;
    Duellist& one_;
    const MoveDef& move_;
    const Collision& collision_;
    AreFriends are_friends_;
};

void Combat::State::swing_blades(const Collision& collision, AreFriends are_friends) {
    const std::size_t first_blow = blows.size();
    for (const AgentId agent : duellist_slots.ids()) {
        const Fighter* const fighter = find(agent);
        if (fighter == nullptr || fighter->is_aside) continue;
        if (const MoveDef* const move = active_move(agent); move != nullptr && move->damage > 0)
            Swing{*this, agent, *move, collision, are_friends}.sweep();
        duellist(agent)->earlier_feet = fighter->raised_body().feet;
    }
    // Only now, so that two who strike in the same tick both hit.
    const auto inflict = [&](AgentId agent, const MoveDef* cause, AgentId by) {
        const std::uint32_t move = cause != nullptr ? move_named(cause->inflicts) : nobody;
        if (move != nobody) begin_move(agent, move, flat(find(agent)->body.feet - find(by)->body.feet), true);
    };
    for (const Parry& block : blocks) inflict(block.by, active_move(block.agent), block.agent);
    for (const Blow& blow : std::span{blows}.subspan(first_blow)) {
        const AgentId victim = slots.ids()[blow.slot];
        const Duellist* const one = duellist(victim);
        if (one != nullptr && !(one->doing && rules.moves[one->doing->move].steady))
            inflict(victim, blow.source.move, blow.source.agent);
    }
}

} // namespace troupe::combat

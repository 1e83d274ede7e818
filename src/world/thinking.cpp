// Whose trees tick in a step: the scheduler.
#include "world_state.h"

#include <troupe/core/jobs.h>

#include <numeric>

namespace troupe {
namespace {

constexpr std::size_t brains_per_job = 64;
constexpr std::size_t acts_per_agent = 4;   // Room that is set aside; a tick with more allocates once.
constexpr std::size_t sleepers_weighed = 4; // For each place in the budget, the longest overdue.
constexpr std::uint8_t most_restless = 16;

/// Seconds for which others may go first. It has a limit, and so nobody starves.
float patience_of(const Standing& standing) {
    constexpr float least = 0.5f;
    constexpr float most = 2.5f;
    constexpr float metres_a_second = 100;
    const float metres = standing.level == Detail::dormant ? infinity : standing.distance;
    return std::min(least + metres / metres_a_second, most) / static_cast<float>(1 + standing.prominence.importance);
}

} // namespace

void World::State::choose_thinkers() {
    std::pmr::vector<std::uint32_t>& thinkers = attention.thinkers;
    const SlotMap& slots = brains.slots();
    const auto budget = static_cast<std::size_t>(def.trees_per_tick);
    if (movers.travellers().members().empty() && slots.size() <= budget) {
        thinkers.resize(slots.size());
        return std::iota(thinkers.begin(), thinkers.end(), 0);
    }
    std::pmr::vector<Attention::Candidate>& ready = attention.candidates;
    ready.clear();
    const auto add = [&](AgentId agent) {
        const Standing& standing = role_of(agent).standing;
        ready.push_back({patience_of(standing) - static_cast<float>(clock.seconds(clock.now - standing.due)), agent});
    };
    const auto max_trees = static_cast<std::size_t>(def.detail.value_or(DetailDef{}).trees_per_tick);
    while (ready.size() < std::min(sleepers_weighed * budget, max_trees)) {
        const AgentId agent = attention.sleepers.take_due(clock.now);
        if (!agent) break;
        add(agent);
    }
    for (const std::span<const AgentId> members : {movers.crowd().members(), movers.flock().members()}) {
        for (const AgentId agent : members) {
            if (slots.contains(agent)) add(agent);
        }
    }
    const auto end = ready.begin() + static_cast<std::ptrdiff_t>(std::min(budget, ready.size()));
    std::ranges::nth_element(ready, end);
    for (const auto& [score, agent] : std::span{end, ready.end()}) {
        if (movers.travels(agent)) attention.sleepers.set(agent, role_of(agent).standing.due);
    }
    thinkers.clear();
    for (const auto& [score, agent] : std::span{ready.begin(), end}) thinkers.push_back(slots.find(agent));
    std::ranges::sort(thinkers);
}

void World::State::think() {
    choose_thinkers();
    const std::span<const std::uint32_t> thinkers = attention.thinkers;
    const std::span<const AgentId> ids = brains.slots().ids();
    fights.sort_bodies();
    attention.node_visits = 0;
    acts.prepare(chunk_count(thinkers.size(), brains_per_job), acts_per_agent * brains_per_job);
    parallel_for(def.scheduler, thinkers.size(), brains_per_job, [&](Chunk chunk) {
        const nodes::Actor::Stage lent = stage(acts[chunk.index], chunk.worker);
        std::size_t visits = 0;
        for (const std::uint32_t slot : thinkers.subspan(chunk.begin, chunk.end - chunk.begin)) {
            Role& role = role_of(ids[slot]);
            nodes::Actor actor = role.actor(lent, ids[slot]);
            brain::Environment own = environment(ids[slot], role, actor);
            own.visits = &visits;
            if (brains.listens(slot))
                signal_changes(actor, role.signalled,
                               [&](const brain::Message& signal) { brains.post(ids[slot], signal, own); });
            brains.tick(slot, own);
            Standing& standing = role.standing;
            standing.due = own.is_simplified ? brains.next_event(slot, own) : clock.now + 1;
            // A tree that keeps ending and starting again would otherwise cost as much as in full.
            const bool is_restless = own.is_simplified && standing.due == clock.now + 1;
            if (is_restless && standing.restless == most_restless) standing.due = clock.now + own.poll;
            if (!is_restless || standing.restless < most_restless)
                standing.restless = is_restless ? standing.restless + 1 : 0;
        }
        attention.node_visits += visits;
    });
    if (movers.travellers().members().empty()) return;
    for (const std::uint32_t slot : thinkers) {
        if (movers.travels(ids[slot])) attention.sleepers.set(ids[slot], role_of(ids[slot]).standing.due);
    }
}

brain::Environment World::State::environment(AgentId agent, Role& role, nodes::Actor& actor) {
    const Detail own = role.standing.level;
    const DetailDef rates = def.detail.value_or(DetailDef{});
    const float poll = own == Detail::dormant ? rates.dormant_poll : rates.simplified_poll;
    return {.clock = clock,
            .random = role.random,
            .host = &actor,
            .outlet = &actor,
            .budget = def.nodes_per_agent,
            .trace = trace_of(agent),
            .poll = own == Detail::full ? 1 : std::max(clock.ticks(poll), Tick{1}),
            .is_simplified = own != Detail::full};
}

void World::State::wake(EntityId agent) {
    if (!movers.travels(agent) || !brains.slots().contains(agent)) return;
    Standing& standing = role_of(agent).standing;
    standing.due = std::min(standing.due, clock.now);
    attention.sleepers.set(agent, standing.due);
}

} // namespace troupe

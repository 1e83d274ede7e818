// Which agents run at which level of detail, and moving them from one to another.
#include "world_state.h"

namespace troupe {
namespace {

constexpr float review_interval = 0.25f; // Seconds.
constexpr float stirred_time = 5;        // Seconds in full after a noise.

constexpr std::array ties_of_detail{society::symbol_of(society::together), society::symbol_of(society::rides)};
constexpr DetailDef nobody_looks{.full_range = 0, .simplified_range = 0, .max_full = 0, .max_simplified = 0};

} // namespace

/// One choice of levels, for some agents or for all.
class World::State::Review {
public:
    explicit Review(State& world) : world_(world), attention_(world.attention) {
        attention_.candidates.clear();
        attention_.chosen.clear();
    }

    void choose_for_all(const DetailDef& limits) {
        gather(limits);
        for (const auto& [score, agent] : attention_.candidates) {
            if (is_pinned(agent)) choose(agent, Detail::full);
        }
        for (const AgentId flyer : world_.movers.flock().members()) bring_fellows(flyer, Detail::full);
        fill(Detail::full, limits.full_range, limits.max_full, limits.margin, 0);
        fill(Detail::simplified, limits.simplified_range, limits.max_simplified, limits.margin,
             attention_.chosen.size());
        for (const auto& [score, agent] : attention_.candidates) attention_.chosen.push_back(agent);
        attention_.simplified.clear();
    }

    /// With all who switch together with it.
    void choose(AgentId agent, Detail detail) {
        if (!world_.movers.walks(agent) || standing(agent).wanted <= detail) return;
        if (world_.movers.travels(agent) && world_.lies_dead(agent)) return;
        standing(agent).wanted = detail;
        attention_.chosen.push_back(agent);
        bring_fellows(agent, detail);
    }

    void bring_fellows(AgentId agent, Detail wanted) {
        const auto bring = [&](AgentId other) { choose(other, wanted); };
        world_.with_formations(agent, [&](const auto& holder) {
            bring(holder.leader_of(agent));
            holder.for_each_follower(agent, bring);
        });
        for (const bool is_backwards : {false, true}) {
            for (const society::Symbol tie : ties_of_detail)
                world_.society.relations.for_each(agent, {tie, is_backwards},
                                                  [&](AgentId other, const society::Relation&) { bring(other); });
        }
        if (const sense::Contact* const opponent = world_.perception.attended(agent)) bring(opponent->target);
    }

    void carry_out() {
        std::pmr::vector<AgentId>& chosen = attention_.chosen;
        std::ranges::sort(chosen);
        chosen.erase(std::ranges::unique(chosen).begin(), chosen.end());
        const auto changes_body = [&](AgentId agent) {
            return (standing(agent).wanted == Detail::full) == world_.movers.travels(agent);
        };
        std::vector<Tie> ties;
        for (const AgentId agent : chosen) {
            if (changes_body(agent))
                world_.with_formations(agent, [&](auto& holder) { Tie::note(holder, agent, ties); });
        }
        for (const Tie& tie : ties)
            world_.with_formations(tie.leader, [&](auto& holder) { static_cast<void>(holder.disband(tie.leader)); });
        for (const AgentId agent : chosen) {
            const bool is_ready = !changes_body(agent) || world_.transfer(agent);
            const Detail wanted = std::exchange(standing(agent).wanted, Detail::dormant);
            if (is_ready) set_level(agent, wanted);
            if (standing(agent).level == Detail::simplified) attention_.simplified.push_back(agent);
        }
        for (const Tie& tie : ties) world_.with_formations(tie.leader, [&](auto& holder) { tie.form_in(holder); });
    }

private:
    Standing& standing(AgentId agent) const { return world_.role_of(agent).standing; }

    void gather(const DetailDef& limits) {
        const motion::Movers& bodies = world_.movers;
        std::pmr::vector<Vec3>& eyes = attention_.eyes;
        eyes.clear();
        for (const AgentId observer : attention_.observers) eyes.push_back(bodies.pose(observer).position);
        for (const Viewpoint& viewpoint : attention_.viewpoints) eyes.push_back(viewpoint.position);
        const auto consider = [&](AgentId agent, Vec3 position) {
            float least = infinity;
            for (const Vec3 eye : eyes) least = std::min(least, length(flat(position - eye)));
            standing(agent).distance = least;
            attention_.candidates.push_back({0, agent});
        };
        for (const AgentId agent : bodies.crowd().members()) consider(agent, bodies.pose(agent).position);
        for (const AgentId agent : attention_.simplified) {
            if (bodies.travels(agent)) consider(agent, bodies.travellers().rough_position(agent));
        }
        const float reach =
            std::max(limits.full_range, limits.simplified_range) + Prominence::top_importance * limits.margin;
        for (const Vec3 eye : eyes) bodies.travellers().for_each_near(eye, reach, consider);
        // Pins are looked at in this order, and groups fill the caps.
        std::ranges::sort(attention_.candidates);
    }

    bool is_pinned(AgentId agent) const {
        const motion::Movers& bodies = world_.movers;
        if (bodies.travels(agent)) return false;
        const Standing& own = standing(agent);
        const motion::Pose pose = bodies.pose(agent);
        const AgentId leader = world_.formations.leader_of(agent);
        return own.prominence.observer || own.prominence.always_full || bodies.walker(agent).host_driven ||
               own.locked_until > world_.clock.now || world_.paced.contains(agent) || world_.fights.doing(agent) ||
               world_.perception.is_alert(agent) || !pose.link.empty() || !bodies.location(agent) ||
               std::ranges::count(world_.crossers, agent, &Crosser::agent) > 0 ||
               (leader && distance(bodies.pose(leader).position, pose.position) > farthest_follower);
    }

    /// Gives a level to the nearest. `before` were chosen for higher ones.
    void fill(Detail detail, float range, int most, float margin, std::size_t before) {
        for (auto& [score, agent] : attention_.candidates) {
            const Standing& own = standing(agent);
            score =
                own.distance - margin * static_cast<float>(own.prominence.importance + (own.level <= detail ? 1 : 0));
        }
        std::ranges::sort(attention_.candidates);
        for (const auto& [score, agent] : attention_.candidates) {
            if (score > range || std::cmp_greater_equal(attention_.chosen.size() - before, most)) return;
            choose(agent, detail);
        }
    }

    void set_level(AgentId agent, Detail detail) {
        Standing& own = standing(agent);
        if (std::exchange(own.level, detail) == detail) return;
        if (detail == Detail::full) world_.role_of(agent).make_room();
        own.due = std::min(own.due, world_.clock.now);
        attention_.sleepers.set(agent,
                                detail != Detail::full && world_.brains.slots().contains(agent) ? own.due : never);
        world_.events.details.add({agent, detail}, world_.is_stepping);
    }

    State& world_;
    Attention& attention_;
};

bool World::State::transfer(AgentId agent) {
    if (!movers.transfer(agent)) return false;
    perception.set_aside(agent, movers.travels(agent));
    fights.set_aside(agent, movers.travels(agent));
    show_pose(agent);
    return true;
}

void World::State::choose_detail() {
    const bool is_in_use = def.detail || attention.is_skipping;
    if (!is_in_use && movers.travellers().members().empty()) return;
    if (clock.now >= attention.next_review) {
        attention.next_review = clock.now + clock.ticks(review_interval);
        Review review{*this};
        if (is_in_use) review.choose_for_all(attention.is_skipping ? nobody_looks : *def.detail);
        for (const AgentId agent : is_in_use ? std::span<const AgentId>{} : movers.travellers().members())
            review.choose(agent, Detail::full);
        review.carry_out();
    }
    // Each listener that gets its senses back can move the queue.
    for (std::size_t i = 0; i < perception.queued_noises().size(); ++i)
        stir_listeners(sense::Noise{perception.queued_noises()[i]});
}

void World::State::stir_listeners(const sense::Noise& noise) {
    std::pmr::vector<AgentId>& listeners = attention.changing;
    listeners.clear();
    const float reach = noise.range * attention.keenest_hearing;
    movers.travellers().for_each_near(noise.position, reach, [&](AgentId agent, Vec3 position) {
        if (perception.would_hear(agent, noise, length(flat(position - noise.position)))) listeners.push_back(agent);
    });
    // Or it would be taken for a noise that nobody made.
    if (movers.travels(noise.source)) listeners.push_back(noise.source);
    std::ranges::sort(listeners);
    for (const AgentId agent : listeners) lock_detail(agent, stirred_time);
}

bool World::State::is_heard_by_any(const sense::Noise& noise) const {
    bool is_heard = false;
    const auto listen = [&](AgentId agent, Vec3 position) {
        is_heard = is_heard || perception.would_hear(agent, noise, length(flat(position - noise.position)));
    };
    for_each_agent_near(noise.position, noise.range * attention.keenest_hearing, listen);
    return is_heard;
}

void World::State::for_each_agent_near(Vec3 centre, float radius, FunctionRef<void(AgentId, Vec3)> visit) const {
    for (const std::span<const AgentId> members : {movers.crowd().members(), movers.flock().members()}) {
        for (const AgentId agent : members) {
            if (const Vec3 position = movers.pose(agent).position; length(flat(position - centre)) <= radius)
                visit(agent, position);
        }
    }
    movers.travellers().for_each_near(centre, radius, visit);
}

void World::State::lock_detail(AgentId agent, float seconds) {
    Standing& standing = role_of(agent).standing;
    standing.locked_until = std::max(standing.locked_until, clock.now + clock.ticks(seconds));
    if (!movers.travels(agent)) return;
    Review review{*this};
    review.choose(agent, Detail::full);
    review.carry_out();
}

void World::State::attend_to(AgentId agent) {
    const Standing& standing = role_of(agent).standing;
    if (standing.prominence.observer) attention.observers.push_back(agent);
    if (standing.level == Detail::full) role_of(agent).make_room();
    if (standing.level == Detail::simplified) attention.simplified.push_back(agent);
    if (standing.level != Detail::full && brains.slots().contains(agent)) attention.sleepers.set(agent, standing.due);
}

Result<void> World::lock_detail(AgentId agent, float seconds) {
    if (state_->is_locked) return locked();
    if (!state_->agents.contains(agent)) return stale_id();
    if (!(seconds >= 0)) return Error{"a lock lasts 0 seconds or more"};
    state_->lock_detail(agent, seconds);
    return {};
}

Result<void> World::put_viewpoint(std::string_view name, Vec3 position) {
    if (state_->is_locked) return locked();
    if (!is_finite(position)) return Error{"a viewpoint's position must be finite"};
    auto& all = state_->attention.viewpoints;
    std::erase_if(all, [&](const Viewpoint& one) { return one.name == name; });
    all.push_back({std::string{name}, position + origin()});
    return {};
}

Result<void> World::remove_viewpoint(std::string_view name) {
    if (state_->is_locked) return locked();
    if (std::erase_if(state_->attention.viewpoints, [&](const Viewpoint& one) { return one.name == name; }) == 0)
        return Error{"there is no viewpoint '" + std::string{name} + "'"};
    return {};
}

std::vector<AgentId> World::agents_near(Vec3 centre, float radius) const {
    std::vector<AgentId> near;
    if (is_finite(centre) && radius >= 0)
        state_->for_each_agent_near(centre + origin(), radius, [&](AgentId agent, Vec3) { near.push_back(agent); });
    std::ranges::sort(near);
    return near;
}

DetailCounts World::detail_counts() const {
    const std::size_t lowered = state_->movers.travellers().members().size();
    const auto is_simplified = [&](AgentId agent) { return state_->movers.travels(agent); };
    const auto simplified =
        static_cast<std::size_t>(std::ranges::count_if(state_->attention.simplified, is_simplified));
    return {agents().size() - lowered, simplified, lowered - simplified, state_->attention.thinkers.size(),
            state_->attention.node_visits};
}

} // namespace troupe

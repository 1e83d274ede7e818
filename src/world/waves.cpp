// Gives bodies to those whom the director of waves calls up.
#include "world_state.h"

#include <troupe/core/text.h>

namespace troupe {
namespace {

constexpr float elbow_room = 1.5f; // Metres between two who rise.

std::optional<combat::Effect> effect_named(std::string_view name) {
    const auto names = enum_names(combat::Effect{});
    const auto* const found = std::ranges::find(names, name);
    return found != names.end() ? std::optional{static_cast<combat::Effect>(found - names.begin())} : std::nullopt;
}

// A save can be older than the tables.
std::vector<Trait> traits_of(const Recruit& recruit, const spawn::GeneratorDef& roster) {
    const spawn::Individual& one = recruit.individual;
    std::vector<Trait> traits{{"wave", recruit.wave}, {"boss", recruit.is_boss}};
    const auto add = [&](const std::string& name, const auto& list, std::size_t place) {
        if (place < list.size()) traits.push_back({name, list[place].name});
    };
    if (!recruit.is_boss) traits.push_back({"points", one.points});
    add("breed", roster.types, one.type);
    if (one.archetype) add("archetype", roster.archetypes, *one.archetype);
    for (std::size_t i = 0; i < std::min(one.traits.size(), roster.traits.size()); ++i)
        add(roster.traits[i].name, roster.traits[i].options, one.traits[i]);
    if (one.skill) {
        add("skill_target", roster.targets, one.skill->target);
        add("skill_carrier", roster.carriers, one.skill->carrier);
        add("skill_effect", roster.effects, one.skill->effect);
    }
    for (std::size_t i = 0; i < std::min(one.stats.size(), roster.stats.size()); ++i)
        traits.push_back({roster.stats[i].name, one.stats[i]});
    return traits;
}

std::string_view template_for(const spawn::Rising& rising, const WavePlan& plan) {
    if (rising.is_boss && !plan.boss_template.empty()) return plan.boss_template;
    for (std::size_t i = 0; i < plan.roster.traits.size(); ++i) {
        const std::string& name = plan.roster.traits[i].options[rising.individual.traits[i]].template_name;
        if (!name.empty()) return name;
    }
    return plan.template_name;
}

/// For one whose template is fixed: an option that needs another gives way to the first that needs none.
void drop_other_bodies(spawn::Individual& one, const spawn::GeneratorDef& roster) {
    for (std::size_t i = 0; i < roster.traits.size(); ++i) {
        const std::vector<spawn::Option>& options = roster.traits[i].options;
        const auto plain = std::ranges::find(options, "", &spawn::Option::template_name);
        if (!options[one.traits[i]].template_name.empty() && plain != options.end())
            one.traits[i] = static_cast<std::uint32_t>(plain - options.begin());
    }
}

void grow(AgentDef& def, float health, std::size_t stat, const WavePlan& plan) {
    float most = 1e-3f;
    for (const spawn::TypeDef& type : plan.roster.types) most = std::max(most, type.stats[stat].max);
    const float size = plan.smallest + (1 - plan.smallest) * std::min(health / most, 1.0f);
    def.radius = std::max(def.radius * size, 0.01f);
    def.height = std::max(def.height * size, 0.05f);
}

void individualise(AgentDef& def, const spawn::Individual& one, const WavePlan& plan) {
    const spawn::GeneratorDef& roster = plan.roster;
    combat::FighterDef& fighter = def.fighter ? *def.fighter : def.fighter.emplace();
    fighter.respawn.reset();
    for (std::size_t stat = 0; stat < roster.stats.size(); ++stat) {
        const std::string name = to_lower(roster.stats[stat].name);
        const float value = one.stats[stat];
        if (name == "speed") def.max_speed = std::clamp(value, 0.0f, 100.0f);
        if (name == "health") fighter.health = std::clamp(value, 1e-3f, 1e9f);
        if (name == "health") grow(def, fighter.health, stat, plan);
        if (fighter.weapons.empty()) continue;
        if (name == "damage") fighter.damage = std::clamp(value, 0.0f, 1e9f);
        if (name == "projectile_speed") fighter.projectile_speed = std::clamp(value, 0.1f, 10'000.0f);
    }
    if (!one.skill) return;
    const std::string& effect = roster.effects[one.skill->effect].name;
    std::erase_if(fighter.skills, [&](const combat::SkillDef& own) { return own.name == effect; });
    fighter.skills.insert(fighter.skills.begin(),
                          {effect,
                           roster.carriers[one.skill->carrier].name,
                           {effect_named(effect).value_or(combat::Effect{}), one.skill->size, one.skill->seconds}});
}

} // namespace

Result<spawn::Generator> WavePlan::generator() const {
    spawn::GeneratorDef complete = roster;
    for (spawn::EffectDef& effect : complete.effects) {
        const std::optional<combat::Effect> known = effect_named(effect.name);
        if (!known)
            return Error{"there is no effect '" + effect.name + "'" +
                         did_you_mean(effect.name, enum_names(combat::Effect{}))};
        for (const combat::Dose& dose : {combat::Dose{*known, effect.size.min, effect.seconds.min},
                                         {*known, effect.size.max, effect.seconds.max}}) {
            if (const auto sound = combat::Combat::check(dose); !sound) return sound.error();
        }
        effect.helps = combat::helps(*known);
    }
    std::vector<std::string_view> types;
    for (const spawn::TypeDef& type : roster.types) {
        types.emplace_back(type.name);
        for (std::size_t stat = 0; stat < std::min(roster.stats.size(), type.stats.size()); ++stat) {
            if (to_lower(roster.stats[stat].name) == "health" && type.stats[stat].min <= 0)
                return Error{"the type '" + type.name + "' can have no health at all"};
        }
    }
    if (!waves.boss_type.empty() && std::ranges::count(types, waves.boss_type) == 0)
        return Error{"there is no type '" + waves.boss_type + "'" + did_you_mean(waves.boss_type, types)};
    return spawn::Generator::create(std::move(complete));
}

class World::State::Recruiter final : public spawn::Arena {
public:
    Recruiter(World& world, State& state) : world_(world), state_(state), plan_(*state.def.waves) {}

    bool is_alive(AgentId agent) const override {
        return state_.agents.contains(agent) && !state_.fights.is_corpse(agent);
    }

    bool is_free(Vec3 point) const override {
        if (!std::exchange(has_looked_, true)) {
            for (const AgentId agent : state_.agents.ids()) note(agent);
        }
        return std::ranges::none_of(state_.horde.occupied, [&](const std::pair<Vec3, float>& one) {
            return length_squared(flat(one.first - point)) < square(one.second);
        });
    }

    AgentId spawn(const spawn::Rising& rising) override {
        const auto entry = state_.templates.find(template_for(rising, plan_));
        if (entry == state_.templates.end()) return give_up("a wave cannot rise: the world lacks one of its templates");
        AgentTemplate own = entry->second;
        individualise(own.def, rising.individual, plan_);
        Recruit recruit{rising.wave, rising.is_boss, rising.individual};
        if (rising.is_boss && !plan_.boss_template.empty()) drop_other_bodies(recruit.individual, plan_.roster);
        for (Trait& trait : traits_of(recruit, plan_.roster))
            own.keys.push_back({std::move(trait.name), std::move(trait.value)});
        const Result<AgentId> agent = state_.spawn_like(world_, own, rising.position, free_name(rising));
        if (!agent)
            return give_up("one of a wave cannot rise: it has no room at its point, or its carrier is no weapon");
        state_.horde.slots.add(*agent);
        state_.horde.recruits.push_back(recruit);
        note(*agent);
        return *agent;
    }

private:
    void note(AgentId agent) const {
        const float room = state_.horde.slots.contains(agent) ? elbow_room : std::max(plan_.keep_away, elbow_room);
        state_.horde.occupied.emplace_back(state_.movers.pose(agent).position, room);
    }
    // Names come round again only in the next wave, so the scores that go by them do not grow for ever.
    std::string free_name(const spawn::Rising& rising) const {
        std::string name;
        while (name.empty() || world_.find_entity(name))
            name.assign(rising.is_boss && !plan_.boss_template.empty() ? plan_.boss_template : plan_.template_name)
                .append("-")
                .append(std::to_string(++state_.horde.risen));
        return name;
    }
    AgentId give_up(std::string_view cause) const {
        state_.events.faults.push_back({.cause = cause});
        return {};
    }

    World& world_;
    State& state_;
    const WavePlan& plan_;
    mutable bool has_looked_ = false;
};

void World::State::direct_waves(World& world) {
    if (!horde.generator) return;
    const Vec3 hosts_origin = std::exchange(origin, {});
    horde.occupied.clear();
    Recruiter recruiter{world, *this};
    const spawn::WaveNews news = horde.director.step(def.waves->waves, *horde.generator, clock, recruiter);
    origin = hosts_origin;
    if (news.is_held_up && horde.director.alive().empty() && clock.now % (Tick{10} * clock.tick_rate) == 0)
        events.faults.push_back({.cause = "a wave cannot rise: every point is taken, or within keep_away of somebody"});
    if (!news.has_started && !news.has_ended) return;
    const WaveEvent event{horde.director.wave(), horde.director.budget(), horde.director.has_boss()};
    (news.has_started ? events.wave_starts : events.wave_ends).push_back(event);
    post_to_level(
        {news.has_started ? brain::Name{"OnWaveStarted"} : brain::Name{"OnWaveEnded"}, {}, brain::to_cell(event.wave)});
    if (news.has_ended) horde.risen = 0;
}

std::optional<WaveStatus> World::waves() const {
    if (!state_->horde.generator) return std::nullopt;
    const spawn::Director& director = state_->horde.director;
    return WaveStatus{director.wave(),         director.budget(),      director.has_boss(),
                      director.alive().size(), director.points_left(), director.is_over(state_->def.waves->waves)};
}

std::vector<Trait> World::traits(AgentId agent) const {
    const Horde& horde = state_->horde;
    if (!horde.generator || !horde.slots.contains(agent)) return {};
    return traits_of(horde.recruits[horde.slots.find(agent)], horde.generator->def());
}

} // namespace troupe

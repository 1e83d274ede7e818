#include "checks.h"

namespace troupe::spawn {
namespace {

constexpr std::size_t sample_size = 4096; // Rolled once, to find what is usual.
constexpr int max_tries = 256;            // For one that is cheap enough.

/// By their weights, among those that are allowed, of which one must have some.
std::uint32_t pick(const auto& list, Random& random, const auto& is_allowed) {
    float total = 0;
    for (const auto& one : list) total += is_allowed(one) ? one.weight : 0;
    float left = total * random.unit();
    std::uint32_t chosen = 0;
    for (std::uint32_t place = 0; place < list.size() && left >= 0; ++place) {
        if (!is_allowed(list[place]) || list[place].weight == 0) continue;
        chosen = place;
        left -= list[place].weight;
    }
    return chosen;
}

std::uint32_t pick(const auto& list, Random& random) {
    return pick(list, random, [](const auto& /*one*/) { return true; });
}

float within(Span span, Random& random) { return std::min(random.between(span.min, span.max), span.max); }

} // namespace

Result<Generator> Generator::create(GeneratorDef def) {
    if (const auto sound = check(def); !sound) return sound.error();
    return Generator{std::move(def)};
}

Generator::Generator(GeneratorDef def) : def_(std::move(def)), extremes_(def_.stats.size(), {infinity, -infinity}) {
    for (const ArchetypeDef& archetype : def_.archetypes)
        improved_.push_back(std::ranges::find(def_.stats, archetype.stat, &StatDef::name) - def_.stats.begin());
    for (const TypeDef& type : def_.types) {
        for (std::size_t stat = 0; stat < extremes_.size() && type.weight > 0; ++stat) {
            extremes_[stat] = {std::min(extremes_[stat].min, type.stats[stat].min),
                               std::max(extremes_[stat].max, type.stats[stat].max)};
        }
    }
    // Each number of points is then about as common as any other, whatever the table holds.
    Random random{1};
    std::vector<float> strengths(sample_size);
    for (float& strength : strengths) strength = strength_of(roll_body(random, roll_archetype(random)));
    std::ranges::sort(strengths);
    for (int points = 1; points < def_.max_points; ++points)
        steps_.push_back(strengths[sample_size * points / def_.max_points]);
}

float Generator::strength_of(const Individual& one) const {
    float strength = 0;
    for (std::size_t stat = 0; stat < extremes_.size(); ++stat) {
        const auto [least, most] = extremes_[stat];
        const float scale = most > least ? most - least : std::abs(most);
        if (scale > 0) strength += def_.stats[stat].worth * (one.stats[stat] - least) / scale;
    }
    return strength;
}

std::optional<std::uint32_t> Generator::roll_archetype(Random& random) const {
    return def_.archetypes.empty() ? std::nullopt : std::optional{pick(def_.archetypes, random)};
}

Individual Generator::roll_body(Random& random, std::optional<std::uint32_t> archetype, std::string_view type) const {
    const auto wished =
        static_cast<std::uint32_t>(std::ranges::find(def_.types, type, &TypeDef::name) - def_.types.begin());
    Individual one{.type = wished < def_.types.size() ? wished : pick(def_.types, random), .archetype = archetype};
    for (const Span span : def_.types[one.type].stats) one.stats.push_back(within(span, random));
    if (archetype) one.stats[improved_[*archetype]] *= def_.archetypes[*archetype].factor;
    one.points = 1 + static_cast<int>(std::ranges::lower_bound(steps_, strength_of(one)) - steps_.begin());
    return one;
}

Skill Generator::roll_skill(Random& random) const {
    Skill skill{.target = pick(def_.targets, random)};
    const auto is_allowed = [&](const auto& one) { return suits(one, def_.targets[skill.target]); };
    skill.carrier = pick(def_.carriers, random, is_allowed);
    skill.effect = pick(def_.effects, random, is_allowed);
    skill.size = within(def_.effects[skill.effect].size, random);
    skill.seconds = within(def_.effects[skill.effect].seconds, random);
    return skill;
}

Individual Generator::roll(Random& random, const Wish& wish) const {
    const int most = std::max(wish.max_points.value_or(def_.max_points), 1);
    const bool has_archetype = wish.archetype && *wish.archetype < def_.archetypes.size();
    const auto body = [&] {
        return roll_body(random, has_archetype ? wish.archetype : roll_archetype(random), wish.type);
    };
    Individual one = body();
    for (int tries = 1; one.points > most && tries < max_tries; ++tries) {
        if (Individual other = body(); other.points < one.points) one = std::move(other);
    }
    // An archetype can leave nobody so weak.
    one.points = std::min(one.points, most);
    for (const TraitDef& trait : def_.traits) one.traits.push_back(pick(trait.options, random));
    if (!def_.targets.empty()) one.skill = roll_skill(random);
    return one;
}

} // namespace troupe::spawn

// Endless individuals from one definition. docs/spawning.md is the manual.
#pragma once

#include <troupe/core/random.h>
#include <troupe/spawn/types.h>

#include <optional>

namespace troupe::spawn {

/// A value that every individual has, such as its health.
struct StatDef {
    std::string name{};
    float worth = 1;
    float boss = 1;

    void fields(auto& f) {
        f("name", name);
        f("worth", worth, Range{-1e3f, 1e3f}, Help{"How much it counts towards points; below 0 if less is better"});
        f("boss", boss, Range{0.0f, 1e6f}, Help{"Multiplies it for a boss"});
    }
};

struct ArchetypeDef {
    std::string name{};
    std::string stat{};
    float factor = 2;
    float weight = 1;

    void fields(auto& f) {
        f("name", name);
        f("stat", stat);
        f("factor", factor, Range{0.0f, 1e3f}, Help{"Multiplies that stat"});
        f("weight", weight, Range{0.0f, 1e6f});
    }
};

struct Option {
    std::string name{};
    float weight = 1;
    std::string template_name{};

    void fields(auto& f) {
        f("name", name);
        f("template", template_name, Help{"In a world, that from which those who have it are spawned"});
        f("weight", weight, Range{0.0f, 1e6f});
    }
};

/// A choice that bears on nothing else, such as how it moves.
struct TraitDef {
    std::string name{};
    std::vector<Option> options{};

    void fields(auto& f) {
        f("name", name);
        f("options", options);
    }
};

struct TargetDef {
    std::string name{};
    bool is_friend = false;
    float weight = 1;

    void fields(auto& f) {
        f("name", name);
        f("is_friend", is_friend, Help{"A friend gets only effects that help, and a foe only the others"});
        f("weight", weight, Range{0.0f, 1e6f});
    }
};

struct CarrierDef {
    std::string name{};
    std::vector<std::string> targets{};
    float weight = 1;

    void fields(auto& f) {
        f("name", name);
        f("targets", targets, Help{"Those that it can reach; by default all"});
        f("weight", weight, Range{0.0f, 1e6f});
    }
};

struct EffectDef {
    std::string name{};
    bool helps = false;
    Span size{1};
    Span seconds{};
    float weight = 1;

    void fields(auto& f) {
        f("name", name);
        f("helps", helps);
        f("size", size);
        f("seconds", seconds);
        f("weight", weight, Range{0.0f, 1e6f});
    }
};

struct GeneratorDef {
    std::vector<StatDef> stats{};
    std::vector<TypeDef> types{};
    std::vector<ArchetypeDef> archetypes{};
    std::vector<TraitDef> traits{};
    std::vector<TargetDef> targets{}; ///< With none, nobody has a skill.
    std::vector<CarrierDef> carriers{};
    std::vector<EffectDef> effects{};
    int max_points = 5;

    void fields(auto& f) {
        f("stats", stats);
        f("types", types);
        f("archetypes", archetypes);
        f("traits", traits);
        f("targets", targets);
        f("carriers", carriers);
        f("effects", effects);
        f("max_points", max_points, Range{1, 100}, Help{"What the strongest are worth"});
    }
};

/// Here and below, a number is a place in one of the def's lists.
struct Skill {
    std::uint32_t target = 0;
    std::uint32_t carrier = 0;
    std::uint32_t effect = 0;
    float size = 0;
    float seconds = 0;

    bool operator==(const Skill&) const = default;
    void fields(auto& f) {
        f("target", target);
        f("carrier", carrier);
        f("effect", effect);
        f("size", size);
        f("seconds", seconds);
    }
};

struct Individual {
    std::uint32_t type = 0;
    std::optional<std::uint32_t> archetype{};
    std::vector<float> stats{};
    std::vector<std::uint32_t> traits{}; ///< An option of each.
    std::optional<Skill> skill{};
    int points = 1;

    bool operator==(const Individual&) const = default;
    void fields(auto& f) {
        f("type", type);
        f("archetype", archetype);
        f("stats", stats);
        f("traits", traits);
        f("skill", skill);
        f("points", points);
    }
};

/// What a roll must keep to.
struct Wish {
    std::optional<std::uint32_t> archetype{}; ///< Ignored if there is no such one.
    std::optional<int> max_points{};
    std::string_view type{}; ///< Likewise ignored.
};

/// Immutable, and safe on any thread.
class Generator {
public:
    static Result<Generator> create(GeneratorDef def);

    const GeneratorDef& def() const { return def_; }
    Individual roll(Random& random, const Wish& wish = {}) const;
    /// None if the def has none.
    std::optional<std::uint32_t> roll_archetype(Random& random) const;

private:
    explicit Generator(GeneratorDef def);
    Individual roll_body(Random& random, std::optional<std::uint32_t> archetype, std::string_view type = {}) const;
    Skill roll_skill(Random& random) const;
    float strength_of(const Individual& one) const;

    GeneratorDef def_;
    std::vector<std::size_t> improved_; // The stat of each archetype.
    std::vector<Span> extremes_;        // Of each stat, over all types.
    std::vector<float> steps_;          // The strengths above which one is worth 2 points, 3 and so on.
};

} // namespace troupe::spawn

// Timed effects, and the skills that bring them about. docs/combat.md is the manual.
#pragma once

#include <troupe/core/fields.h>

#include <array>
#include <optional>
#include <string>

namespace troupe::combat {

inline constexpr std::size_t max_skills = 8; ///< Of one fighter.

/// In pairs that help and harm: health, speed, the damage that one deals, and the damage that one takes.
enum class Effect : std::uint8_t { heal, poison, haste, slow, empower, weaken, shield, expose };

constexpr auto enum_names(Effect /*effect*/) {
    return std::array<std::string_view, 8>{"heal", "poison", "haste", "slow", "empower", "weaken", "shield", "expose"};
}

constexpr bool helps(Effect effect) { return static_cast<unsigned>(effect) % 2 == 0; }

struct Dose {
    Effect effect = Effect::heal;
    float size = 0;
    float seconds = 0;

    void fields(auto& f) {
        f("effect", effect);
        f("size", size, Range{0.0f, 1e9f}, Help{"The health that it gives or takes in all, or else a share"});
        f("seconds", seconds, Range{0.0f, 1e9f}, Help{"How long it lasts"});
    }
};

/// One that helps reaches only friends, and one that harms only others.
struct SkillDef {
    std::string name{};
    std::string carrier{};
    Dose dose{};
    std::optional<float> cooldown{};

    void fields(auto& f) {
        f("name", name);
        f("carrier", carrier, Help{"The weapon whose shot, blast or aura takes it there"});
        dose.fields(f);
        f("cooldown", cooldown, Range{0.0f, 1e9f}, Help{"Seconds; by default from the carrier's rate"});
    }
};

} // namespace troupe::combat

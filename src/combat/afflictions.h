// The skills that a fighter has, and the effects that it is under.
#pragma once

#include <troupe/combat/combat.h>

namespace troupe::combat {

struct Skill {
    SkillDef def{};
    std::uint32_t weapon = 0;
    Tick ready_at = 0;

    void fields(auto& f) {
        def.fields(f);
        f("weapon", weapon);
        f("ready_at", ready_at);
    }
};

/// An order to use a skill.
struct Casting {
    std::uint32_t skill = 0;
    Vec3 direction{};
    AgentId target{};

    void fields(auto& f) {
        f("skill", skill);
        f("direction", direction);
        f("target", target);
    }
};

struct Caster {
    std::vector<Skill> skills{};
    std::optional<Casting> order{};

    void fields(auto& f) {
        f("skills", skills);
        f("order", order);
    }
};

struct Lasting {
    Effect effect{};
    float size = 0; ///< Of one pulse, if it is on health.
    Tick until = 0; ///< The tick in which it ends.
    Tick next_pulse = 0;
    AgentId by{};

    void fields(auto& f) {
        f("effect", effect);
        f("size", size, Range{0.0f, 1e9f});
        f("until", until, Range{Tick{0}, Tick{1} << 61});
        f("next_pulse", next_pulse, Range{Tick{0}, Tick{1} << 61});
        f("by", by);
    }
};

/// At most one of each effect.
using Afflictions = InlineVector<Lasting, enum_names(Effect{}).size()>;

} // namespace troupe::combat

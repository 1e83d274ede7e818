// Whether definitions are sound.
#include "combat_state.h"

#include <troupe/core/text.h>
#include <troupe/core/validate.h>

#include <algorithm>
#include <set>

namespace troupe::combat {
namespace {

template <class Def>
Result<void> check_known(std::string_view what, const std::vector<Def>& all, std::string_view name) {
    std::vector<std::string_view> known(all.size());
    std::ranges::transform(all, known.begin(), &Def::name);
    if (std::ranges::count(known, name) > 0) return {};
    return Error{"there is no " + std::string{what} + " '" + std::string{name} + "'" + did_you_mean(name, known)};
}

Result<void> check_weapon(const Rules& rules, std::string_view name) {
    return check_known("weapon", rules.weapons, name);
}

Result<void> check_alone(const WeaponDef& weapon) {
    const auto fault = [&](std::string_view cause) {
        return Error{"the weapon '" + weapon.name + "' " + std::string{cause}};
    };
    if (weapon.name.empty()) return Error{"a weapon needs a name"};
    if (weapon.aura > 0 && weapon.speed > 0) return fault("has an aura, so it cannot have a speed");
    if (weapon.speed == 0 && (weapon.blast > 0 || weapon.gravity > 0))
        return fault("has a blast or gravity, so it needs a speed");
    if (weapon.speed == 0 && weapon.homing > 0) return fault("homes, so it needs a speed");
    if (weapon.gravity == 0 && weapon.lobs) return fault("lobs, so it needs gravity");
    if (weapon.speed > 0 && weapon.speed < 0.1f)
        return Error{"the projectiles of '" + weapon.name + "' are slower than 0.1 m/s"};
    if (weapon.best_from > weapon.best_to.value_or(weapon.range))
        return fault("is best at no distance: best_from is beyond best_to, or its range");
    if (weapon.spare && weapon.magazine == 0) return fault("has spare shots, so it needs a magazine");
    return {};
}

Result<void> check_moves_of(const FighterDef& def, const Rules& rules) {
    if (def.moves.size() > max_moves)
        return Error{"a fighter can have at most " + std::to_string(max_moves) + " moves"};
    std::set<std::string_view> kinds;
    for (const std::string& name : def.moves) {
        if (auto known = check_known("move", rules.moves, name); !known) return known;
        const std::string& kind = std::ranges::find(rules.moves, name, &MoveDef::name)->asked_as();
        if (!kinds.insert(kind).second) return Error{"a fighter cannot have two moves of the kind '" + kind + "'"};
    }
    return {};
}

Result<void> check_skills_of(const FighterDef& def, const Rules& rules) {
    if (def.skills.size() > max_skills)
        return Error{"a fighter can have at most " + std::to_string(max_skills) + " skills"};
    for (const SkillDef& skill : def.skills) {
        if (skill.carrier.empty()) return Error{"a skill needs a weapon as its carrier"};
        if (auto known = check_weapon(rules, skill.carrier); !known) return known;
        if (auto sound = Combat::check(skill.dose); !sound) return sound;
        if (std::ranges::count(def.skills, skill.name, &SkillDef::name) > 1)
            return Error{"a fighter cannot have two skills named '" + skill.name + "'"};
    }
    return {};
}

} // namespace

Result<void> Combat::check(const Dose& dose) {
    if (dose.effect > Effect::expose) return Error{"there is no such effect"};
    const std::string effect = "the effect '" + std::string{name_of(dose.effect)} + "' ";
    if (dose.size < 0 || dose.seconds < 0) return Error{effect + "cannot have a size or seconds below 0"};
    if (dose.effect > Effect::poison && dose.seconds == 0) return Error{effect + "needs some seconds"};
    const bool lessens = dose.effect == Effect::slow || dose.effect == Effect::weaken || dose.effect == Effect::shield;
    if (lessens && dose.size > 1) return Error{effect + "takes a share away, so its size is at most 1"};
    return validate(dose);
}

Result<void> Combat::check(const MoveDef& move, const Rules& rules) {
    const auto fault = [&](const std::string& cause) { return Error{"the move '" + move.name + "' " + cause}; };
    if (move.name.empty()) return Error{"a move needs a name"};
    if (std::ranges::count(rules.moves, move.name, &MoveDef::name) > 1)
        return Error{"two moves are named '" + move.name + "'"};
    if (move.damage > 0 && move.swing.empty()) return fault("does damage, so it needs a swing");
    for (const std::string& other : {move.inflicts, move.next}) {
        if (auto known = other.empty() ? Result<void>{} : check_known("move", rules.moves, other); !known) return known;
    }
    if (!move.next.empty() && move.recovery == 0) return fault("has no recovery in which to lead to another");
    if (!move.next.empty() && std::ranges::find(rules.moves, move.next, &MoveDef::name)->asked_as() != move.asked_as())
        return fault("leads to '" + move.next + "', which must have kind = \"" + move.asked_as() + "\"");
    for (const NotifyDef& notify : move.notifies) {
        if (notify.at > move.wind_up + move.active + move.recovery + 1e-4f)
            return fault("ends before its notify '" + notify.name + "'");
    }
    return validate(move);
}

Result<void> Combat::check(const Rules& rules) {
    std::set<std::string_view> names;
    for (const WeaponDef& weapon : rules.weapons) {
        if (auto sound = check_alone(weapon); !sound) return sound;
        if (!names.insert(weapon.name).second) return Error{"two weapons are named '" + weapon.name + "'"};
    }
    for (const MoveDef& move : rules.moves) {
        if (auto sound = check(move, rules); !sound) return sound;
    }
    return validate(rules);
}

Result<void> Combat::check(const FighterDef& def) const {
    if (def.weapons.size() > max_carried)
        return Error{"a fighter can carry at most " + std::to_string(max_carried) + " weapons"};
    if (def.head.share + def.legs.share > 1.001f)
        return Error{"the shares of the head and the legs are more than the whole body"};
    for (const std::string& weapon : def.weapons) {
        if (auto known = check_weapon(rules(), weapon); !known) return known;
    }
    if (def.weapons.empty() && (def.damage || def.projectile_speed))
        return Error{"a fighter with a damage or a projectile_speed needs a weapon"};
    if (auto sound = check_moves_of(def, rules()); !sound) return sound;
    if (auto sound = check_skills_of(def, rules()); !sound) return sound;
    return validate(def);
}

Result<void> Combat::check(const PickupDef& def) const {
    if (def.weapon.empty() && def.health == 0) return Error{"a pickup needs some health, or a weapon"};
    if (auto known = def.weapon.empty() ? Result<void>{} : check_weapon(rules(), def.weapon); !known) return known;
    return validate(def);
}

} // namespace troupe::combat

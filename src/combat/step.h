// One step of combat. All triggers are pulled before any damage is dealt, so no slot has the first shot.
#pragma once

#include "combat_state.h"

namespace troupe::combat {

class Combat::State::Step {
public:
    Step(State& state, const Clock& clock, const Collision& collision, AreFriends are_friends)
        : state_(state), clock_(clock), collision_(collision), are_friends_(are_friends) {}

    void run();

private:
    void pull_trigger(std::uint32_t slot);
    void cast(AgentId agent, Caster& caster);
    void take(const Wound& wound);
    void deal(const Blow& blow);
    /// Returns whether the blow goes on to do its damage.
    bool give_dose(const Blow& blow);
    void offer(std::uint32_t pickup_slot);
    void go_on_jumping(Fighter& fighter) const;

    // Shots, in shots.cpp.
    /// A homing one with no quarry picks its own.
    void shoot(std::uint32_t slot, const Source& source, float speed, Vec3 aim, AgentId quarry = {});
    bool is_friend(std::uint32_t slot, const Source& source) const;
    /// Whether it would touch that fighter.
    bool is_meant_for(std::uint32_t slot, const Source& source) const;
    AgentId find_quarry(const Source& source, Vec3 muzzle, Vec3 direction) const;
    void foretell(const Projectile& projectile, const Source& source);
    /// Returns whether it met anything. Sets `end` to where it did.
    bool strike(const Ray& ray, const Source& source, Vec3& end);
    void warn_those_near(const Ray& ray, const Source& source, std::uint32_t struck);
    void steer(Projectile& projectile, const WeaponDef& weapon) const;
    /// False once it has ended.
    bool fly(Projectile& projectile);
    void explode(Vec3 centre, const Source& source);

    State& state_;
    const Clock& clock_;
    const Collision& collision_;
    AreFriends are_friends_;
};

} // namespace troupe::combat

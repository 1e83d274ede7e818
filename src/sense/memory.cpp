// How sights and sounds enter a memory, and how they leave it.
#include "memory.h"

#include <algorithm>
#include <span>

namespace troupe::sense {
namespace {

using Presence = Importance::Presence;

// The attention stays on a target that has been out of sight for no more than this many seconds.
constexpr float attention_grace = 1;
// A noise that nobody made repeats the last one if it is no more than this many metres from it.
constexpr float same_place = 2;

} // namespace

MemoryUpdate::MemoryUpdate(Memory& memory, const Observer& observer, const Clock& clock, PerceptLists& percepts)
    : memory_(memory),
      observer_(observer),
      clock_(clock),
      percepts_(percepts),
      first_forgotten_(percepts.forgot.size()) {}

void MemoryUpdate::drop(AgentId target) {
    if (Contact* contact = find(target)) forget(*contact);
}

void MemoryUpdate::lose(AgentId target) {
    if (Contact* contact = find(target)) lose(*contact);
}

void MemoryUpdate::see(AgentId target, Attitude attitude, const Pose& pose) {
    Contact* contact = admit(target, {attitude, Presence::visible, length_squared(pose.position - observer_.position)});
    if (contact == nullptr) return;
    if (!contact->visible) percepts_.seen.push_back({observer_.id, target, pose.position});
    contact->position = pose.position;
    contact->velocity = pose.velocity;
    contact->visible = true;
    contact->sense = Sense::sight;
    contact->attitude = attitude;
    contact->sensed_at = clock_.now;
    contact->seen_at = clock_.now;
}

void MemoryUpdate::hear(const Noise& noise, Attitude attitude) {
    memory_.last_noise = {.position = noise.position, .source = noise.source, .heard_at = clock_.now};
    if (!noise.source) {
        hear_stray(*memory_.last_noise);
        return;
    }
    const float distance_squared = length_squared(noise.position - observer_.position);
    Contact* contact = admit(noise.source, {attitude, Presence::audible, distance_squared});
    if (contact == nullptr) return;
    if (!within(contact->heard_at, noise_gap)) percepts_.heard.push_back({observer_.id, noise.source, noise.position});
    contact->heard_at = clock_.now;
    if (contact->visible) return;
    contact->position = noise.position;
    contact->velocity = {};
    contact->sense = Sense::hearing;
    contact->attitude = attitude;
    contact->sensed_at = clock_.now;
    // Even the shortest memory must span two footsteps, or each would be news.
    contact->forget_at = clock_.now + clock_.ticks(std::max(observer_.memory_seconds, noise_gap));
}

void MemoryUpdate::hear_stray(const HeardNoise& noise) {
    const auto& last = memory_.last_stray_noise;
    if (!last || distance(last->position, noise.position) > same_place) {
        percepts_.heard.push_back({observer_.id, {}, noise.position});
    }
    memory_.last_stray_noise = noise;
}

void MemoryUpdate::finish() {
    for (std::size_t index = 0; index < memory_.contacts.size();) {
        Contact& contact = memory_.contacts[index];
        if (!contact.visible && contact.forget_at <= clock_.now) {
            forget(contact);
        } else {
            ++index;
        }
    }
    const auto expire = [&](std::optional<HeardNoise>& noise, float seconds) {
        if (noise && !within(noise->heard_at, seconds)) noise.reset();
    };
    expire(memory_.last_noise, observer_.memory_seconds);
    expire(memory_.last_stray_noise, noise_gap);
    turn_attention();
}

Contact* MemoryUpdate::find(AgentId target) {
    auto* found = std::ranges::find(memory_.contacts, target, &Contact::target);
    return found != memory_.contacts.end() ? found : nullptr;
}

Contact* MemoryUpdate::admit(AgentId target, const Importance& importance) {
    if (Contact* known = find(target)) return known;
    // Within a step, `forgot` is the last word on a target.
    const auto forgotten = std::span{percepts_.forgot}.subspan(first_forgotten_);
    if (std::ranges::find(forgotten, target, &Percept::target) != forgotten.end()) return nullptr;

    auto& contacts = memory_.contacts;
    if (contacts.full()) {
        const auto less_important = [&](const Contact& a, const Contact& b) {
            // The attended target goes last, or a crowd could push it out while it is briefly hidden.
            if (a.target == memory_.attended || b.target == memory_.attended) return a.target != memory_.attended;
            return this->importance(b).exceeds(this->importance(a));
        };
        Contact& least = *std::ranges::min_element(contacts, less_important);
        if (!importance.displaces(this->importance(least))) return nullptr;
        forget(least);
    }
    contacts.push_back({.target = target});
    return &contacts.back();
}

void MemoryUpdate::lose(Contact& contact) {
    if (!contact.visible) return;
    contact.visible = false;
    contact.forget_at = clock_.now + clock_.ticks(observer_.memory_seconds);
    percepts_.lost.push_back({observer_.id, contact.target, contact.position});
}

void MemoryUpdate::forget(Contact& contact) {
    lose(contact);
    percepts_.forgot.push_back({observer_.id, contact.target, contact.position});
    memory_.contacts.erase(&contact);
}

void MemoryUpdate::turn_attention() {
    const Contact* best = nullptr;
    for (const Contact& contact : memory_.contacts) {
        if (contact.attitude != Attitude::hostile) continue;
        if (best == nullptr || importance(contact).exceeds(importance(*best))) best = &contact;
    }
    const Contact* current = find(memory_.attended);
    if (best != nullptr && current != nullptr && current->attitude == Attitude::hostile) {
        const bool in_view = current->visible || within(current->seen_at, attention_grace);
        if (!importance(*best).displaces(importance(*current, in_view))) return;
    }
    memory_.attended = best != nullptr ? best->target : AgentId{};
}

bool MemoryUpdate::within(const std::optional<Tick>& moment, float seconds) const {
    return moment && *moment >= clock_.now - clock_.ticks(seconds);
}

Importance MemoryUpdate::importance(const Contact& contact, bool visible) const {
    const Presence unseen = within(contact.heard_at, noise_gap) ? Presence::audible : Presence::remembered;
    return {contact.attitude, visible ? Presence::visible : unseen,
            length_squared(contact.position - observer_.position)};
}

} // namespace troupe::sense

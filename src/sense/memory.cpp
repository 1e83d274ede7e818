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
    contact->is_identified = true;
}

void Memory::hold_grudge(const Grudge& grudge) {
    erase_if(grudges, [&](const Grudge& old) { return old.against == grudge.against; });
    if (grudges.full()) grudges.erase(std::ranges::min_element(grudges, {}, &Grudge::until));
    grudges.push_back(grudge);
}

void MemoryUpdate::look_anew() {
    for (Suspicion& suspicion : memory_.suspicions) suspicion.is_in_view = false;
}

bool MemoryUpdate::glimpse(AgentId target, Vec3 position, float gain) {
    auto& all = memory_.suspicions;
    Suspicion* suspicion = std::ranges::find(all, target, &Suspicion::target);
    if (suspicion == all.end()) {
        if (gain >= 1 || gain <= 0) return gain >= 1;
        if (all.full()) {
            Suspicion* const weakest = std::ranges::min_element(all, {}, &Suspicion::awareness);
            if (weakest->awareness >= gain) return false;
            all.erase(weakest);
        }
        all.push_back({target});
        suspicion = &all.back();
        percepts_.suspected.push_back({observer_.id, target, position});
    }
    if (gain > 0) *suspicion = {target, position, suspicion->awareness + gain, true};
    if (suspicion->awareness < 1) return false;
    all.erase(suspicion);
    return true;
}

void MemoryUpdate::feel(const Stimulus& stimulus, Attitude attitude) {
    const bool is_new = find(stimulus.target) == nullptr;
    Contact* contact =
        admit(stimulus.target, {attitude, Presence::audible, length_squared(stimulus.position - observer_.position)});
    if (contact == nullptr || contact->visible) return;
    if (is_new) percepts_.felt.push_back({observer_.id, stimulus.target, stimulus.position, stimulus.sense});
    contact->position = stimulus.position;
    contact->velocity = stimulus.velocity;
    contact->sense = stimulus.sense;
    contact->attitude = attitude;
    contact->sensed_at = clock_.now;
    // It must last until the sense is next due, or each time would be news.
    contact->forget_at = clock_.now + clock_.ticks(std::max(observer_.def.memory, 2 / observer_.def.look_rate));
    if (stimulus.sense == Sense::smell) return;
    contact->is_identified = true;
    contact->identified_until = contact->forget_at;
}

void MemoryUpdate::clear() {
    while (!memory_.contacts.empty()) forget(memory_.contacts.back());
    memory_ = {.grudges = memory_.grudges};
}

void MemoryUpdate::hear(const Noise& noise, Attitude attitude) {
    const Contact* const known = find(noise.source);
    if (observer_.def.notice_time == 0 ||
        (known != nullptr && noise.meaning == 0 && within(known->heard_at, noise_gap)))
        return notice(noise, attitude);
    const auto is_the_same = [&](const Dawning& other) {
        return other.noise.source == noise.source && other.noise.meaning == noise.meaning;
    };
    if (std::ranges::any_of(memory_.dawnings, is_the_same)) return;
    if (memory_.dawnings.full() && noise.meaning != 0)
        erase_if(memory_.dawnings, [](const Dawning& other) { return other.noise.meaning == 0; });
    // No word is lost in a din: the oldest sinks in early.
    if (memory_.dawnings.full() && noise.meaning != 0) {
        notice(memory_.dawnings[0].noise, memory_.dawnings[0].attitude);
        memory_.dawnings.erase(memory_.dawnings.begin());
    }
    if (!memory_.dawnings.full())
        memory_.dawnings.push_back({noise, attitude, clock_.now + clock_.ticks(observer_.def.notice_time)});
}

void MemoryUpdate::let_time_pass() {
    for (const Dawning& dawning : memory_.dawnings) {
        if (dawning.due <= clock_.now) notice(dawning.noise, dawning.attitude);
    }
    erase_if(memory_.dawnings, [&](const Dawning& dawning) { return dawning.due <= clock_.now; });
    for (Suspicion& suspicion : memory_.suspicions) {
        if (!suspicion.is_in_view) suspicion.awareness -= clock_.step() / observer_.def.awareness_decay;
    }
    erase_if(memory_.suspicions, [](const Suspicion& suspicion) { return suspicion.awareness <= 0; });
    erase_if(memory_.grudges, [&](const Grudge& grudge) { return grudge.until <= clock_.now; });
}

void MemoryUpdate::notice(const Noise& noise, Attitude attitude) {
    memory_.last_noise = {.position = noise.position, .source = noise.source, .heard_at = clock_.now};
    if (noise.meaning != 0) {
        percepts_.heard.push_back({observer_.id, noise.source, noise.position, Sense::hearing, noise.meaning});
        return;
    }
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
    contact->forget_at = clock_.now + clock_.ticks(std::max(observer_.def.memory, noise_gap));
}

void MemoryUpdate::hear_stray(const HeardNoise& noise) {
    const auto& last = memory_.last_stray_noise;
    if (!last || distance(last->position, noise.position) > same_place) {
        percepts_.heard.push_back({observer_.id, {}, noise.position});
    }
    memory_.last_stray_noise = noise;
}

void MemoryUpdate::finish() {
    let_time_pass();
    for (std::size_t index = 0; index < memory_.contacts.size();) {
        Contact& contact = memory_.contacts[index];
        if (!contact.visible && contact.identified_until <= clock_.now) contact.is_identified = false;
        if (!contact.visible && contact.forget_at <= clock_.now) {
            forget(contact);
        } else {
            ++index;
        }
    }
    const auto expire = [&](std::optional<HeardNoise>& noise, float seconds) {
        if (noise && !within(noise->heard_at, seconds)) noise.reset();
    };
    expire(memory_.last_noise, observer_.def.memory);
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
    contact.identified_until = contact.forget_at = clock_.now + clock_.ticks(observer_.def.memory);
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
    const bool is_felt = contact.sense > Sense::hearing && within(contact.sensed_at, noise_gap);
    const Presence unseen = is_felt || within(contact.heard_at, noise_gap) ? Presence::audible : Presence::remembered;
    return {contact.attitude, visible ? Presence::visible : unseen,
            length_squared(contact.position - observer_.position)};
}

} // namespace troupe::sense

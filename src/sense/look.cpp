// Range, field of view, and the choice among more targets than a look can try.
#include "look.h"

#include <algorithm>
#include <optional>
#include <span>

namespace troupe::sense {
namespace {

using Presence = Importance::Presence;

class View {
public:
    View(const Pose& pose, const SensesDef& def)
        : pose_(pose),
          near_squared_(square(def.near_range)),
          edge_cosine_(def.field_of_view < 360 ? unit_vector(radians(def.field_of_view / 2)).x : -2) {}

    bool covers(Vec3 position, float distance_squared) const {
        const Vec2 offset = flat(position - pose_.position);
        return distance_squared <= near_squared_ || dot(offset, pose_.facing) >= edge_cosine_ * length(offset);
    }

private:
    Pose pose_;
    float near_squared_;
    float edge_cosine_;
};

float lose_range(const SensesDef& def) {
    return def.lose_range > 0 ? std::max(def.lose_range, def.sight_range) : 1.2f * def.sight_range;
}

// Adds those in view who are still within its bounds.
void keep_in_view(Look& look, const Members& members, const View& view) {
    const Sensor& sensor = members.sensors[look.observer];
    for (const Contact& contact : members.memories[look.observer].contacts) {
        const std::uint32_t slot = contact.visible ? members.slots.find(contact.target) : SlotMap::none;
        if (slot == SlotMap::none || !sensor.notices(members.attitude(look.observer, slot))) continue;
        const Vec3 position = members.bodies[slot].pose.position;
        const float distance_squared = length_squared(position - members.bodies[look.observer].pose.position);
        if (distance_squared <= square(lose_range(sensor.def)) && view.covers(position, distance_squared)) {
            look.glances.push_back({.target = slot});
        }
    }
}

// If those in view fill the memory: what a newcomer must displace to be worth a ray. It goes by remembered places,
// so that it gives away nothing about a target that has just hidden.
std::optional<Importance> bar_to_entry(const Memory& memory, Vec3 observer) {
    if (!memory.contacts.full() || !std::ranges::all_of(memory.contacts, &Contact::visible)) return std::nullopt;
    std::optional<Importance> least;
    for (const Contact& contact : memory.contacts) {
        const Importance importance{contact.attitude, Presence::visible, length_squared(contact.position - observer)};
        if (!least || least->exceeds(importance)) least = importance;
    }
    return least;
}

bool goes_before(const Candidate& a, const Candidate& b) {
    return a.importance.exceeds(b.importance) || (!b.importance.exceeds(a.importance) && a.slot < b.slot);
}

// Moves the `count` most important to the front. Unlike std::partial_sort, it leaves the rest in an order that is the
// same with every standard library.
void bring_forward(std::span<Candidate> candidates, std::size_t count) {
    for (std::size_t next = 1; next < candidates.size(); ++next) {
        std::size_t place = std::min(next, count);
        if (!goes_before(candidates[next], candidates[place - 1])) continue;
        std::swap(candidates[next], candidates[--place]);
        for (; place > 0 && goes_before(candidates[place], candidates[place - 1]); --place) {
            std::swap(candidates[place], candidates[place - 1]);
        }
    }
}

void add_newcomers(Look& look, std::span<Candidate> candidates, std::uint32_t turn) {
    static_assert(max_glances > max_contacts + glances_by_turns);
    const std::size_t room = max_glances - look.glances.size();
    const std::size_t foremost = candidates.size() <= room ? candidates.size() : room - glances_by_turns;
    bring_forward(candidates, foremost);
    for (const Candidate& candidate : candidates.first(foremost)) look.glances.push_back({.target = candidate.slot});

    const std::span<Candidate> rest = candidates.subspan(foremost);
    for (std::size_t index = 0; !rest.empty() && index < glances_by_turns; ++index) {
        look.glances.push_back({.target = rest[((std::uint64_t{turn} * glances_by_turns) + index) % rest.size()].slot});
    }
}

} // namespace

float awareness_gain(const Members& members, std::uint32_t observer, std::uint32_t target) {
    const SensesDef& def = members.sensors[observer].def;
    const Pose& eye = members.bodies[observer].pose;
    const Body& body = members.bodies[target];
    const Vec3 offset = body.pose.position - eye.position;
    const Contact* const known = members.memories[observer].find(members.id(target));
    if (def.awareness_time == 0 || length(offset) <= def.near_range ||
        (known != nullptr && (known->seen_at || known->sense == Sense::damage)))
        return 1;
    const auto falling_to = [](float least, float share) { return 1 - (1 - least) * std::clamp(share, 0.0f, 1.0f); };
    const float edge = unit_vector(radians(def.field_of_view / 2)).x;
    const float by_distance = falling_to(0.2f, length(offset) / def.sight_range);
    const float by_angle =
        falling_to(0.4f, (1 - dot(normalized(flat(offset), eye.facing), eye.facing)) / std::max(1 - edge, 1e-6f));
    const float by_stance = square(body.pose.stature);
    return by_distance * by_angle * by_stance * body.light.value_or(members.ambient_light) /
           (def.awareness_time * def.look_rate);
}

void choose_glances(Look& look, const Members& members, const MemberGrid& grid, std::pmr::vector<Candidate>& scratch) {
    const Body& body = members.bodies[look.observer];
    const Sensor& sensor = members.sensors[look.observer];
    // It still takes the look, in which it loses those who were in view.
    if (sensor.closings > 0) return;
    const View view{body.pose, sensor.def};
    keep_in_view(look, members, view);
    const std::optional<Importance> bar = bar_to_entry(members.memories[look.observer], body.pose.position);

    scratch.clear();
    grid.for_each_near(body.pose.position, sensor.def.sight_range, [&](const auto& other, float distance_squared) {
        const Attitude attitude = members.attitude(look.observer, other.slot, other.faction);
        if (!sensor.notices(attitude) || other.slot == look.observer) return;
        const Importance importance{attitude, Presence::visible, distance_squared};
        if ((bar && !importance.displaces(*bar)) || !view.covers(other.position, distance_squared)) return;
        if (std::ranges::find(look.glances, other.slot, &Glance::target) != look.glances.end()) return;
        scratch.push_back({importance, other.slot});
    });
    add_newcomers(look, scratch, sensor.looks_taken);
}

} // namespace troupe::sense

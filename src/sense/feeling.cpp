#include "feeling.h"

#include "sight.h"

#include <algorithm>

namespace troupe::sense {
namespace {

/// Of the marks within range, the freshest; the member's own place is the freshest of all.
std::optional<Vec3> sniff(const Members& members, std::uint32_t target, Vec3 nose, float range) {
    if (distance(members.bodies[target].pose.position, nose) <= range) return members.bodies[target].pose.position;
    const Trail& trail = members.trails[target];
    for (std::size_t mark = trail.marks.size(); mark-- > 0;) {
        if (distance(trail.marks[mark], nose) <= range) return trail.marks[mark];
    }
    return std::nullopt;
}

} // namespace

void Feeling::reserve(std::size_t members) {
    make_room(stimuli_, 2 * members + 16);
    make_room(due_, members);
}

bool Feeling::find_due(Members& members, const Clock& clock) {
    due_.clear();
    longest_trail_ = 0;
    for (std::uint32_t slot = 0; slot < members.size(); ++slot) {
        const SensesDef& def = members.sensors[slot].def;
        if (def.scent > 0) {
            auto& marks = members.trails[slot].marks;
            const Vec3 place = members.bodies[slot].pose.position;
            if (clock.now % std::max<Tick>(clock.ticks(def.scent / Trail::length), 1) == 0) {
                if (marks.full()) marks.erase(marks.begin());
                marks.push_back(place);
            }
            for (const Vec3 mark : marks) longest_trail_ = std::max(longest_trail_, distance(mark, place));
        }
        if (def.touch_range == 0 && def.smell_range == 0 && def.report_range == 0) continue;
        if ((clock.now + members.id(slot).index) % look_interval(clock, def) == 0) due_.push_back(slot);
    }
    return !due_.empty();
}

void Feeling::gather(const Members& members, const MemberGrid& grid) {
    for (const std::uint32_t slot : due_) {
        feel(slot, members, grid);
        report(slot, members, grid);
    }
}

void Feeling::feel(std::uint32_t slot, const Members& members, const MemberGrid& grid) {
    const Sensor& sensor = members.sensors[slot];
    const Vec3 place = members.bodies[slot].pose.position;
    const float reach =
        std::max(sensor.def.touch_range, sensor.def.smell_range > 0 ? sensor.def.smell_range + longest_trail_ : 0);
    if (reach == 0) return;
    std::size_t room = 2 * max_contacts;
    grid.for_each_near(place, reach, [&](const MemberGrid::Entry& other, float distance_squared) {
        if (room == 0 || other.slot == slot || !sensor.notices(members.attitude(slot, other.slot))) return;
        const bool touches = sensor.def.touch_range > 0 && distance_squared <= square(sensor.def.touch_range);
        const std::optional<Vec3> found = touches ? other.position
                                          : sensor.def.smell_range > 0
                                              ? sniff(members, other.slot, place, sensor.def.smell_range)
                                              : std::nullopt;
        if (!found) return;
        --room;
        queue({members.id(slot), members.id(other.slot), touches ? Sense::touch : Sense::smell, *found});
    });
}

// Only what the reporter sees, so that a rumour cannot keep itself alive.
void Feeling::report(std::uint32_t slot, const Members& members, const MemberGrid& grid) {
    const Memory& memory = members.memories[slot];
    const Contact* const seen = memory.find(memory.attended);
    const float range = members.sensors[slot].def.report_range;
    if (range == 0 || seen == nullptr || !seen->visible) return;
    grid.for_each_near(
        members.bodies[slot].pose.position, range, [&](const MemberGrid::Entry& fellow, float /*squared*/) {
            if (fellow.slot == slot || members.attitude(slot, fellow.slot) != Attitude::friendly) return;
            const Contact* const known = members.memories[fellow.slot].find(seen->target);
            if (known == nullptr || (!known->visible && known->sensed_at < seen->sensed_at))
                queue({members.id(fellow.slot), seen->target, Sense::team, seen->position, seen->velocity});
        });
}

std::span<const Stimulus> Feeling::sorted(const Members& members) {
    std::erase_if(stimuli_, [&](const Stimulus& one) {
        return one.observer == one.target || !members.slots.contains(one.observer) ||
               !members.slots.contains(one.target);
    });
    for (std::uint32_t place = 0; place < stimuli_.size(); ++place) stimuli_[place].order = place;
    // The surest sense has the last word on a place.
    std::ranges::sort(stimuli_, {}, [&](const Stimulus& one) {
        return std::tuple{members.slots.find(one.observer), -static_cast<int>(one.sense), one.order};
    });
    return stimuli_;
}

} // namespace troupe::sense

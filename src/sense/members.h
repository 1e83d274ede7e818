// Everybody who can perceive and be perceived, in dense arrays.
#pragma once

#include "memory.h"

#include <troupe/core/detail/sparing.h>
#include <troupe/core/entities.h>
#include <troupe/sense/perception.h>

#include <algorithm>
#include <memory_resource>
#include <vector>

namespace troupe::sense {

/// What others need to perceive a member.
struct Body {
    Pose pose{};
    float height = 1.8f;
    FactionId faction = FactionId::none;
    std::optional<float> light{};

    Vec3 head() const { return pose.position + Vec3{0, 0.9f * height * pose.stature, 0}; }
    /// The head, the chest, and then the shoulders as they lie across the line from an eye.
    Vec3 point(int number, Vec3 eye) const {
        if (number < 2) return number == 0 ? head() : pose.position + Vec3{0, 0.6f * height * pose.stature, 0};
        const Vec2 aside =
            right_of(normalized(flat(pose.position - eye))) * (number == 2 ? 0.13f * height : -0.13f * height);
        return pose.position + lift(aside, 0.8f * height * pose.stature);
    }
    void fields(auto& f) {
        f("pose", pose);
        f("height", height);
        f("faction", faction);
        f("light", light);
    }
};

/// What a member needs to perceive others.
struct Sensor {
    SensesDef def{};
    Tick next_look = 0;
    std::uint32_t looks_taken = 0;
    std::uint16_t closings = 0; ///< Of its eyes, not yet undone.

    bool notices(Attitude attitude) const {
        if (attitude == Attitude::hostile || def.notices == Notices::everyone) return true;
        return attitude == Attitude::neutral && def.notices == Notices::strangers;
    }
    void fields(auto& f) {
        f("senses", def);
        f("next_look", next_look);
        f("looks_taken", looks_taken);
        f("closings", closings);
    }
};

/// Where a member has been, the oldest first.
struct Trail {
    static constexpr int length = 12;

    InlineVector<Vec3, length> marks{};

    void fields(auto& f) { f("marks", marks); }
};

/// What is kept of one that is set aside.
struct Absentee {
    std::shared_ptr<const SensesDef> def{}; ///< Saved apart.
    float height = 1.8f;
    FactionId faction = FactionId::none;
    std::optional<float> light{};
    std::uint16_t closings = 0;

    void fields(auto& f) {
        f("closings", closings);
        f("height", height);
        f("faction", faction);
        f("light", light);
    }
};

struct Members {
    explicit Members(std::pmr::memory_resource* memory)
        : factions(memory),
          slots(memory),
          bodies(memory),
          sensors(memory),
          memories(memory),
          trails(memory),
          absent(memory),
          absentees(memory),
          defs(memory) {}

    std::uint32_t size() const { return static_cast<std::uint32_t>(slots.size()); }
    AgentId id(std::uint32_t slot) const { return slots.ids()[slot]; }
    Attitude attitude(std::uint32_t observer, std::uint32_t target) const {
        return attitude(observer, target, bodies[target].faction);
    }
    Attitude attitude(std::uint32_t observer, std::uint32_t target, FactionId its_faction) const {
        const auto& grudges = memories[observer].grudges;
        if (!grudges.empty() && std::ranges::count(grudges, id(target), &Grudge::against) > 0) return Attitude::hostile;
        return factions.attitude(bodies[observer].faction, its_faction);
    }
    /// Where a member sees and hears from.
    Vec3 eye(std::uint32_t slot) const {
        const float height = sensors[slot].def.eye_height * bodies[slot].pose.stature;
        return height > 0 ? bodies[slot].pose.position + Vec3{0, height, 0} : bodies[slot].head();
    }

    Factions factions;
    SlotMap slots;
    std::pmr::vector<Body> bodies;
    std::pmr::vector<Sensor> sensors;
    std::pmr::vector<Memory> memories;
    std::pmr::vector<Trail> trails;
    SlotMap absent;
    std::pmr::vector<Absentee> absentees;
    Sharer<SensesDef> defs;
    float ambient_light = 1;
};

/// reserve() for a need that creeps up one member at a time.
template <class T>
void make_room(std::pmr::vector<T>& list, std::size_t count) {
    if (list.capacity() < count) list.reserve(std::max(count, list.capacity() * 2));
}

} // namespace troupe::sense

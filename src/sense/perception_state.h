// Everything behind a Perception.
#pragma once

#include "feeling.h"
#include "hearing.h"
#include "late_rays.h"
#include "sight.h"

#include <troupe/sense/perception.h>

namespace troupe::sense {

struct Perception::State {
    explicit State(std::pmr::memory_resource* memory)
        : members(memory),
          sight(memory),
          hearing(memory),
          feeling(memory),
          late(memory),
          grid(memory),
          rays(memory),
          percepts(memory) {}

    void reserve();
    void gather(const Clock& clock, Scheduler* scheduler, std::size_t ray_budget);
    void settle(const Clock& clock);
    void review_contacts(std::uint32_t observer, MemoryUpdate& update);
    void feel(std::uint32_t observer, const Stimulus& stimulus, const Clock& clock, MemoryUpdate& update);
    Absentee* absentee(AgentId agent) {
        const std::uint32_t slot = members.absent.find(agent);
        return slot != SlotMap::none ? &members.absentees[slot] : nullptr;
    }
    /// Null for a stranger.
    std::uint16_t* closings_of(AgentId agent) {
        if (Absentee* const one = absentee(agent)) return &one->closings;
        return members.slots.contains(agent) ? &members.sensors[members.slots.find(agent)].closings : nullptr;
    }
    const Memory* memory_of(AgentId agent) const {
        const std::uint32_t slot = members.slots.find(agent);
        return slot != SlotMap::none ? &members.memories[slot] : nullptr;
    }

    Members members;
    Sight sight;
    Hearing hearing;
    Feeling feeling;
    LateRays late;

    // These last one step.
    MemberGrid grid;
    RayBatch rays;
    PerceptLists percepts;
    PerceptionStats stats{};
};

} // namespace troupe::sense

// What a Probe has asked of the next step, and what the last one left for it.
#pragma once

#include <troupe/world/probe.h>

#include <utility>

namespace troupe {

/// It is no part of the simulation, and so is neither saved nor in the world's memory.
class Tracing {
public:
    void ask_for(EntityId entity) { asked_.push_back(entity); }
    void ask_for_times(double (*seconds_now)()) { next_clock_ = seconds_now; }

    /// Drops the last step's traces, for when their nodes and texts are no more.
    void forget();
    void begin_step();
    /// Once a step that traces anybody has begun: traces these too.
    void add_newcomers(std::span<const AgentEvent> spawns);
    void end_phase(Phase phase) {
        if (clock_ == nullptr) return;
        const double before = std::exchange(phase_start_, clock_());
        times_[static_cast<std::size_t>(phase)] = static_cast<float>(phase_start_ - before);
    }

    /// Null unless the step that is under way, or has just ended, traces it.
    brain::Trace* find(EntityId entity) {
        return entity.index < slots_.size() && slots_[entity.index].entity == entity ? &slots_[entity.index].trace
                                                                                     : nullptr;
    }
    const PhaseTimes& times() const { return times_; }

private:
    struct Slot {
        EntityId entity{};
        brain::Trace trace{};
    };

    void add(EntityId entity);

    std::vector<EntityId> asked_;
    std::vector<EntityId> traced_;
    std::vector<Slot> slots_; // By the index of an id.
    double (*next_clock_)() = nullptr;
    double (*clock_)() = nullptr;
    double phase_start_ = 0;
    PhaseTimes times_{};
};

} // namespace troupe

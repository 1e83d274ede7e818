#include "tracing.h"

namespace troupe {

void Tracing::forget() {
    for (const EntityId entity : traced_) slots_[entity.index].entity = {};
    traced_.clear();
}

void Tracing::begin_step() {
    forget();
    for (const EntityId entity : asked_) add(entity);
    asked_.clear();
    if (traced_.empty()) slots_.clear();
    times_ = {};
    clock_ = std::exchange(next_clock_, nullptr);
    if (clock_ != nullptr) phase_start_ = clock_();
}

void Tracing::add_newcomers(std::span<const AgentEvent> spawns) {
    if (traced_.empty()) return;
    for (const AgentEvent& spawn : spawns) add(spawn.agent);
}

void Tracing::add(EntityId entity) {
    if (slots_.size() <= entity.index) slots_.resize(entity.index + 1);
    slots_[entity.index].entity = entity;
    slots_[entity.index].trace.entries.clear();
    traced_.push_back(entity);
}

} // namespace troupe

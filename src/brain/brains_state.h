// The storage behind Brains.
#pragma once

#include "commons.h"
#include "runner.h"

#include <troupe/brain/brains.h>
#include <troupe/core/entities.h>

#include <memory_resource>

namespace troupe::brain {

struct Brains::State {
    explicit State(std::pmr::memory_resource* resource)
        : memory(resource), slots(resource), brains(resource), paused(resource), trees(resource), commons(resource) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    /// A fresh one, which is in no array.
    detail::Brain create(const Tree& tree) const;
    void release(const detail::Brain& brain) const;
    /// Adds a fresh brain to the arrays, but not to `slots`.
    const detail::Brain& append(const Tree& tree);
    /// Null for a stranger.
    const detail::Brain* find(EntityId agent) const;

    std::pmr::memory_resource* memory;
    SlotMap slots;
    std::pmr::vector<detail::Brain> brains;
    std::pmr::vector<std::uint8_t> paused;
    std::pmr::vector<Tree> trees; ///< Keeps the programs alive.
    detail::Commons commons;
};

} // namespace troupe::brain

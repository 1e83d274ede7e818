// The storage behind Brains.
#pragma once

#include "commons.h"
#include "runner.h"

#include <troupe/brain/brains.h>
#include <troupe/core/detail/sparing.h>
#include <troupe/core/entities.h>

#include <memory_resource>

namespace troupe::brain {

struct Brains::State {
    explicit State(std::pmr::memory_resource* resource)
        : memory(resource),
          blocks(resource),
          slots(resource),
          brains(resource),
          paused(resource),
          trees(resource),
          commons(resource) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    /// A fresh one, which is in no array.
    detail::Brain create(const Tree& tree);
    void release(const detail::Brain& brain);
    /// Adds a fresh brain to the arrays, but not to `slots`.
    const detail::Brain& append(const Tree& tree);
    /// Null for a stranger.
    const detail::Brain* find(EntityId agent) const;

    /// Keeps a program alive while brains run it.
    struct Use {
        Tree tree;
        std::size_t brains = 0;
    };
    /// Where it is among the trees, or would be.
    std::pmr::vector<Use>::iterator use_of(const detail::Program* program);

    std::pmr::memory_resource* memory;
    BlockPool blocks;
    SlotMap slots;
    std::pmr::vector<detail::Brain> brains;
    std::pmr::vector<std::uint8_t> paused;
    std::pmr::vector<Use> trees; ///< By the addresses of their programs, which bear on nothing else.
    detail::Commons commons;
};

} // namespace troupe::brain

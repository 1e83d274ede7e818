// The storage behind Brains.
#pragma once

#include "runner.h"

#include <troupe/brain/brains.h>
#include <troupe/core/entities.h>

#include <memory_resource>
#include <set>
#include <string>

namespace troupe::brain {
namespace detail {

/// What a tick needs of one agent.
struct Brain {
    const Program* program = nullptr;
    std::byte* block = nullptr;

    bool has(const Node& node, std::byte marks) const { return has_mark(block, node, marks); }
    Abort last_abort() const {
        Abort abort;
        std::memcpy(static_cast<void*>(&abort), block + program->abort_offset, sizeof abort);
        return abort;
    }
};

/// The text of the Names that hosts and saves bring.
class NamePool {
public:
    explicit NamePool(std::pmr::memory_resource* memory) : texts_(memory) {}

    Name intern(std::string_view text) {
        auto found = texts_.find(text);
        if (found == texts_.end()) found = texts_.emplace(text).first;
        return Name::borrowed(found->c_str());
    }

private:
    std::pmr::set<std::pmr::string, std::less<>> texts_;
};

} // namespace detail

struct Brains::State {
    explicit State(std::pmr::memory_resource* resource)
        : memory(resource), slots(resource), brains(resource), trees(resource), names(resource) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    /// Adds a fresh brain to the arrays, but not to `slots`.
    const detail::Brain& append(const Tree& tree);
    void release(const detail::Brain& brain) const;
    /// Null for a stranger.
    const detail::Brain* find(EntityId agent) const;

    std::pmr::memory_resource* memory;
    SlotMap slots;
    std::pmr::vector<detail::Brain> brains;
    std::pmr::vector<Tree> trees; ///< Keeps the programs alive.
    detail::NamePool names;
};

} // namespace troupe::brain

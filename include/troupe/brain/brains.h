// The faculty that runs trees: each agent's blackboard and running state.
#pragma once

#include <troupe/brain/context.h>
#include <troupe/brain/tree.h>
#include <troupe/core/result.h>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

namespace troupe {
class Describer;
class Entities;
class Reader;
class SlotMap;
class Writer;
} // namespace troupe

namespace troupe::brain {

/// Different slots may tick at the same time. Everything else is for one thread, between ticks.
class Brains {
public:
    explicit Brains(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Brains(Brains&&) noexcept;
    Brains& operator=(Brains&&) noexcept;
    /// Halts nothing.
    ~Brains();

    /// Does nothing if the tree is empty or the agent has a brain already.
    void add(EntityId agent, const Tree& tree);
    /// Halts whatever is running, and removes the brain. Does nothing to a stranger.
    void remove(EntityId agent, const Environment& environment);
    /// The agents that have a brain, by slot.
    const SlotMap& slots() const;
    std::size_t size() const;
    /// Empty for a stranger.
    Tree tree(EntityId agent) const;

    /// Runs one agent's tree until a leaf is running or the root ends. A tree that ended starts again at the next
    /// tick. It allocates nothing.
    Status tick(std::uint32_t slot, const Environment& environment);

    /// An unset value unsets the key. Integers and whole numbers stand for each other; any other wrong type, an
    /// unknown key or a number that is not finite is refused. Each distinct name is stored once, for good.
    Result<void> set(EntityId agent, std::string_view key, const Value& value);
    Result<Value> get(EntityId agent, std::string_view key) const;

    /// The type names of the leaves that are running, from left to right.
    std::vector<std::string_view> running_leaves(EntityId agent) const;
    /// Adds `tree`, `branch`, `running`, `blackboard` and `last_abort`; nothing for a stranger.
    void describe(EntityId agent, Describer& describer) const;

    /// Trees are only named in a save, with their fingerprints.
    void save(Writer& writer) const;
    /// Fills an empty faculty. Inconsistent data, or a tree that is not among `known`, fails the reader.
    void load(Reader& reader, const Entities& entities, std::span<const Tree> known);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::brain

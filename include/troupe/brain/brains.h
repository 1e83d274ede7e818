// The faculty that runs trees: each agent's blackboard and running state.
#pragma once

#include <troupe/brain/context.h>
#include <troupe/brain/tree.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/result.h>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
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

/// Different slots may tick, and be posted to, at the same time. Everything else is for one thread, between ticks.
class Brains {
public:
    explicit Brains(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Brains(Brains&&) noexcept;
    Brains& operator=(Brains&&) noexcept;
    /// Halts nothing.
    ~Brains();

    /// Does nothing if the tree is empty or the agent has a brain already.
    void add(EntityId agent, const Tree& tree);
    /// Halts whatever is running, and removes the brain. Slow exits and clean-ups get one tick. Does nothing to a
    /// stranger.
    void remove(EntityId agent, const Environment& environment);
    /// Gives the agents that run `old` an edited tree. Keys keep their values, untouched branches go on, and changed
    /// ones are halted and start again. `lend` calls its second argument with an agent's environment.
    std::vector<Restart> replace(const Tree& old, const Tree& edited,
                                 FunctionRef<void(EntityId, FunctionRef<void(const Environment&)>)> lend);
    /// The agents that have a brain, by slot.
    const SlotMap& slots() const;
    std::size_t size() const;
    /// Empty for a stranger.
    Tree tree(EntityId agent) const;

    /// Runs one agent's tree until a leaf is running or the root ends. A tree that ended starts again at the next
    /// tick. It allocates nothing.
    Status tick(std::uint32_t slot, const Environment& environment);
    /// Just after a tick: the first in which the tree could do anything, unless a message, a key or the end of a walk
    /// comes first. It may be `never`.
    Tick next_event(std::uint32_t slot, const Environment& environment) const;
    /// In place of tick(), to end a tree with its slow exits and clean-ups. True once nothing runs.
    bool wind_down(std::uint32_t slot, const Environment& environment);
    /// Ends it at once, and gives those one tick.
    void halt(std::uint32_t slot, const Environment& environment);
    /// Frees the texts that no key or message holds any more, once there are many. Call it now and then.
    void tidy();

    /// A paused tree keeps its state and its messages, and its ticks do nothing. False for a stranger.
    bool pause(EntityId agent, const Environment& environment);
    /// Its nodes resume in the next tick. False for a stranger.
    bool resume(EntityId agent);
    bool is_paused(EntityId agent) const;

    /// Runs the agent's `On`s for a message, and puts it in its inbox. The texts are copied. False, and nothing
    /// changes, for a stranger or a tree that does not listen for the topic.
    bool post(EntityId agent, const Message& message, const Environment& environment);
    /// Whether the tree in a slot listens for any message, so that it is worth making them.
    bool listens(std::uint32_t slot) const;

    /// An unset value unsets the key. Integers and whole numbers stand for each other; any other wrong type, an
    /// unknown key or a number that is not finite is refused.
    Result<void> set(EntityId agent, std::string_view key, const Value& value);
    Result<Value> get(EntityId agent, std::string_view key) const;

    /// The type names of the leaves that are running, from left to right.
    std::vector<std::string_view> running_leaves(EntityId agent) const;
    /// By the number that Tree::node() takes.
    bool is_running(EntityId agent, std::uint32_t node) const;
    /// Adds `tree`, `branch`, `running`, `blackboard`, `inbox` and `last_abort`; nothing for a stranger.
    void describe(EntityId agent, Describer& describer) const;
    /// Adds only what `running` holds.
    void describe_running(EntityId agent, Describer& describer) const;

    /// A save holds only the name and the outline of each tree.
    void save(Writer& writer) const;
    /// One agent's share of that, to be hashed; nothing for a stranger.
    void save_member(EntityId agent, Writer& writer) const;
    /// Fills an empty faculty. Inconsistent data, or a tree that is not among `known`, fails the reader. A tree
    /// that has been edited since is known by its ID and its file's name, and is taken up as replace() would, except
    /// that nothing is halted.
    std::vector<Restart> load(Reader& reader, const Entities& entities, std::span<const Tree> known);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::brain

// A compiled tree: one flat array of nodes in depth-first order, and the layout of an agent's block.
//
// A block holds the marks of each node, the keys, the last abort, the inbox, the States that are kept, and the other
// States. Among those, branches that never run together share their bytes.
#pragma once

#include "expression/terms.h"
#include "outline.h"

#include <troupe/brain/detail/node_type.h>
#include <troupe/brain/tree.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace troupe::brain::detail {

/// The built-in nodes that the compiler or another node must recognise.
enum class Role : std::uint8_t {
    other,
    fallback,
    reactive_fallback,
    reactive_sequence,
    observer,
    compare,
    cooldown,
    subtree,
    chosen_subtree,
    cleanup,
    reaction,
    receiver,
    machine,
    state,
    transition,
    schedules,
    bit,
    schedule,
    utility,
    option,
    consideration,
    planner,
    fact,
    goal,
    step,
    priority,
    priority_case,
    flow_graph,
    flow_node,
    wire
};

class Linker;
struct Brain;
struct Node;

struct Structure {
    static constexpr std::size_t many = ~std::size_t{0};

    // Parts are not counted.
    std::size_t min_children = 1;
    std::size_t max_children = 1;
    bool exclusive = true;   ///< A child is entered only while no other is running.
    bool positional = false; ///< A child's meaning, or the State, depends on the child's place among the others.
    bool is_patient = false; ///< While a child runs, it does nothing of its own.
    Role role = Role::other;
    Role parent = Role::other;  ///< If not `other`, the only node that it can stand in,
    Role other_parent = parent; ///< or the second such.
    Role members = Role::other; ///< If not `other`, the only children that it can have, beside parts.
    /// Once the whole tree is expanded: resolves the names by which it refers to other nodes.
    void (*link)(const Node& node, Linker& linker) = nullptr;
    /// Tells an inspector more than its State would.
    void (*explain)(const Brain& brain, const Node& node, Describer& describer) = nullptr;
};

/// What a block remembers of a node.
using Marks = std::uint16_t;
namespace mark {
inline constexpr Marks running = 1 << 0;
inline constexpr Marks succeeded = 1 << 1; ///< A child that its running parent has finished with.
inline constexpr Marks failed = 1 << 2;    ///< The same.
inline constexpr Marks held = 1 << 3;      ///< An observer's condition was true at its last look.
inline constexpr Marks changed = 1 << 4;   ///< An observer's key has changed since; on a Fallback, some observer's has.
// The rest go with `running`.
inline constexpr Marks deferred = 1 << 5; ///< Its parent has chosen it, but it has yet to be entered.
inline constexpr Marks paused = 1 << 6;
inline constexpr Marks exiting = 1 << 7;       ///< It has been aborted, and it or a node below is slow to exit.
inline constexpr Marks leaving = 1 << 8;       ///< Its children have exited, and its own slow exit is under way.
inline constexpr Marks draining = 1 << 9;      ///< It stands still until a child that it aborted has exited.
inline constexpr Marks owes_success = 1 << 10; ///< It ended while draining. With both of these, it was skipped.
inline constexpr Marks owes_failure = 1 << 11;

inline constexpr Marks ended = succeeded | failed;
inline constexpr Marks owes = owes_success | owes_failure;
inline constexpr Marks unusual = deferred | paused | exiting | draining;
inline constexpr Marks active = running | unusual | leaving | owes;
} // namespace mark

inline constexpr std::uint32_t no_node = ~0U;

struct Node : NodeHead {
    NodeType::Run run = nullptr;
    const NodeType* type = nullptr;
    std::uint32_t index = 0;
    std::uint32_t size = 1; ///< With its descendants, which follow it.
    std::uint32_t parent = no_node;
    std::uint32_t state = 0;          ///< The offset of its State in a block.
    std::uint32_t fallback = no_node; ///< Where an observer aborts lower priorities.
    Role role = Role::other;
    bool takes_over = false; ///< It has something to undo when halted, and stands under a reactive node.

    /// The first child.
    const Node& child() const { return this[1]; }
    /// The next sibling, if that is before the parent's end().
    const Node* end() const { return this + size; }
    bool is_leaf() const { return size == 1; }
    bool is_part() const { return type->info.kind >= NodeKind::part; }
    bool is_reactive() const { return role == Role::reactive_fallback || role == Role::reactive_sequence; }
    /// Whether it stands around its first child.
    bool decorates() const {
        return type->info.kind == NodeKind::decorator || type->info.kind == NodeKind::service || role == Role::cleanup;
    }
    /// The child after the first, or null.
    const Node* second() const { return child().end() != end() ? child().end() : nullptr; }
};

/// A run of siblings, for a range-based loop.
class Siblings {
public:
    struct Iterator {
        const Node* node;

        const Node& operator*() const { return *node; }
        void operator++() { node = node->end(); }
        bool operator==(const Iterator&) const = default;
    };

    Siblings(const Node* first, const Node& parent) : first_(first), end_(parent.end()) {}
    Iterator begin() const { return {first_}; }
    Iterator end() const { return {end_}; }

private:
    const Node* first_;
    const Node* end_;
};

inline Siblings children(const Node& parent) { return {&parent + 1, parent}; }

/// The one child that is not a part, or null.
inline const Node* body_of(const Node& parent) {
    for (const Node& child : children(parent)) {
        if (!child.is_part()) return &child;
    }
    return nullptr;
}

/// What ticks seldom or never read of a node.
struct NodeSource {
    std::string label{}; ///< Its `name`, or a subtree's ID.
    std::string ports{};
    Name file{};
    int line = 0;
    std::uint32_t exit = 0; ///< The offset of its Exit in a block, if it can leave slowly.
    float exit_timeout = 0;
    std::shared_ptr<void> object{};
};

struct KeySlot {
    std::uint32_t offset = 0;
    std::uint32_t size = 0; ///< The type's byte and the largest value.
    TypeSet types{};
    bool is_enum = false;
    std::vector<std::uint32_t> observers{};
};

struct TopicSlot {
    Name name{};
    bool is_heard = false; ///< By a Listener, and not only by reactions.
    bool is_mail = false;  ///< Its messages wait for a Receive.
    std::vector<std::uint32_t> reactions{};
};

struct Abort {
    Tick tick = 0;
    std::uint32_t by = no_node;
    std::uint32_t branch = no_node;
};

/// A slow exit that is under way.
struct Exit {
    Tick until = 0;
    Tick last = 0; ///< When it was last ticked.

    void fields(auto& f) {
        f("until", until);
        f("last", last);
    }
};

struct Program {
    std::vector<Node> nodes{}; ///< The root's, and then the reactions.
    std::vector<KeySlot> slots{};
    std::vector<TopicSlot> topics{};
    Code code{};
    std::uint32_t abort_offset = 0;
    std::uint32_t inbox_offset = 0;
    std::uint32_t inbox_capacity = 0; ///< 0 if no node reads an inbox.
    Bytes initial_block{};

    Outline outline{};
    std::vector<std::string> files{};
    std::vector<NodeSource> sources{};
    std::vector<Key> keys{};
    std::vector<Reference> references{};
    std::map<std::string, std::uint32_t, std::less<>> key_by_name{};
    std::set<std::string, std::less<>> texts{}; ///< What literal Names point to.
    std::vector<std::shared_ptr<const NodeType>> types{};

    Name keep(std::string_view text) { return Name::borrowed(texts.emplace(text).first->c_str()); }
    std::string_view label(const Node& node) const { return sources[node.index].label; }
    /// Topic::none if it does not listen for that.
    std::uint32_t find_topic(std::string_view name) const;
};

/// One agent's running tree.
struct Brain {
    const Program* program = nullptr;
    std::byte* block = nullptr;

    template <class T>
    T& at(std::uint32_t offset) const {
        return *reinterpret_cast<T*>(block + offset);
    }
    Marks& marks(const Node& node) const { return at<Marks>(node.index * sizeof(Marks)); }
    bool has(const Node& node, Marks any) const { return (marks(node) & any) != 0; }
    /// Whether it has been entered and has not exited.
    bool is_live(const Node& node) const { return has(node, mark::running) && !has(node, mark::deferred); }
    Abort& last_abort() const { return at<Abort>(program->abort_offset); }
    const Node& root() const { return program->nodes.front(); }

    Cell read_key(std::uint32_t key) const {
        Cell cell;
        std::memcpy(static_cast<void*>(&cell), block + program->slots[key].offset, sizeof cell);
        return cell;
    }
    /// Marks the key's observers if the value differs. False, and nothing changes, if the key cannot hold it.
    bool write_key(std::uint32_t key, const Cell& value) const;
    /// The value as the key would hold it, if it can.
    std::optional<Cell> fit_key(std::uint32_t key, const Cell& value) const;
    void notify(const Node& observer) const;
};

} // namespace troupe::brain::detail

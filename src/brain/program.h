// A compiled tree: one flat array of nodes in depth-first order, and the layout of an agent's block.
//
// A block holds a byte of marks for each node, the keys, the last abort, the States that are kept, and the other
// States. Among those, branches that never run together share their bytes.
#pragma once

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
    subtree
};

struct Structure {
    static constexpr std::size_t many = ~std::size_t{0};

    std::size_t min_children = 1;
    std::size_t max_children = 1;
    bool exclusive = true; ///< A child is entered only while no other is running.
    Role role = Role::other;
};

/// The bits of a node's byte in a block.
namespace mark {
inline constexpr std::byte running{1};
inline constexpr std::byte succeeded{2}; ///< A child that a running Parallel has finished with.
inline constexpr std::byte failed{4};    ///< The same.
inline constexpr std::byte held{8};      ///< An observer's condition was true at its last look.
inline constexpr std::byte changed{16};  ///< An observer's key has changed since; on a Fallback, some observer's has.
inline constexpr std::byte ended = succeeded | failed;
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
    bool takes_over = false; ///< An action with halt() under a reactive node.

    /// The first child.
    const Node& child() const { return this[1]; }
    /// The next sibling, if that is before the parent's end().
    const Node* end() const { return this + size; }
    bool is_leaf() const { return size == 1; }
    bool is_reactive() const { return role == Role::reactive_fallback || role == Role::reactive_sequence; }
    /// Whether it wraps one child.
    bool decorates() const { return type->info.kind == NodeKind::decorator || type->info.kind == NodeKind::service; }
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

/// What no tick reads of a node.
struct NodeSource {
    std::string label{};        ///< Its `name`, or a subtree's ID.
    std::uint64_t identity = 0; ///< From its ancestors, type and label, so that edits elsewhere leave it the same.
    std::shared_ptr<void> object{};
};

struct KeySlot {
    std::uint32_t offset = 0;
    std::uint32_t size = 0; ///< The type's byte and the largest value.
    TypeSet types{};
    std::vector<std::uint32_t> observers{};
};

struct Abort {
    Tick tick = 0;
    std::uint32_t by = no_node;
    std::uint32_t branch = no_node;
};

struct Program {
    std::vector<Node> nodes{};
    std::vector<KeySlot> slots{};
    std::uint32_t abort_offset = 0;
    Bytes initial_block{};

    std::string name{};
    std::uint64_t fingerprint = 0;
    std::vector<NodeSource> sources{};
    std::map<std::uint64_t, std::uint32_t> node_by_identity{};
    std::vector<Key> keys{};
    std::map<std::string, std::uint32_t, std::less<>> key_by_name{};
    std::set<std::string, std::less<>> texts{}; ///< What literal Names point to.
    std::vector<std::shared_ptr<const NodeType>> types{};
};

} // namespace troupe::brain::detail

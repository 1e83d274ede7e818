// A compiled behaviour tree: the asset that agents share.
#pragma once

#include <troupe/brain/value.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::brain {

namespace detail {
struct Program;
}

/// A key of a tree's blackboard.
struct Key {
    std::string name{}; ///< A subtree's own keys are `Subtree/key`, and `Subtree#2/key` in its second use.
    TypeSet types{};
    Value initial{};
    std::vector<std::string> choices{}; ///< An enum's names.
};

enum class NodeKind : std::uint8_t;

/// One node of a tree, for pictures and inspectors.
struct NodeView {
    static constexpr std::uint32_t none = ~0U;

    std::string_view type{};
    std::string_view label{}; ///< Its `name`, or a subtree's ID.
    std::string_view ports{}; ///< As written, each as `name=value` on a line of its own.
    NodeKind kind{};
    std::uint32_t parent = none; ///< None for the root, and for an `On`, which stands beside the tree.
    std::string_view file{};
    int line = 0;
    std::span<const std::string> inputs{}; ///< Of a node of a flow graph, like its outputs.
    std::span<const std::string> outputs{};
};

/// From one output of a flow graph's node to one input of another.
struct WireView {
    std::uint32_t from = 0;
    int output = 0;
    std::uint32_t to = 0;
    int input = 0;

    void fields(auto& f) {
        f("from", from);
        f("output", output);
        f("to", to);
        f("input", input);
    }
};

/// A name in a tree that only a level can check.
struct Reference {
    std::string kind{}; ///< Such as "link", "profile" or "trigger".
    std::string name{};
    std::string file{};
    int line = 0;
};

/// A branch that was running when its tree was replaced by an edited one, and that starts again. One with no `tree`
/// tells instead what a navmesh that was baked anew has upset: for one agent, or with a null id for all.
struct Restart {
    EntityId agent{};
    std::string tree{};
    std::string branch{}; ///< Its path in the old tree, such as `Fallback > Sequence 'rest' > Wait`.
};

/// Immutable, cheap to copy and safe to share between threads and worlds. It comes from compile(), and does not
/// need the registry afterwards. The default is empty. Views are valid while any copy lives.
class Tree {
public:
    Tree() = default;
    explicit Tree(std::shared_ptr<const detail::Program> program) : program_(std::move(program)) {}

    bool empty() const { return program_ == nullptr; }
    explicit operator bool() const { return !empty(); }

    /// The ID of the main tree.
    std::string_view name() const;
    /// The file that was compiled, and then every one that it includes.
    std::span<const std::string> files() const;
    /// A hash of the nodes, ports and keys. Comments, white space and the files' paths do not change it.
    std::uint64_t fingerprint() const;
    std::span<const Key> keys() const;
    /// Null if there is no such key.
    const Key* find_key(std::string_view name) const;
    std::span<const Reference> references() const;
    /// Whether its file is a <FlowGraph>, which runs for a level and not for an agent.
    bool is_flow_graph() const;
    /// Whether it has a node of this type.
    bool uses(std::string_view node_type) const;
    /// With subtrees expanded.
    std::size_t node_count() const;
    /// They are numbered depth first, from the root at 0.
    NodeView node(std::uint32_t index) const;
    /// The places in keys() of those that an Observe watches; none for another node.
    std::vector<std::uint32_t> watched_keys(std::uint32_t node) const;
    /// Of a flow graph; none for a tree.
    std::span<const WireView> wires() const;

    /// The size of one agent's running state, blackboard included.
    std::size_t state_bytes() const;

    const detail::Program* program() const { return program_.get(); }

private:
    std::shared_ptr<const detail::Program> program_;
};

} // namespace troupe::brain

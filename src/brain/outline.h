// As much of a tree as it takes to carry an agent over to an edited version of it. Saves hold one for each tree.
#pragma once

#include <troupe/core/fields.h>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe::brain::detail {

struct OutlineNode {
    std::string title{}; ///< Its type and label.
    std::uint32_t size = 1;
    std::uint64_t signature = 0; ///< Of its ports, and of its children's titles if their places matter.

    void fields(auto& f) {
        f("title", title);
        f("size", size);
        f("signature", signature);
    }
};

struct OutlineKey {
    std::string name{};
    std::string initial{};

    void fields(auto& f) {
        f("name", name);
        f("initial", initial);
    }
};

struct Outline {
    std::string name{}; ///< The main tree's ID.
    std::string file{}; ///< Without its folder.
    std::uint64_t fingerprint = 0;
    std::vector<OutlineNode> nodes{};
    std::vector<OutlineKey> keys{};

    void fields(auto& f) {
        f("name", name);
        f("file", file);
        f("fingerprint", fingerprint);
        f("nodes", nodes);
        f("keys", keys);
    }

    /// Whether the sizes describe trees that are no deeper than a compiled one can be.
    bool is_sound() const;
};

/// What has become of a node in an edited tree.
struct Counterpart {
    static constexpr std::uint32_t none = ~0U;

    std::uint32_t node = none;
    std::uint32_t old_parent = none;
    bool is_same = false; ///< Apart from what is below it.
};

/// For each node of `old`. A node is matched only among the children of its parent's counterpart.
std::vector<Counterpart> match_nodes(const Outline& old, const Outline& edited);

} // namespace troupe::brain::detail

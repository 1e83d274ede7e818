// The trees that a file and its includes define, before any is expanded.
#pragma once

#include "xml.h"

#include <troupe/brain/compile.h>

#include <deque>
#include <functional>
#include <map>

namespace troupe::brain::detail {

/// Among more names than this, looking for a suggestion would take too long.
inline constexpr std::size_t max_suggested = 1000;

struct Declaration {
    std::string name{};
    TypeSet types{};
    std::optional<std::string> initial{};
    int line = 0;
};

struct TreeSource {
    std::string id{};
    std::string file{};
    int line = 0;
    std::optional<Element> root{}; ///< None after an error.
    /// With a Blackboard, the tree may use no other keys.
    std::optional<std::vector<Declaration>> blackboard{};
};

struct Library {
    std::deque<TreeSource> trees{};
    std::map<std::string, TreeSource*, std::less<>> by_id{};
    /// By tree, the defaults that a TreeNodesModel gives its ports.
    std::map<std::string, std::vector<Attribute>, std::less<>> port_defaults{};
    const TreeSource* main = nullptr; ///< Null after an error.

    /// Null if there is none.
    const TreeSource* find(std::string_view id) const;
    /// The end of a message about an unknown ID.
    std::string suggest(std::string_view id) const;
};

Library read_library(std::string text, const CompileOptions& options, Report& report);

/// The name without its braces, if the text is a `{key}`.
std::optional<std::string_view> key_reference(std::string_view text);
/// Why a text cannot name a key; empty if it can.
std::string key_name_fault(std::string_view name);

} // namespace troupe::brain::detail

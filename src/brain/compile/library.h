// The trees that a file and its includes define, before any is expanded.
#pragma once

#include <troupe/brain/compile.h>
#include <troupe/brain/detail/xml.h>
#include <troupe/brain/registry.h>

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
    std::vector<std::string> choices{}; ///< An enum's.
};

struct TreeSource {
    std::string id{};
    std::string file{};
    int line = 0;
    std::optional<Element> root{}; ///< None after an error.
    /// With a Blackboard, the tree may use no other keys. A record is the keys `record.field`.
    std::optional<std::vector<Declaration>> blackboard{};
    std::vector<Element> reactions{}; ///< Its `On`s.
    std::size_t inbox = 0;            ///< The messages that it asks room for; 0 if it does not say.
};

struct Library {
    Registry registry; ///< The caller's, and the types that included files define.
    std::vector<std::string> files{};
    std::deque<TreeSource> trees{};
    std::map<std::string, TreeSource*, std::less<>> by_id{};
    /// By tree, the defaults that a TreeNodesModel gives its ports.
    std::map<std::string, std::vector<Attribute>, std::less<>> port_defaults{};
    const TreeSource* main = nullptr; ///< Null after an error.
    const Draft* draft = nullptr;

    /// Null if there is none.
    const TreeSource* find(std::string_view id) const;
    /// The end of a message about an unknown ID.
    std::string suggest(std::string_view id) const;
};

Library read_library(std::string text, const Registry& registry, const CompileOptions& options, Report& report);

/// Reports stray text, and attributes other than the known ones and those that editors add.
void allow_only(const Element& element, std::initializer_list<std::string_view> known, std::string_view file,
                Report& report);

/// Without its folder and its extension; "Main" if nothing is left.
std::string file_stem(std::string_view path);
/// A `*` in the pattern stands for any text.
bool matches_id(std::string_view pattern, std::string_view id);
/// The name without its braces, if the text is a `{key}`.
std::optional<std::string_view> key_reference(std::string_view text);
/// Why a text cannot name a key; empty if it can.
std::string key_name_fault(std::string_view name);

} // namespace troupe::brain::detail

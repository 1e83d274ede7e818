// XML in BehaviorTree.CPP's dialect or CryEngine's to a Tree. docs/behavior.md describes the format.
#pragma once

#include <troupe/brain/tree.h>
#include <troupe/core/result.h>

#include <cstddef>
#include <string>
#include <string_view>

namespace troupe::brain {

class Registry;

/// A tree beyond any of these is refused. The first three count a subtree each time it is used.
inline constexpr std::size_t max_tree_depth = 1000;
inline constexpr std::size_t max_tree_nodes = 50'000;
inline constexpr std::size_t max_tree_text = 8'000'000; ///< Bytes of attributes.
inline constexpr std::size_t max_tree_files = 1000;
inline constexpr std::size_t max_expression_depth = 200;
inline constexpr std::size_t max_inbox = 256; ///< Messages.

/// A file as an editor holds it, which is read in place of what is on the disk.
struct Draft {
    std::string path{};
    std::string text{}; ///< As decode_text() gives it.

    /// However the path is spelt.
    bool stands_for(const std::string& file) const;
    /// The draft if it stands for the file, and else the file.
    Result<std::string> read(const std::string& file) const;
};

struct CompileOptions {
    std::string file{};      ///< Names the source in diagnostics, and is where includes are looked for from.
    std::string main_tree{}; ///< The ID of the tree to run. Empty: the one that the file chooses.
    Draft draft{};           ///< For one of the includes.
};

/// `source` may be in any encoding that decode_text() takes. A failure lists every problem with its file and line.
Result<Tree> compile(std::string_view source, const Registry& registry, const CompileOptions& options = {},
                     Report* warnings = nullptr);
Result<Tree> compile_file(std::string_view path, const Registry& registry, Report* warnings = nullptr);

} // namespace troupe::brain

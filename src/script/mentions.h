// Keys are bound when a tree is compiled, so those of a snippet are found in its text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace troupe::script {

/// Such as `bb.last.where`, `bb["hit points"]` or `entity:Jump()`.
struct Mention {
    std::string path{}; ///< After the table's name, and without a last `.x`, `.y` or `.z`.
    bool is_call = false;
    int line = 0;                ///< From 0.
    bool sets_component = false; ///< As in `bb.at.y = 1`.
};

/// Every use of a table's fields, outside comments and strings.
std::vector<Mention> find_mentions(std::string_view code, std::string_view table);

/// What to say of a mention that sets a component.
std::string component_mistake(const std::string& path);

} // namespace troupe::script

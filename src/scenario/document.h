// A TOML file as a plain tree of values that remember where they were written.
#pragma once

#include <troupe/core/result.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::scenario {

struct Origin {
    int line = 0;
    std::string setting{}; ///< The override that gave the value; empty for one from the file.
};

struct Node {
    enum class Kind : std::uint8_t { boolean, integer, number, text, date, list, table };

    Kind kind = Kind::table;
    std::string key{}; ///< In its table.
    Origin origin{};
    std::int64_t integer = 0; ///< Also a boolean, as 0 or 1.
    double number = 0;        ///< Set for an integer too.
    std::string text{};       ///< Set for every value that an override gave, as it was typed.
    std::vector<Node> children{};

    bool is_number() const { return kind == Kind::integer || kind == Kind::number; }
    /// Null if this is no table, or has no such key.
    const Node* find(std::string_view name) const {
        const auto child = std::ranges::find(children, name, &Node::key);
        return kind == Kind::table && child != children.end() ? &*child : nullptr;
    }
};

/// The root table of a file whose text is UTF-8.
Result<Node> parse_document(std::string_view text, std::string_view file);
Result<Node> read_document(std::string_view path);

/// One value as TOML spells it; none if the text is not one.
std::optional<Node> parse_value(std::string_view text);

/// The problems of one file.
class Problems {
public:
    explicit Problems(std::string_view file) : file_(file) {}

    void error(const Origin& origin, const std::string& cause) {
        report_.error(file_, origin.line, told(origin, cause));
    }
    void warning(const Origin& origin, const std::string& cause) {
        report_.warning(file_, origin.line, told(origin, cause));
    }
    const std::string& file() const { return file_; }
    /// Takes the problems of other files too.
    Report& report() { return report_; }

private:
    static std::string told(const Origin& origin, const std::string& cause) {
        return origin.setting.empty() ? cause : "in the override '" + origin.setting + "': " + cause;
    }

    std::string file_;
    Report report_;
};

} // namespace troupe::scenario

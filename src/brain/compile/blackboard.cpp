#include "blackboard.h"

#include "cells.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace troupe::brain::detail {
namespace {

constexpr std::array<std::string_view, 9> type_names{"bool", "integer", "number", "vector", "agent",
                                                     "name", "place",   "enum",   "record"};

class BlackboardReader {
public:
    BlackboardReader(std::string_view file, Report& report) : file_(file), report_(report) {}

    void read_keys(const Element& parent, const std::string& prefix) {
        for (const Element& child : parent.children) read_key(child, prefix);
    }

    std::vector<Declaration> keys;

private:
    void error(int line, std::string cause) { report_.error(file_, line, std::move(cause)); }

    void read_key(const Element& element, const std::string& prefix) {
        const std::string type = to_lower(element.value("type"));
        if (element.tag != "Key" || (!element.children.empty() && type != "record"))
            return error(element.line, R"(a <Blackboard> holds only entries like <Key name="target" type="agent"/>)");
        allow_only(element, {"name", "type", "default", "values", "description"}, file_, report_);
        const std::string_view own = key_reference(element.value("name")).value_or(element.value("name"));
        if (const std::string fault = key_name_fault(own); !fault.empty()) return error(element.line, fault);
        const std::string name = prefix + std::string{own};
        if (!names_.insert(name).second)
            return error(element.line, fmt::format("the key '{}' is declared twice", name));
        if (type == "record") return read_record(element, name, prefix);

        Declaration key{.name = name, .types = read_type(type, element.line), .line = element.line};
        key.choices = split_words(element.value("values"));
        if (key.choices.empty() == (type == "enum"))
            error(element.line, R"(an enum, and no other key, lists its names like values="calm tense")");
        if (const Attribute* initial = element.find("default")) read_default(*initial, key);
        keys.push_back(std::move(key));
    }

    void read_record(const Element& element, const std::string& name, const std::string& prefix) {
        if (!prefix.empty()) return error(element.line, "a record cannot hold another record");
        if (element.children.empty() || element.find("default") != nullptr)
            error(element.line, fmt::format("the record '{}' needs a <Key> for each field, and no default", name));
        read_keys(element, name + ".");
    }

    void read_default(const Attribute& initial, Declaration& key) {
        if (!key.choices.empty() && std::ranges::count(key.choices, initial.value) == 0) {
            error(initial.line,
                  fmt::format("the default of '{}' is {}", key.name, not_among(initial.value, key.choices)));
        } else if (!parse_literal(initial.value, key.types)) {
            error(initial.line, fmt::format("the default of '{}' must be {}, not '{}'", key.name,
                                            with_article(key.types), excerpt(initial.value)));
        } else {
            key.initial = initial.value;
        }
    }

    TypeSet read_type(const std::string& name, int line) {
        if (name == "place") return types_of<Place>();
        if (name == "enum") return {Type::name};
        const auto names = enum_names(Type{});
        if (const auto* found = std::find(names.begin() + 1, names.end(), name); found != names.end())
            return {static_cast<Type>(found - names.begin())};
        const std::vector<std::string> known{type_names.begin(), type_names.end()};
        error(line, "a key's type is " + not_among(name, known));
        return TypeSet::any();
    }

    std::string_view file_;
    Report& report_;
    std::set<std::string> names_;
};

} // namespace

std::vector<Declaration> read_declarations(const Element& blackboard, std::string_view file, Report& report) {
    BlackboardReader reader{file, report};
    reader.read_keys(blackboard, {});
    return std::move(reader.keys);
}

} // namespace troupe::brain::detail

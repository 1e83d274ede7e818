#include "flow/flow.h"
#include "program.h"

#include <troupe/brain/reference.h>
#include <troupe/core/text.h>

#include <fmt/format.h>

#include <algorithm>

namespace troupe::brain {
namespace {

std::string escaped(std::string_view text, bool for_table) {
    std::string safe;
    for (const char letter : text) {
        switch (letter) {
        case '<': safe += "&lt;"; break;
        case '>': safe += "&gt;"; break;
        case '&': safe += "&amp;"; break;
        case '"': safe += for_table ? "\"" : "&quot;"; break;
        case '|':
        case '*': safe.append(for_table ? "\\" : "").push_back(letter); break;
        default: safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return safe;
}

std::string sentence(std::string_view help) {
    return std::string{help} + (help.empty() || help.ends_with('.') ? "" : ".");
}

std::string what_it_takes(const PortInfo& port) {
    if (port.direction == Direction::expression) return "expression";
    if (port.direction == Direction::topic) return "topic";
    std::string text = port.choices.empty() ? port.types.text() : fmt::format("{}", fmt::join(port.choices, ", "));
    if (port.range && port.range->max < 1e6)
        text += fmt::format(", {} to {}", to_text(port.range->min), to_text(port.range->max));
    if (port.direction == Direction::in) return text + "; or a key";
    return port.direction == Direction::constant
               ? text
               : fmt::format("a key{}: {}", port.direction == Direction::out ? " to write" : "", text);
}

std::string_view shown_name(const NodeInfo& node) {
    return std::string_view{node.name}.substr(node.name.starts_with(detail::flow_prefix) ? detail::flow_prefix.size()
                                                                                         : 0);
}

std::string entry_of(const NodeInfo& node) {
    std::string text = fmt::format("\n### {}\n\n", escaped(shown_name(node), true));
    if (node.kind != NodeKind::flow) text += fmt::format("*{}* ", name_of(node.kind));
    text += escaped(sentence(node.help), true);
    if (!node.inputs.empty()) text += fmt::format(" Inputs: `{}`.", fmt::join(node.inputs, "`, `"));
    if (!node.outputs.empty()) text += fmt::format(" Outputs: `{}`.", fmt::join(node.outputs, "`, `"));
    text += node.ports.empty() ? "\n" : "\n\n| Port | Takes | Default | Meaning |\n|---|---|---|---|\n";
    for (const PortInfo& port : node.ports) {
        const std::string usual = port.required                 ? "required"
                                  : port.default_value.is_set() ? port.default_value.text()
                                                                : "";
        text += fmt::format("| `{}` | {} | {} | {} |\n", port.name, escaped(what_it_takes(port), true),
                            escaped(usual, true), escaped(port.help, true));
    }
    return text;
}

bool is_groots_own(std::string_view name) {
    constexpr std::string_view own =
        " Sequence SequenceWithMemory Fallback ReactiveSequence ReactiveFallback Parallel ParallelAll IfThenElse "
        "WhileDoElse "
        "Switch2 Switch3 Switch4 Switch5 Switch6 Inverter ForceSuccess ForceFailure Repeat RetryUntilSuccessful "
        "KeepRunningUntilFailure RunOnce Timeout Delay Sleep SetBlackboard UnsetBlackboard Script ScriptCondition "
        "Precondition SubTree AlwaysSuccess AlwaysFailure ";
    return own.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

// Groot lets a decorator have only one child, and knows nothing of parts.
std::string_view groot_kind(const detail::NodeType& type) {
    const detail::Structure structure = type.structure != nullptr ? *type.structure : detail::Structure{};
    if (type.info.kind == NodeKind::condition) return "Condition";
    if (type.info.kind == NodeKind::action || structure.max_children == 0) return "Action";
    return type.info.kind == NodeKind::composite ? "Control" : "Decorator";
}

/// As the attribute of a port; empty if no one name says it.
std::string groot_type(const PortInfo& port) {
    const std::string name = port.types.text();
    if (port.direction == Direction::expression || port.direction == Direction::topic) return {};
    if (port.types == TypeSet{Type::vector, Type::agent}) return R"( type="place")";
    if (port.types == TypeSet{Type::integer, Type::number})
        return port.direction == Direction::out ? R"( type="integer")" : R"( type="number")";
    return name == "any" || name.find(' ') != std::string::npos ? "" : fmt::format(R"( type="{}")", name);
}

std::string groot_port(const PortInfo& port) {
    const std::string_view tag = port.direction == Direction::out ? "output_port" : "input_port";
    const Vec3* const vector = port.default_value.get_if<Vec3>();
    const std::string usual =
        vector != nullptr ? fmt::format("{};{};{}", vector->x, vector->y, vector->z) : port.default_value.text();
    const bool has_default = port.default_value.is_set() && !usual.empty();
    return fmt::format("      <{0} name=\"{1}\"{2}{3}>{4} ({5})</{0}>\n", tag, escaped(port.name, false),
                       groot_type(port), has_default ? fmt::format(" default=\"{}\"", escaped(usual, false)) : "",
                       escaped(port.help, false), escaped(what_it_takes(port), false));
}

} // namespace

std::string node_reference(const Registry& registry) {
    std::vector<const NodeInfo*> nodes = registry.nodes();
    std::erase_if(nodes, [](const NodeInfo* node) { return node->name == "flow.Graph"; });
    std::string contents;
    std::string sections;
    while (!nodes.empty()) {
        const std::string& family = nodes.front()->family;
        std::vector<std::string_view> names;
        sections += fmt::format("\n## {}\n", family);
        for (const NodeInfo* node : nodes) {
            if (node->family != family) continue;
            names.push_back(shown_name(*node));
            sections += entry_of(*node);
        }
        std::erase_if(nodes, [&](const NodeInfo* node) { return node->family == family; });
        std::string anchor = to_lower(family);
        std::ranges::replace(anchor, ' ', '-');
        contents += fmt::format("- [{}](#{}): {}\n", family, anchor, fmt::join(names, ", "));
    }
    return "# Node reference\n\n`troupe nodes` writes this page from the registry.\n\n" + contents + sections;
}

std::string groot_model(const Registry& registry) {
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<root BTCPP_format=\"4\">\n  <TreeNodesModel>\n";
    for (const NodeInfo* node : registry.nodes()) {
        if (is_groots_own(node->name) || node->name.starts_with(detail::flow_prefix) || node->family == "CryEngine")
            continue;
        const std::string_view kind = groot_kind(*registry.find_type(node->name));
        text += fmt::format("    <{} ID=\"{}\">\n", kind, escaped(node->name, false));
        for (const PortInfo& port : node->ports) text += groot_port(port);
        text += fmt::format("    </{}>\n", kind);
    }
    return text + "  </TreeNodesModel>\n</root>\n";
}

} // namespace troupe::brain

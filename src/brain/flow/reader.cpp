// The top level of a flow graph's file.
#include "../cells.h"
#include "../compile/blackboard.h"
#include "flow.h"

#include <troupe/brain/compile.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain::detail {
namespace {

std::vector<std::string_view> flow_node_names(const Registry& registry) {
    std::vector<std::string_view> names{"Blackboard", "Wire"};
    for (const NodeInfo* info : registry.nodes()) {
        if (info->kind == NodeKind::flow) names.push_back(std::string_view{info->name}.substr(flow_prefix.size()));
    }
    return names;
}

void declare_variables(const Element& blackboard, TreeSource& graph, Report& report) {
    allow_only(blackboard, {}, graph.file, report);
    for (Declaration& key : read_declarations(blackboard, graph.file, report)) {
        if (std::ranges::count(*graph.blackboard, key.name, &Declaration::name) == 0) {
            graph.blackboard->push_back(std::move(key));
        } else {
            report.error(graph.file, key.line, fmt::format("the graph already has the key '{}'", key.name));
        }
    }
}

} // namespace

TreeSource read_flow_graph(Element root, const std::string& file, const Registry& registry, Report& report) {
    TreeSource graph{.id = file_stem(file), .file = file, .line = root.line, .inbox = max_inbox};
    graph.root = Element{.tag = "flow.Graph", .line = root.line};
    graph.blackboard = {{.name = "agent", .types = {Type::agent}, .line = root.line},
                        {.name = "value", .types = TypeSet::any(), .line = root.line}};
    allow_only(root, {}, file, report);
    const std::vector<std::string_view> known = flow_node_names(registry);
    bool is_whole = true;
    for (Element& child : root.children) {
        if (child.tag == "Blackboard") {
            declare_variables(child, graph, report);
        } else if (std::ranges::count(known, child.tag) > 0) {
            child.tag.insert(0, flow_prefix);
            graph.root->children.push_back(std::move(child));
        } else {
            report.error(
                file, child.line,
                fmt::format("flow graphs have no node '{}'{}", excerpt(child.tag), did_you_mean(child.tag, known)));
            is_whole = false;
        }
    }
    // The wires of an unknown node would only repeat the mistake.
    if (!is_whole) std::erase_if(graph.root->children, [](const Element& child) { return child.tag == "flow.Wire"; });
    return graph;
}

} // namespace troupe::brain::detail

// What an inspector sees of a brain.
#include "brains_state.h"
#include "observers.h"

#include <troupe/core/describe.h>

namespace troupe::brain {

using namespace detail;

namespace {

std::string title(const Program& program, const Node& node) {
    const std::string& label = program.sources[node.index].label;
    return label.empty() ? node.type->info.name : node.type->info.name + " '" + label + "'";
}

/// Such as `Fallback > Parallel > (Wait | MoveTo)`.
std::string live_branch(const Brain& brain, const Node& node) {
    std::string below;
    int count = 0;
    for (const Node& child : children(node)) {
        if (!brain.has(child, mark::running)) continue;
        if (++count > 1) below += " | ";
        below += live_branch(brain, child);
    }
    std::string own = title(*brain.program, node);
    if (count == 0) return own;
    return count == 1 ? own + " > " + below : own + " > (" + below + ")";
}

void describe_states(const Brain& brain, Describer& describer) {
    for (const Node& node : brain.program->nodes) {
        const StateType& state = node.type->state;
        if (state.size == 0 || !brain.has(node, mark::running)) continue;
        describer.group(title(*brain.program, node), [&] { state.describe(brain.block + node.state, describer); });
    }
}

void describe_keys(const Brain& brain, Describer& describer) {
    const Program& program = *brain.program;
    for (std::uint32_t key = 0; key < program.keys.size(); ++key) {
        const Cell cell = read_key(program, brain.block, key);
        if (cell.type == Type::agent) {
            describer.add(program.keys[key].name, cell.as<EntityId>());
        } else {
            describer.add(program.keys[key].name, to_value(cell).text());
        }
    }
}

void describe_abort(const Program& program, const Abort& abort, Describer& describer) {
    const Node& by = program.nodes[abort.by];
    describer("tick", abort.tick);
    describer("branch", title(program, program.nodes[abort.branch]));
    describer("by", title(program, by));
    if (by.role == Role::observer)
        describer("key", program.keys[object_of<Observe>(by).condition.key.binding.key].name);
}

} // namespace

std::vector<std::string_view> Brains::running_leaves(EntityId agent) const {
    std::vector<std::string_view> names;
    if (const Brain* const brain = state_->find(agent)) {
        for (const Node& node : brain->program->nodes) {
            if (node.is_leaf() && brain->has(node, mark::running)) names.emplace_back(node.type->info.name);
        }
    }
    return names;
}

void Brains::describe(EntityId agent, Describer& describer) const {
    const Brain* const brain = state_->find(agent);
    if (brain == nullptr) return;
    const Program& program = *brain->program;
    const Node& root = program.nodes.front();
    describer("tree", program.name);
    describer("branch", brain->has(root, mark::running) ? live_branch(*brain, root) : "none");
    describer.group("running", [&] { describe_states(*brain, describer); });
    describer.group("blackboard", [&] { describe_keys(*brain, describer); });
    if (const Abort abort = brain->last_abort(); abort.by != no_node) {
        describer.group("last_abort", [&] { describe_abort(program, abort, describer); });
    } else {
        describer("last_abort", "none");
    }
}

} // namespace troupe::brain

// What an inspector sees of a brain.
#include "brains_state.h"
#include "nodes/observers.h"

#include <troupe/core/describe.h>

namespace troupe::brain {

using namespace detail;

namespace {

const std::string& title(const Program& program, const Node& node) { return program.outline.nodes[node.index].title; }

std::string_view condition(const Brain& brain, const Node& node) {
    if (brain.has(node, mark::deferred)) return " (next)";
    if (brain.has(node, mark::leaving)) return " (exiting)";
    return brain.has(node, mark::paused) && node.is_leaf() ? " (paused)" : "";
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
    std::string own = title(*brain.program, node) + std::string{condition(brain, node)};
    if (count == 0) return own;
    return count == 1 ? own + " > " + below : own + " > (" + below + ")";
}

void describe_states(const Brain& brain, Describer& describer) {
    for (const Node& node : brain.program->nodes) {
        const StateType& state = node.type->state;
        const auto explain = node.type->structure != nullptr ? node.type->structure->explain : nullptr;
        if (state.size == 0 || (!brain.is_live(node) && node.role != Role::flow_node)) continue;
        describer.group(title(*brain.program, node), [&] {
            explain != nullptr ? explain(brain, node, describer) : state.describe(brain.block + node.state, describer);
        });
    }
}

void describe_value(std::string_view name, const Cell& cell, Describer& describer) {
    cell.type == Type::agent ? describer.add(name, cell.as<EntityId>()) : describer.add(name, to_value(cell).text());
}

void describe_keys(const Brain& brain, Describer& describer) {
    const Program& program = *brain.program;
    for (std::uint32_t key = 0; key < program.keys.size(); ++key)
        describe_value(program.keys[key].name, brain.read_key(key), describer);
}

void describe_inbox(const Inbox& inbox, Describer& describer) {
    describer("dropped", inbox.head().dropped);
    for (const Letter& letter : inbox.letters()) {
        describer.group(inbox.message(letter).topic.text(), [&] {
            describer("tick", letter.sent);
            describer("unread", inbox.is_unread(letter));
            if (letter.sender) describer("sender", letter.sender);
            if (letter.value.type != Type::unset) describe_value("value", letter.value, describer);
        });
    }
}

void describe_abort(const Program& program, const Abort& abort, Describer& describer) {
    const Node& by = program.nodes[abort.by];
    describer("tick", abort.tick);
    describer("branch", title(program, program.nodes[abort.branch]));
    describer("by", title(program, by));
    const NodeSource& source = program.sources[by.index];
    describer("at", (source.file.text().empty() ? "line " : std::string{source.file.text()} + ":") +
                        std::to_string(source.line));
    if (by.role != Role::observer) return;
    std::string keys;
    for (const std::uint32_t key : object_of<Observe>(by).condition.keys(program))
        keys.append(keys.empty() ? "" : ", ").append(program.keys[key].name);
    describer("key", keys);
}

} // namespace

std::vector<std::string_view> Brains::running_leaves(EntityId agent) const {
    std::vector<std::string_view> names;
    if (const Brain* const brain = state_->find(agent)) {
        for (const Node& node : brain->program->nodes) {
            if (node.is_leaf() && brain->is_live(node)) names.emplace_back(node.type->info.name);
        }
    }
    return names;
}

bool Brains::is_running(EntityId agent, std::uint32_t node) const {
    const Brain* const brain = state_->find(agent);
    return brain != nullptr && node < brain->program->nodes.size() && brain->is_live(brain->program->nodes[node]);
}

void Brains::describe_running(EntityId agent, Describer& describer) const {
    if (const Brain* const brain = state_->find(agent)) describe_states(*brain, describer);
}

void Brains::describe(EntityId agent, Describer& describer) const {
    const Brain* const brain = state_->find(agent);
    if (brain == nullptr) return;
    const Program& program = *brain->program;
    const Node& root = program.nodes.front();
    describer("tree", program.outline.name);
    if (is_paused(agent)) describer("paused", true);
    describer("branch", brain->has(root, mark::running) ? live_branch(*brain, root) : "none");
    describer.group("running", [&] { describe_states(*brain, describer); });
    describer.group("blackboard", [&] { describe_keys(*brain, describer); });
    if (program.inbox_capacity > 0) describer.group("inbox", [&] { describe_inbox(Inbox{*brain}, describer); });
    if (const Abort abort = brain->last_abort(); abort.by != no_node) {
        describer.group("last_abort", [&] { describe_abort(program, abort, describer); });
    } else {
        describer("last_abort", "none");
    }
}

} // namespace troupe::brain

// What a compiled tree tells about itself.
#include "nodes/observers.h"
#include "program.h"

#include <troupe/brain/tree.h>

namespace troupe::brain {

std::string_view Tree::name() const { return empty() ? std::string_view{} : program_->outline.name; }
std::uint64_t Tree::fingerprint() const { return empty() ? 0 : program_->outline.fingerprint; }
std::span<const Key> Tree::keys() const { return empty() ? std::span<const Key>{} : program_->keys; }
std::size_t Tree::node_count() const { return empty() ? 0 : program_->nodes.size(); }
std::size_t Tree::state_bytes() const { return empty() ? 0 : program_->initial_block.size(); }

std::span<const std::string> Tree::files() const { return empty() ? std::span<const std::string>{} : program_->files; }

std::span<const Reference> Tree::references() const {
    return empty() ? std::span<const Reference>{} : program_->references;
}

bool Tree::is_flow_graph() const { return !empty() && program_->nodes.front().role == detail::Role::flow_graph; }

NodeView Tree::node(std::uint32_t index) const {
    if (index >= node_count()) return {};
    const detail::Node& node = program_->nodes[index];
    const detail::NodeSource& source = program_->sources[index];
    return {.type = node.type->info.name,
            .label = source.label,
            .ports = source.ports,
            .kind = node.type->info.kind,
            .parent = node.parent,
            .file = source.file.text(),
            .line = source.line,
            .inputs = node.type->info.inputs,
            .outputs = node.type->info.outputs};
}

std::vector<std::uint32_t> Tree::watched_keys(std::uint32_t node) const {
    if (node >= node_count() || program_->nodes[node].role != detail::Role::observer) return {};
    return detail::object_of<detail::Observe>(program_->nodes[node]).condition.keys(*program_);
}

bool Tree::uses(std::string_view node_type) const {
    const auto is_of_type = [&](const detail::Node& node) { return node.type->info.name == node_type; };
    return !empty() && std::ranges::any_of(program_->nodes, is_of_type);
}

const Key* Tree::find_key(std::string_view name) const {
    if (empty()) return nullptr;
    const auto found = program_->key_by_name.find(name);
    return found != program_->key_by_name.end() ? &program_->keys[found->second] : nullptr;
}

} // namespace troupe::brain

// Saving and loading brains: keys by name, nodes by identity and States by their fields, never by position.
#include "brains_state.h"

#include <troupe/core/archive.h>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace troupe::brain {

using namespace detail;

namespace {

constexpr std::string_view misfit = "a brain's saved state does not fit its tree";

bool holds_state(const Brain& brain, const Node& node) {
    return node.type->state.size > 0 && (node.type->state.kept || brain.has(node, mark::running));
}

void save_value(const Cell& cell, Writer& writer) {
    writer("type", cell.type);
    switch (cell.type) {
    case Type::boolean: writer("value", cell.as<bool>()); break;
    case Type::integer: writer("value", cell.as<std::int64_t>()); break;
    case Type::number: writer("value", cell.as<float>()); break;
    case Type::vector: writer("value", cell.as<Vec3>()); break;
    case Type::agent: writer("value", cell.as<EntityId>()); break;
    case Type::name: writer("value", cell.as<Name>().text()); break;
    case Type::unset: break;
    }
}

template <class T>
T take(Reader& reader, FieldName name) {
    T value{};
    reader(name, value);
    return value;
}

Cell load_value(Reader& reader, NamePool& names) {
    switch (take<Type>(reader, "type")) {
    case Type::boolean: return to_cell(take<bool>(reader, "value"));
    case Type::integer: return to_cell(take<std::int64_t>(reader, "value"));
    case Type::number: return to_cell(take<float>(reader, "value"));
    case Type::vector: return to_cell(take<Vec3>(reader, "value"));
    case Type::agent: return to_cell(take<EntityId>(reader, "value"));
    case Type::name: return to_cell(names.intern(take<std::string>(reader, "value")));
    case Type::unset: break;
    }
    return {};
}

void save_brain(const Brain& brain, Writer& writer) {
    const Program& program = *brain.program;
    writer.groups("keys", program.keys.size(), [&](std::size_t key) {
        writer("name", program.keys[key].name);
        save_value(read_key(program, brain.block, static_cast<std::uint32_t>(key)), writer);
    });

    const auto matters = [&](const Node& node) {
        return brain.block[node.index] != std::byte{} || holds_state(brain, node);
    };
    auto next = program.nodes.begin();
    writer.groups("nodes", std::ranges::count_if(program.nodes, matters), [&](std::size_t /*index*/) {
        next = std::find_if(next, program.nodes.end(), matters);
        const Node& node = *next++;
        writer("node", program.sources[node.index].identity);
        writer("marks", brain.block[node.index]);
        if (holds_state(brain, node))
            writer.group("state", [&] { node.type->state.save(brain.block + node.state, writer); });
    });

    if (const Abort abort = brain.last_abort(); abort.by != no_node) {
        writer.group("last_abort", [&] {
            writer("tick", abort.tick);
            writer("by", program.sources[abort.by].identity);
            writer("branch", program.sources[abort.branch].identity);
        });
    }
}

/// The node whose identity is in a field; on a failure, the root.
const Node& load_node(const Program& program, Reader& reader, FieldName field) {
    const auto found = program.node_by_identity.find(take<std::uint64_t>(reader, field));
    return program.nodes[reader.require(found != program.node_by_identity.end(), misfit) ? found->second : 0];
}

void load_key(const Brain& brain, Reader& reader, NamePool& names) {
    const Program& program = *brain.program;
    const auto found = program.key_by_name.find(take<std::string>(reader, "name"));
    if (!reader.require(found != program.key_by_name.end(), misfit)) return;
    const KeySlot& slot = program.slots[found->second];
    const Cell cell = load_value(reader, names);
    if (reader.require(cell.type == Type::unset || slot.types.has(cell.type), misfit))
        std::memcpy(brain.block + slot.offset, &cell, slot.size);
}

/// Whether the marks are ones that ticking can leave. Others could make two nodes share a State.
bool has_sound_marks(const Brain& brain) {
    for (const Node& node : brain.program->nodes) {
        int running = 0;
        for (const Node& child : children(node)) {
            if (brain.has(child, mark::running | mark::ended) && !brain.has(node, mark::running)) return false;
            running += brain.has(child, mark::running) ? 1 : 0;
        }
        const Structure* const structure = node.type->structure;
        const bool side_by_side = structure != nullptr && !structure->exclusive && !node.is_reactive();
        if (running > 1 && !side_by_side) return false;
    }
    return true;
}

void load_brain(const Brain& brain, Reader& reader, NamePool& names) {
    const Program& program = *brain.program;
    reader.groups("keys", [&](std::size_t /*index*/) { load_key(brain, reader, names); });

    const Node* previous = nullptr;
    reader.groups("nodes", [&](std::size_t /*index*/) {
        const Node& node = load_node(program, reader, "node");
        if (!reader.require(previous == nullptr || previous < &node, misfit)) return;
        previous = &node;
        reader("marks", brain.block[node.index]);
        if (!holds_state(brain, node)) return;
        node.type->state.reset(brain.block + node.state);
        reader.group("state", [&] { node.type->state.load(brain.block + node.state, reader); });
    });
    reader.require(has_sound_marks(brain), misfit);

    reader.group("last_abort", [&] {
        const Abort abort{.tick = take<Tick>(reader, "tick"),
                          .by = load_node(program, reader, "by").index,
                          .branch = load_node(program, reader, "branch").index};
        std::memcpy(brain.block + program.abort_offset, &abort, sizeof abort);
    });
}

Tree load_tree(Reader& reader, std::span<const Tree> known) {
    const auto name = take<std::string>(reader, "name");
    const auto fingerprint = take<std::uint64_t>(reader, "fingerprint");
    bool name_is_known = false;
    for (const Tree& tree : known) {
        if (tree.empty() || tree.name() != name) continue;
        if (tree.fingerprint() == fingerprint) return tree;
        name_is_known = true;
    }
    reader.require(false, name_is_known
                              ? fmt::format("the behaviour '{}' is not the same as when this was saved", name)
                              : fmt::format("the save needs the behaviour '{}', which has not been loaded", name));
    return {};
}

} // namespace

void Brains::save(Writer& writer) const {
    // Equal trees are one entry, however many times they were compiled.
    std::vector<const Program*> programs;
    std::map<std::uint64_t, std::uint32_t> numbers;
    for (const Brain& brain : state_->brains) {
        if (numbers.try_emplace(brain.program->fingerprint, static_cast<std::uint32_t>(programs.size())).second)
            programs.push_back(brain.program);
    }
    state_->slots.save(writer);
    writer.groups("trees", programs.size(), [&](std::size_t index) {
        writer("name", programs[index]->name);
        writer("fingerprint", programs[index]->fingerprint);
    });
    writer.groups("brains", size(), [&](std::size_t slot) {
        const Brain& brain = state_->brains[slot];
        writer("tree", numbers[brain.program->fingerprint]);
        save_brain(brain, writer);
    });
}

void Brains::load(Reader& reader, const Entities& entities, std::span<const Tree> known) {
    state_->slots.load(reader, entities);
    std::vector<Tree> trees;
    reader.groups("trees", [&](std::size_t /*index*/) { trees.push_back(load_tree(reader, known)); });
    reader.groups("brains", [&](std::size_t slot) {
        const auto tree = take<std::uint32_t>(reader, "tree");
        if (reader.require(slot < state_->slots.size() && tree < trees.size(), "a saved brain has no agent or no tree"))
            load_brain(state_->append(trees[tree]), reader, state_->names);
    });
    if (!reader.require(size() == state_->slots.size(), "an agent's brain is missing from the save"))
        state_ = std::make_unique<State>(state_->memory);
}

} // namespace troupe::brain

// Keys and nodes are written by their numbers in the tree's outline, and States by their fields.
#include "snapshot.h"

#include "cells.h"
#include "inbox.h"

#include <algorithm>

namespace troupe::brain::detail {
namespace {

constexpr std::string_view misfit = "a brain's saved state does not fit its tree";

bool holds_state(const Brain& brain, const Node& node) {
    return node.type->state.size > 0 && (node.type->state.kept || brain.is_live(node));
}

Exit& exit_of(const Brain& brain, const Node& node) { return brain.at<Exit>(brain.program->sources[node.index].exit); }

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

void inbox_fields(InboxHead& head, auto& f) {
    f("next", head.next);
    f("fresh", head.fresh);
    f("dropped", head.dropped);
}

void letter_fields(Letter& letter, auto& f) {
    f("sent", letter.sent);
    f("sender", letter.sender);
    f("number", letter.number);
    f("is_taken", letter.is_taken);
}

void save_inbox(const Inbox& inbox, Writer& writer) {
    inbox_fields(inbox.head(), writer);
    writer.groups("messages", inbox.head().count, [&](std::size_t index) {
        Letter& letter = inbox.letters()[index];
        writer("topic", inbox.message(letter).topic.text());
        letter_fields(letter, writer);
        save_value(letter.value, writer);
    });
}

void load_inbox(const Brain& brain, Reader& reader, NamePool& names) {
    const Inbox inbox{brain};
    inbox_fields(inbox.head(), reader);
    const std::uint32_t next = inbox.head().next;
    reader.groups("messages", [&](std::size_t /*index*/) {
        const std::uint32_t topic = brain.program->find_topic(take<std::string>(reader, "topic"));
        if (topic == Topic::none) return;
        Letter letter{.topic = static_cast<std::uint16_t>(topic)};
        letter_fields(letter, reader);
        letter.value = load_value(reader, names);
        inbox.head().next = letter.number;
        inbox.add(letter);
    });
    inbox.head().next = next;
}

/// Whether the marks are ones that ticking can leave. Others could make two nodes share a State.
bool has_sound_marks(const Brain& brain) {
    for (const Node& node : brain.program->nodes) {
        const bool is_idle = !brain.has(node, mark::running);
        if (is_idle ? brain.has(node, mark::active) : node.is_part()) return false;
        if (brain.has(node, mark::leaving) && node.type->leave == nullptr) return false;
        const bool is_exclusive = node.type->structure == nullptr || node.type->structure->exclusive;
        int live = 0;
        for (const Node& child : children(node)) {
            if (is_exclusive && brain.has(child, mark::ended)) return false;
            if (brain.has(child, mark::running | mark::ended) && !brain.is_live(node)) return false;
            live += brain.is_live(child) ? 1 : 0;
        }
        if (is_exclusive && live > 1) return false;
    }
    return true;
}

} // namespace

void save_brain(const Brain& brain, Writer& writer) {
    const Program& program = *brain.program;
    writer.groups("keys", program.keys.size(),
                  [&](std::size_t key) { save_value(brain.read_key(static_cast<std::uint32_t>(key)), writer); });

    const auto matters = [&](const Node& node) { return brain.marks(node) != 0 || holds_state(brain, node); };
    auto next = program.nodes.begin();
    writer.groups("nodes", std::ranges::count_if(program.nodes, matters), [&](std::size_t /*index*/) {
        next = std::find_if(next, program.nodes.end(), matters);
        const Node& node = *next++;
        writer("node", node.index);
        writer("marks", brain.marks(node));
        if (brain.has(node, mark::leaving)) writer("exit", exit_of(brain, node));
        if (holds_state(brain, node))
            writer.group("state", [&] { node.type->state.save(brain.block + node.state, writer); });
    });

    if (program.inbox_capacity > 0) writer.group("inbox", [&] { save_inbox(Inbox{brain}, writer); });
    if (const Abort& abort = brain.last_abort(); abort.by != no_node) {
        writer.group("last_abort", [&] {
            writer("tick", abort.tick);
            writer("by", abort.by);
            writer("branch", abort.branch);
        });
    }
}

Migration::Migration(const Outline& old, const Program& edited)
    : old_(&old),
      is_edited_(old.fingerprint != edited.outline.fingerprint),
      counterparts_(match_nodes(old, edited.outline)) {
    for (const OutlineKey& key : old.keys) {
        const auto found = edited.key_by_name.find(key.name);
        keys_.push_back(found != edited.key_by_name.end() ? found->second : Binding::no_key);
    }
    std::vector<bool> is_known(edited.nodes.size());
    for (const Counterpart& counterpart : counterparts_) {
        if (counterpart.is_same) is_known[counterpart.node] = true;
    }
    for (const Node& node : edited.nodes) {
        if (node.role == Role::observer && !is_known[node.index]) observers_.push_back(node.index);
    }
}

bool Migration::lies_within(std::uint32_t node, std::span<const std::uint32_t> branches) const {
    return std::ranges::any_of(branches,
                               [&](std::uint32_t branch) { return node - branch < old_->nodes[branch].size; });
}

std::vector<std::uint32_t> Migration::find_restarts(std::span<const std::uint32_t> running) const {
    std::vector<std::uint32_t> restarts;
    for (const std::uint32_t node : running) {
        const Counterpart& counterpart = counterparts_[node];
        if (counterpart.is_same || lies_within(node, restarts)) continue;
        const bool is_gone = counterpart.node == Counterpart::none && counterpart.old_parent != Counterpart::none;
        const std::uint32_t branch = is_gone ? counterpart.old_parent : node;
        std::erase_if(restarts, [&](std::uint32_t inner) { return lies_within(inner, {&branch, 1}); });
        restarts.push_back(branch);
    }
    return restarts;
}

std::string Migration::path_of(std::uint32_t old_node) const {
    const std::uint32_t parent = counterparts_[old_node].old_parent;
    return (parent != Counterpart::none ? path_of(parent) + " > " : "") + old_->nodes[old_node].title;
}

void Migration::load_keys(const Brain& brain, Reader& reader, NamePool& names) const {
    reader.groups("keys", [&](std::size_t old_key) {
        if (!reader.require(old_key < keys_.size(), misfit) || keys_[old_key] == Binding::no_key) return;
        const std::uint32_t key = keys_[old_key];
        const Cell saved = load_value(reader, names);
        // A key that still has its default follows an edit of that default.
        const bool is_untouched = is_edited_ && to_value(saved).text() == old_->keys[old_key].initial;
        const std::optional<Cell> fitted = brain.fit_key(key, saved);
        if (!reader.require(fitted || is_edited_, misfit)) return;
        const Cell cell = fitted && !is_untouched ? *fitted : brain.read_key(key);
        const KeySlot& slot = brain.program->slots[key];
        std::memcpy(brain.block + slot.offset, &cell, slot.size);
        if (std::is_eq(compare(cell, saved))) return;
        for (const std::uint32_t observer : slot.observers) brain.notify(brain.program->nodes[observer]);
    });
}

void Migration::load_node(const Brain& brain, Reader& reader, std::span<const std::uint32_t> restarts) const {
    const auto old_node = take<std::uint32_t>(reader, "node");
    const Counterpart& counterpart = counterparts_[old_node];
    if (counterpart.node == Counterpart::none) return;
    const Node& node = brain.program->nodes[counterpart.node];
    const auto marks = take<Marks>(reader, "marks");
    if (!lies_within(old_node, restarts)) {
        brain.marks(node) = counterpart.is_same ? marks : marks & mark::ended;
    } else if (std::ranges::count(restarts, old_node) > 0 && (marks & mark::exiting) == 0) {
        brain.marks(node) = mark::running | mark::deferred;
    }

    const StateType& state = node.type->state;
    const bool is_positional = node.type->structure != nullptr && node.type->structure->positional;
    if (brain.has(node, mark::leaving) && node.type->leave != nullptr) reader("exit", exit_of(brain, node));
    if (!holds_state(brain, node) || (!counterpart.is_same && is_positional)) return;
    state.reset(brain.block + node.state);
    reader.group("state", [&] { state.load(brain.block + node.state, reader); });
}

void Migration::load_abort(const Brain& brain, Reader& reader) const {
    const auto node_in = [&](FieldName field) {
        const auto old_node = take<std::uint32_t>(reader, field);
        return reader.require(old_node < counterparts_.size(), misfit) ? counterparts_[old_node].node : no_node;
    };
    const Abort abort{.tick = take<Tick>(reader, "tick"), .by = node_in("by"), .branch = node_in("branch")};
    if (abort.by != no_node && abort.branch != no_node) brain.last_abort() = abort;
}

std::vector<std::uint32_t> Migration::load(const Brain& brain, Reader& reader, NamePool& names) const {
    std::vector<std::uint32_t> running;
    std::uint32_t least = 0;
    reader.groups("nodes", [&](std::size_t /*index*/) {
        const auto node = take<std::uint32_t>(reader, "node");
        if (!reader.require(node >= least && node < counterparts_.size(), misfit)) return;
        least = node + 1;
        if ((take<Marks>(reader, "marks") & mark::running) != 0) running.push_back(node);
    });
    if (reader.failed()) return {};
    std::vector<std::uint32_t> restarts = find_restarts(running);
    reader.groups("nodes", [&](std::size_t /*index*/) { load_node(brain, reader, restarts); });
    reader.require(has_sound_marks(brain), misfit);

    load_keys(brain, reader, names);
    for (const std::uint32_t observer : observers_) brain.notify(brain.program->nodes[observer]);
    if (brain.program->inbox_capacity > 0) reader.group("inbox", [&] { load_inbox(brain, reader, names); });
    reader.group("last_abort", [&] { load_abort(brain, reader); });
    return restarts;
}

} // namespace troupe::brain::detail

// Saving and loading all brains, and carrying them over to an edited tree.
#include "brains_state.h"
#include "snapshot.h"

#include <troupe/core/archive.h>

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace troupe::brain {

using namespace detail;

namespace {

/// The very tree, under any file's name, or else the only one that can be an edit of it.
Tree find_tree(const Outline& saved, std::span<const Tree> known, Reader& reader) {
    Tree renamed;
    std::vector<Tree> edited;
    for (const Tree& tree : known) {
        if (tree.empty() || tree.name() != saved.name) continue;
        const bool has_its_file = tree.program()->outline.file == saved.file;
        if (tree.fingerprint() == saved.fingerprint) {
            if (has_its_file) return tree;
            renamed = tree;
        } else if (has_its_file && std::ranges::count(edited, tree.fingerprint(), &Tree::fingerprint) == 0) {
            edited.push_back(tree);
        }
    }
    if (renamed) return renamed;
    if (edited.size() == 1) return edited.front();
    const std::string title = fmt::format("'{}'{}{}", saved.name, saved.file.empty() ? "" : " of ", saved.file);
    reader.require(
        false, edited.empty()
                   ? fmt::format("the save needs the behaviour {}, which has not been loaded", title)
                   : fmt::format("the behaviour {} has changed, and {} others have its name", title, edited.size()));
    return {};
}

/// Halts what cannot go on while the old tree is there to do it, and leaves marks that say to enter it again.
std::vector<std::uint32_t> halt_changed(Runner& runner, const Migration& migration) {
    const std::vector<Node>& nodes = runner.program().nodes;
    std::vector<std::uint32_t> running;
    for (const Node& node : nodes) {
        if (runner.has(node, mark::running)) running.push_back(node.index);
    }
    std::vector<std::uint32_t> restarts = migration.find_restarts(running);
    for (const std::uint32_t index : restarts) {
        const bool was_exiting = runner.has(nodes[index], mark::exiting);
        runner.halt_at_once(nodes[index]);
        runner.set_mark(nodes[index], mark::running | mark::deferred, !was_exiting);
    }
    return restarts;
}

} // namespace

void Brains::save_member(EntityId agent, Writer& writer) const {
    const Brain* const brain = state_->find(agent);
    if (brain == nullptr) return;
    writer("tree", brain->program->outline.fingerprint);
    writer("paused", is_paused(agent));
    save_brain(*brain, writer);
}

void Brains::save(Writer& writer) const {
    // Equal trees are one entry, however many times they were compiled.
    std::vector<const Outline*> outlines;
    std::map<std::pair<std::uint64_t, std::string_view>, std::uint32_t> numbers;
    const auto number_of = [&](const Brain& brain) {
        const Outline& outline = brain.program->outline;
        const auto [entry, is_new] = numbers.try_emplace({outline.fingerprint, outline.file}, outlines.size());
        if (is_new) outlines.push_back(&outline);
        return entry->second;
    };
    for (const Brain& brain : state_->brains) number_of(brain);
    state_->slots.save(writer);
    writer.groups("trees", outlines.size(), [&](std::size_t index) { read_fields(*outlines[index], writer); });
    writer.groups("brains", size(), [&](std::size_t slot) {
        writer("tree", number_of(state_->brains[slot]));
        writer("paused", state_->paused[slot] != 0);
        save_brain(state_->brains[slot], writer);
    });
}

std::vector<Restart> Brains::load(Reader& reader, const Entities& entities, std::span<const Tree> known) {
    state_->slots.load(reader, entities);
    std::deque<Outline> outlines;
    std::vector<std::pair<Tree, Migration>> ways;
    reader.groups("trees", [&](std::size_t /*index*/) {
        Outline& outline = outlines.emplace_back();
        outline.fields(reader);
        if (!reader.require(outline.is_sound(), "the outline of a behaviour is damaged")) return;
        const Tree tree = find_tree(outline, known, reader);
        if (tree) ways.emplace_back(tree, Migration{outline, *tree.program()});
    });
    std::vector<Restart> restarts;
    reader.groups("brains", [&](std::size_t slot) {
        std::uint32_t number = 0;
        bool is_paused = false;
        reader("tree", number);
        reader("paused", is_paused);
        if (!reader.require(slot < state_->slots.size() && number < ways.size(),
                            "a saved brain has no agent or no tree"))
            return;
        const auto& [tree, migration] = ways[number];
        for (const std::uint32_t node : migration.load(state_->append(tree), reader, state_->commons.names))
            restarts.push_back({state_->slots.ids()[slot], std::string{tree.name()}, migration.path_of(node)});
        state_->paused.back() = is_paused ? 1 : 0;
    });
    if (reader.require(size() == state_->slots.size(), "an agent's brain is missing from the save")) return restarts;
    state_ = std::make_unique<State>(state_->memory);
    return {};
}

std::vector<Restart> Brains::replace(const Tree& old, const Tree& edited,
                                     FunctionRef<void(EntityId, FunctionRef<void(const Environment&)>)> lend) {
    if (old.empty() || edited.empty()) return {};
    // NOLINTNEXTLINE(performance-*): it may be one of the handles that are about to change.
    const Tree outgoing = old;
    const Migration migration{outgoing.program()->outline, *edited.program()};
    state_->commons.searches.clear();
    std::vector<Restart> restarts;
    Writer writer;
    for (std::uint32_t slot = 0; slot < size(); ++slot) {
        Brain& brain = state_->brains[slot];
        if (brain.program != outgoing.program()) continue;
        const EntityId agent = state_->slots.ids()[slot];
        lend(agent, [&](const Environment& environment) {
            Runner runner{brain, state_->commons, agent, environment};
            for (const std::uint32_t node : halt_changed(runner, migration))
                restarts.push_back({agent, std::string{edited.name()}, migration.path_of(node)});
        });
        writer.clear();
        save_brain(brain, writer);
        state_->release(std::exchange(brain, state_->create(edited)));
        Reader reader{writer.bytes()};
        migration.load(brain, reader, state_->commons.names);
        if (!reader.failed()) continue;
        // A node's type has changed under its name, and its State with it.
        state_->release(std::exchange(brain, state_->create(edited)));
        restarts.push_back({agent, std::string{edited.name()}, migration.path_of(0)});
    }
    return restarts;
}

} // namespace troupe::brain

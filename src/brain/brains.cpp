// Adding, ticking and removing brains, and the host's access to their keys.
#include "brains_state.h"
#include "cells.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

namespace troupe::brain {

using namespace detail;

namespace {

Result<std::uint32_t> find_key(const Brain* brain, std::string_view name) {
    if (brain == nullptr) return Error{"the agent has no behaviour, and so no blackboard"};
    const Program& program = *brain->program;
    if (const auto found = program.key_by_name.find(name); found != program.key_by_name.end()) return found->second;
    std::vector<std::string_view> known;
    known.reserve(program.keys.size());
    for (const Key& key : program.keys) known.emplace_back(key.name);
    return Error{fmt::format("the tree '{}' has no key '{}'{}", program.name, name, did_you_mean(name, known))};
}

} // namespace

Brains::State::~State() {
    for (const Brain& brain : brains) release(brain);
}

const Brain& Brains::State::append(const Tree& tree) {
    const Bytes& initial = tree.program()->initial_block;
    auto* const block = static_cast<std::byte*>(memory->allocate(initial.size(), alignof(Tick)));
    std::memcpy(block, initial.data(), initial.size());
    trees.push_back(tree);
    return brains.emplace_back(Brain{.program = tree.program(), .block = block});
}

void Brains::State::release(const Brain& brain) const {
    memory->deallocate(brain.block, brain.program->initial_block.size(), alignof(Tick));
}

const Brain* Brains::State::find(EntityId agent) const {
    const std::uint32_t slot = slots.find(agent);
    return slot != SlotMap::none ? &brains[slot] : nullptr;
}

Brains::Brains(std::pmr::memory_resource* memory) : state_(std::make_unique<State>(memory)) {}
Brains::Brains(Brains&&) noexcept = default;
Brains& Brains::operator=(Brains&&) noexcept = default;
Brains::~Brains() = default;

void Brains::add(EntityId agent, const Tree& tree) {
    if (tree.empty() || state_->slots.contains(agent)) return;
    state_->append(tree);
    state_->slots.add(agent);
}

void Brains::remove(EntityId agent, const Environment& environment) {
    const Brain* const brain = state_->find(agent);
    if (brain == nullptr) return;
    Runner{*brain->program, brain->block, agent, environment}.halt(brain->program->nodes.front());
    state_->release(*brain);
    remove_slot(state_->slots.remove(agent), state_->brains, state_->trees);
}

const SlotMap& Brains::slots() const { return state_->slots; }
std::size_t Brains::size() const { return state_->brains.size(); }

Tree Brains::tree(EntityId agent) const {
    const std::uint32_t slot = state_->slots.find(agent);
    return slot != SlotMap::none ? state_->trees[slot] : Tree{};
}

Status Brains::tick(std::uint32_t slot, const Environment& environment) {
    const Brain& brain = state_->brains[slot];
    Runner runner{*brain.program, brain.block, state_->slots.ids()[slot], environment};
    return runner.tick(brain.program->nodes.front());
}

Result<void> Brains::set(EntityId agent, std::string_view key, const Value& value) {
    const Brain* const brain = state_->find(agent);
    const auto index = find_key(brain, key);
    if (!index) return index.error();
    const Cell cell = to_cell(value, [&](const std::string& text) { return state_->names.intern(text); });
    if (cell.type != value.type()) return Error{fmt::format("the value for the key '{}' is not finite", key)};
    if (write_key(*brain->program, brain->block, *index, cell)) return {};
    return Error{fmt::format("the key '{}' holds {}, but '{}' is {}", key,
                             with_article(brain->program->slots[*index].types), value.text(),
                             with_article({value.type()}))};
}

Result<Value> Brains::get(EntityId agent, std::string_view key) const {
    const Brain* const brain = state_->find(agent);
    const auto index = find_key(brain, key);
    if (!index) return index.error();
    return to_value(read_key(*brain->program, brain->block, *index));
}

} // namespace troupe::brain

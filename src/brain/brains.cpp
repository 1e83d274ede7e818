// Adding, ticking and removing brains, and the host's access to their keys.
#include "brains_state.h"
#include "cells.h"

#include <troupe/core/detail/growth.h>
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
    return Error{fmt::format("the tree '{}' has no key '{}'{}", program.outline.name, name, did_you_mean(name, known))};
}

} // namespace

Brains::State::~State() {
    for (const Brain& brain : brains) release(brain);
}

std::pmr::vector<Brains::State::Use>::iterator Brains::State::use_of(const Program* program) {
    return std::ranges::lower_bound(trees, program, {}, [](const Use& use) { return use.tree.program(); });
}

Brain Brains::State::create(const Tree& tree) {
    auto use = use_of(tree.program());
    if (use == trees.end() || use->tree.program() != tree.program()) use = trees.insert(use, {tree});
    ++use->brains;
    const Bytes& initial = tree.program()->initial_block;
    auto* const block = static_cast<std::byte*>(blocks.allocate(initial.size(), alignof(Tick)));
    std::memcpy(block, initial.data(), initial.size());
    return {.program = tree.program(), .block = block};
}

const Brain& Brains::State::append(const Tree& tree) {
    make_room_sparingly(paused, brains);
    paused.push_back(0);
    return brains.emplace_back(create(tree));
}

void Brains::State::release(const Brain& brain) {
    blocks.deallocate(brain.block, brain.program->initial_block.size(), alignof(Tick));
    if (const auto use = use_of(brain.program); --use->brains == 0) trees.erase(use);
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
    Runner{*brain, state_->commons, agent, environment}.halt_at_once(brain->root());
    state_->release(*brain);
    remove_slot(state_->slots.remove(agent), state_->brains, state_->paused);
}

const SlotMap& Brains::slots() const { return state_->slots; }
std::size_t Brains::size() const { return state_->brains.size(); }

Tree Brains::tree(EntityId agent) const {
    const std::uint32_t slot = state_->slots.find(agent);
    return slot != SlotMap::none ? state_->use_of(state_->brains[slot].program)->tree : Tree{};
}

Status Brains::tick(std::uint32_t slot, const Environment& environment) {
    const Brain& brain = state_->brains[slot];
    if (state_->paused[slot] != 0) return Status::running;
    Runner runner{brain, state_->commons, state_->slots.ids()[slot], environment};
    if (brain.program->inbox_capacity == 0) return runner.tick(brain.root());
    // What the tree posts to itself in this tick is still news in the next.
    InboxHead& inbox = Inbox{brain}.head();
    const std::uint32_t known = inbox.next;
    const Status status = runner.tick(brain.root());
    inbox.fresh = std::max(inbox.fresh, known);
    return status;
}

bool Brains::wind_down(std::uint32_t slot, const Environment& environment) {
    const Brain& brain = state_->brains[slot];
    state_->paused[slot] = 0;
    return Runner{brain, state_->commons, state_->slots.ids()[slot], environment}.exit(brain.root());
}

void Brains::halt(std::uint32_t slot, const Environment& environment) {
    const Brain& brain = state_->brains[slot];
    Runner{brain, state_->commons, state_->slots.ids()[slot], environment}.halt_at_once(brain.root());
}

void Brains::tidy() {
    NamePool& names = state_->commons.names;
    if (!names.is_sweep_due()) return;
    const auto spare = [&](const Cell& cell) {
        if (cell.type == Type::name) names.spare(cell.as<Name>());
    };
    for (const Brain& brain : state_->brains) {
        for (std::uint32_t key = 0; key < brain.program->keys.size(); ++key) spare(brain.read_key(key));
        if (brain.program->inbox_capacity == 0) continue;
        for (const Letter& letter : Inbox{brain}.letters()) spare(letter.value);
    }
    names.sweep();
}

bool Brains::pause(EntityId agent, const Environment& environment) {
    const Brain* const brain = state_->find(agent);
    if (brain == nullptr) return false;
    Runner{*brain, state_->commons, agent, environment}.pause(brain->root());
    state_->paused[state_->slots.find(agent)] = 1;
    return true;
}

bool Brains::resume(EntityId agent) {
    if (!state_->slots.contains(agent)) return false;
    state_->paused[state_->slots.find(agent)] = 0;
    return true;
}

bool Brains::is_paused(EntityId agent) const {
    return state_->slots.contains(agent) && state_->paused[state_->slots.find(agent)] != 0;
}

bool Brains::post(EntityId agent, const Message& message, const Environment& environment) {
    const Brain* const brain = state_->find(agent);
    return brain != nullptr && Runner{*brain, state_->commons, agent, environment}.deliver(message);
}

bool Brains::listens(std::uint32_t slot) const { return !state_->brains[slot].program->topics.empty(); }

Result<void> Brains::set(EntityId agent, std::string_view key, const Value& value) {
    const Brain* const brain = state_->find(agent);
    const auto index = find_key(brain, key);
    if (!index) return index.error();
    const Cell cell = to_cell(value, [&](const std::string& text) { return state_->commons.names.intern(text); });
    if (cell.type != value.type()) return Error{fmt::format("the value for the key '{}' is not finite", key)};
    if (brain->write_key(*index, cell)) return {};
    if (const Key& declared = brain->program->keys[*index]; !declared.choices.empty())
        return Error{fmt::format("the key '{}' is {}", key, not_among(value.text(), declared.choices))};
    return Error{fmt::format("the key '{}' holds {}, but '{}' is {}", key,
                             with_article(brain->program->slots[*index].types), value.text(),
                             with_article({value.type()}))};
}

Result<Value> Brains::get(EntityId agent, std::string_view key) const {
    const Brain* const brain = state_->find(agent);
    const auto index = find_key(brain, key);
    if (!index) return index.error();
    return to_value(brain->read_key(*index));
}

} // namespace troupe::brain

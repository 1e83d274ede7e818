#include <troupe/core/archive.h>
#include <troupe/core/entities.h>

#include <algorithm>
#include <limits>

namespace troupe {

Entities::Entities(std::pmr::memory_resource* memory)
    : records_(memory), free_(memory), names_(memory), by_name_(memory) {}

Result<EntityId> Entities::create(std::string_view name) {
    if (find(name)) return Error{"the name '" + std::string{name} + "' is taken"};
    std::string made_up;
    do {
        made_up = '#' + std::to_string(++created_);
    } while (name.empty() && find(made_up));

    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(records_.size()));
        records_.emplace_back();
        names_.emplace_back();
    }
    Record& record = records_[free_.back()];
    record.alive = true;
    const EntityId id{free_.back(), ++record.generation};
    free_.pop_back();
    give_name(id, name.empty() ? made_up : name);
    return id;
}

bool Entities::give_name(EntityId id, std::string_view name) {
    const auto [entry, is_new] = by_name_.emplace(name, id);
    names_[id.index] = entry->first;
    return is_new;
}

void Entities::destroy(EntityId id) {
    if (!alive(id)) return;
    by_name_.erase(by_name_.find(names_[id.index]));
    names_[id.index] = {};
    records_[id.index].alive = false;
    // An index whose generations have run out retires, so that no id is ever given twice.
    if (id.generation != std::numeric_limits<std::uint32_t>::max()) free_.push_back(id.index);
}

EntityId Entities::find(std::string_view name) const {
    const auto entry = by_name_.find(name);
    return entry == by_name_.end() ? EntityId{} : entry->second;
}

void Entities::save(Writer& writer) const {
    writer("records", records_);
    writer("free", free_);
    writer("names", names_);
    writer("created", created_);
}

void Entities::load(Reader& reader) {
    std::vector<std::string> names;
    reader("records", records_);
    reader("free", free_);
    reader("names", names);
    reader("created", created_);
    names_.resize(records_.size());
    if (!reader.require(names.size() == records_.size(), "the entities do not match their names")) return;

    for (std::uint32_t index = 0; index < records_.size(); ++index) {
        if (!records_[index].alive) continue;
        const EntityId id{index, records_[index].generation};
        reader.require(id && !names[index].empty() && give_name(id, names[index]), "an entity has no name of its own");
    }
    std::vector<bool> listed(records_.size());
    for (const std::uint32_t index : free_) {
        const bool is_free = index < records_.size() && !records_[index].alive && !listed[index];
        if (!reader.require(is_free, "an entity is both free and in use")) return;
        listed[index] = true;
    }
}

std::uint32_t SlotMap::add(EntityId id) {
    if (id.index >= slots_.size()) slots_.resize(id.index + 1, none);
    slots_[id.index] = static_cast<std::uint32_t>(ids_.size());
    ids_.push_back(id);
    return slots_[id.index];
}

std::uint32_t SlotMap::remove(EntityId id) {
    const std::uint32_t slot = find(id);
    if (slot == none) return none;
    slots_[ids_.back().index] = slot;
    slots_[id.index] = none;
    remove_slot(slot, ids_);
    return slot;
}

void SlotMap::save(Writer& writer) const { writer("members", ids_); }

void SlotMap::load(Reader& reader, const Entities& entities) {
    std::vector<EntityId> members;
    reader("members", members);
    for (const EntityId id : members) {
        if (!reader.require(entities.alive(id) && !contains(id), "a member is not a living entity")) return;
        add(id);
    }
}

} // namespace troupe

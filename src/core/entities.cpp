#include <troupe/core/archive.h>
#include <troupe/core/detail/growth.h>
#include <troupe/core/entities.h>

#include <algorithm>
#include <limits>

namespace troupe {

Entities::Entities(std::pmr::memory_resource* memory)
    : records_(memory), free_(memory), names_(memory), by_name_(16, vacant, memory) {}

Result<EntityId> Entities::create(std::string_view name) {
    if (find(name)) return Error{"the name '" + std::string{name} + "' is taken"};
    std::string made_up;
    do {
        made_up = '#' + std::to_string(++created_);
    } while (name.empty() && find(made_up));

    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(records_.size()));
        extend_to(records_, free_.back());
        names_.emplace_back();
    }
    Record& record = records_[free_.back()];
    record.alive = true;
    const EntityId id{free_.back(), ++record.generation};
    free_.pop_back();
    give_name(id, name.empty() ? made_up : name);
    return id;
}

std::size_t Entities::place_of(std::string_view name) const {
    const std::size_t mask = by_name_.size() - 1;
    std::size_t place = std::hash<std::string_view>{}(name)&mask;
    while (by_name_[place] != vacant && names_[by_name_[place]] != name) place = (place + 1) & mask;
    return place;
}

bool Entities::give_name(EntityId id, std::string_view name) {
    if (find(name)) return false;
    if (2 * ++size_ > by_name_.size()) {
        std::pmr::vector<std::uint32_t> old{2 * by_name_.size(), vacant, by_name_.get_allocator()};
        old.swap(by_name_);
        for (const std::uint32_t index : old) {
            if (index != vacant) by_name_[place_of(names_[index])] = index;
        }
    }
    names_[id.index] = name;
    by_name_[place_of(name)] = id.index;
    return true;
}

void Entities::destroy(EntityId id) {
    if (!alive(id)) return;
    std::size_t place = place_of(names_[id.index]);
    by_name_[place] = vacant;
    // Those that follow may have been pushed past this place.
    for (place = (place + 1) % by_name_.size(); by_name_[place] != vacant; place = (place + 1) % by_name_.size()) {
        const std::uint32_t index = std::exchange(by_name_[place], vacant);
        by_name_[place_of(names_[index])] = index;
    }
    names_[id.index].clear();
    --size_;
    records_[id.index].alive = false;
    // An index whose generations have run out retires, so that no id is ever given twice.
    if (id.generation != std::numeric_limits<std::uint32_t>::max()) free_.push_back(id.index);
}

EntityId Entities::find(std::string_view name) const {
    const std::uint32_t index = by_name_[place_of(name)];
    return index == vacant ? EntityId{} : EntityId{index, records_[index].generation};
}

void Entities::save(Writer& writer) const {
    writer("records", records_);
    writer("free", free_);
    writer("names", std::vector<std::string_view>{names_.begin(), names_.end()});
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
    extend_to(slots_, id.index, none);
    make_room_sparingly(ids_);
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

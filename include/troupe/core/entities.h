// The table that hands out entity ids, and the map from an id to a faculty's dense arrays.
#pragma once

#include <troupe/core/ids.h>
#include <troupe/core/result.h>

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe {

class Reader;
class Writer;

/// Every living entity, with the unique name by which files and people know it.
class Entities {
public:
    explicit Entities(std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Fails if the name is taken. An empty name becomes `#N`, where N counts the entities made so far.
    Result<EntityId> create(std::string_view name);
    /// Does nothing to a stale id.
    void destroy(EntityId id);

    bool alive(EntityId id) const {
        return id.index < records_.size() && records_[id.index].alive && records_[id.index].generation == id.generation;
    }
    /// Empty for a stale id. Valid until the entity is destroyed.
    std::string_view name(EntityId id) const {
        return alive(id) ? std::string_view{names_[id.index]} : std::string_view{};
    }
    /// Null if nothing has that name.
    EntityId find(std::string_view name) const;
    std::size_t size() const { return size_; }

    void save(Writer& writer) const;
    /// Fills an empty table. Inconsistent data fails the reader.
    void load(Reader& reader);

private:
    struct Record {
        std::uint32_t generation = 0;
        bool alive = false;

        void fields(auto& f) {
            f("generation", generation);
            f("alive", alive);
        }
    };

    static constexpr std::uint32_t vacant = ~0U;

    /// In `by_name_`: where a name is, or else would go.
    std::size_t place_of(std::string_view name) const;
    bool give_name(EntityId id, std::string_view name);

    std::pmr::vector<Record> records_;
    std::pmr::vector<std::uint32_t> free_;
    std::pmr::deque<std::pmr::string> names_; // They never move.
    std::pmr::vector<std::uint32_t> by_name_; // A hash table of indices, at most half full.
    std::size_t size_ = 0;
    std::uint64_t created_ = 0;
};

/// Gives each member entity a slot in 0..size(), so that a faculty's arrays have no gaps and a step visits only
/// members. Removal moves the last slot into the hole: do the same to the arrays with remove_slot().
class SlotMap {
public:
    static constexpr std::uint32_t none = ~0U;

    explicit SlotMap(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : ids_(memory), slots_(memory) {}

    /// The new last slot. No entity with this index may be a member.
    std::uint32_t add(EntityId id);
    /// The slot that the entity had, or `none`.
    std::uint32_t remove(EntityId id);
    /// The entity's slot, or `none` for a stranger or a stale id.
    std::uint32_t find(EntityId id) const {
        const std::uint32_t slot = id.index < slots_.size() ? slots_[id.index] : none;
        return slot != none && ids_[slot] == id ? slot : none;
    }
    bool contains(EntityId id) const { return find(id) != none; }
    /// The member with this index, which there must be.
    EntityId with_index(std::uint32_t index) const { return ids_[slots_[index]]; }
    std::span<const EntityId> ids() const { return ids_; }
    std::size_t size() const { return ids_.size(); }

    void save(Writer& writer) const;
    /// Fills an empty map. A member that is not alive in `entities`, or is listed twice, fails the reader.
    void load(Reader& reader, const Entities& entities);

private:
    std::pmr::vector<EntityId> ids_;
    std::pmr::vector<std::uint32_t> slots_;
};

/// Removes a slot from each of a SlotMap's arrays.
template <class... Arrays>
void remove_slot(std::uint32_t slot, Arrays&... arrays) {
    ((std::swap(arrays[slot], arrays.back()), arrays.pop_back()), ...);
}

} // namespace troupe

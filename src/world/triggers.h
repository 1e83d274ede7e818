// A world's trigger areas, and who is in them.
#pragma once

#include <troupe/core/entities.h>
#include <troupe/core/function_ref.h>
#include <troupe/motion/detail/movers.h>
#include <troupe/world/events.h>
#include <troupe/world/level_logic.h>

namespace troupe {

class Triggers {
public:
    explicit Triggers(std::pmr::memory_resource* memory);

    static Result<void> check(const TriggerDef& def);
    void add(EntityId id, const TriggerDef& def);
    /// Those in it get no event. Does nothing to a stranger.
    void remove(EntityId id);
    const SlotMap& slots() const { return slots_; }
    const TriggerDef& def(std::uint32_t slot) const { return zones_[slot].def; }
    bool holds(std::uint32_t slot, Vec3 point) const { return zones_[slot].holds(point); }
    /// On the ground in the middle of it.
    Vec3 middle(std::uint32_t slot) const;
    /// By their ids.
    std::span<const AgentId> occupants(std::uint32_t slot) const { return zones_[slot].occupants; }

    /// An agent that is gone has left. The cost follows the agents in full detail, the triggers, and who is near those.
    void update(const motion::Movers& movers, std::pmr::vector<TriggerEvent>& entries,
                std::pmr::vector<TriggerEvent>& exits);

    void describe(std::uint32_t slot, Describer& describer) const;
    void save(Writer& writer) const;
    void load(Reader& reader, const Entities& entities);

private:
    struct Zone {
        TriggerDef def;
        std::pmr::vector<AgentId> occupants;
        std::pmr::vector<AgentId> found; // During an update.
        Bounds bounds{};
        std::vector<Vec2> outline{};

        bool holds(Vec3 point) const;
        void fields(auto& f) {
            def.fields(f);
            f("occupants", occupants);
        }
    };
    using Cell = std::pair<std::int32_t, std::int32_t>;

    Zone& append();
    static void shape(Zone& zone);
    void index();

    SlotMap slots_;
    std::pmr::vector<Zone> zones_;
    std::pmr::vector<std::pair<Cell, std::uint32_t>> by_cell_; // Sorted.
    std::pmr::vector<std::uint32_t> vast_;                     // In too many cells to list.
    bool is_indexed_ = true;
};

} // namespace troupe

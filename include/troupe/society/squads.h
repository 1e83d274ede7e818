// Small groups that share out roles, places and targets. docs/squads.md is the manual.
#pragma once

#include <troupe/core/entities.h>
#include <troupe/core/fields.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/math.h>

#include <map>
#include <optional>

namespace troupe {
class Describer;
} // namespace troupe

namespace troupe::society {

/// The const functions are safe on any thread. All but join() do nothing for one who is in no squad.
class Squads {
public:
    static constexpr std::uint32_t no_role = ~0U;

    struct Member {
        std::uint32_t squad = 0;
        bool leads = false;
        bool is_down = false; ///< It is a corpse, and counts for nothing.
        std::uint32_t role = no_role;
        std::optional<Vec3> spot{};
        AgentId quarry{};

        void fields(auto& f) {
            f("squad", squad);
            f("leads", leads);
            f("is_down", is_down);
            f("role", role);
            f("spot", spot);
            f("quarry", quarry);
        }
    };

    explicit Squads(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : slots_(memory), members_(memory), rolls_(memory) {}

    /// It leaves any other. With no name, that is all.
    void join(AgentId agent, std::string_view squad, bool leads = false);
    /// Either way it gives up all that it holds.
    void set_down(AgentId agent, bool is_down);

    /// The first of so many that no mate has, unless it has an earlier one. With 0, it gives its role up.
    void take_role(AgentId agent, std::uint32_t roles);
    /// It has the spot unless a mate's is within the radius, and in any case no other.
    void claim(AgentId agent, std::optional<Vec3> spot, float radius = 0);
    /// Of some targets, the one that the fewest mates are after; of equals, the one that it has, or else the first.
    void share_out(AgentId agent, std::span<const AgentId> targets);

    /// Null if it is in none.
    const Member* find(AgentId agent) const { return slots_.contains(agent) ? &members_[slots_.find(agent)] : nullptr; }
    std::string_view name(AgentId agent) const;
    /// The others of its squad who are not down, by their ids.
    void for_each_mate(AgentId agent, FunctionRef<void(AgentId, const Member&)> visit) const;
    /// Of those who lead and are not down, the one with the least id; or null.
    AgentId leader(AgentId agent) const;

    void describe(AgentId agent, Describer& describer) const;
    void save(Writer& writer) const;
    /// Fills an empty one.
    void load(Reader& reader, const Entities& entities);

private:
    Member* member(AgentId agent) { return slots_.contains(agent) ? &members_[slots_.find(agent)] : nullptr; }

    void enrol(AgentId agent, std::uint32_t squad);

    std::vector<std::string> names_;
    std::map<std::string, std::uint32_t, std::less<>> numbers_;
    SlotMap slots_;
    std::pmr::vector<Member> members_;
    std::pmr::vector<std::pmr::vector<AgentId>> rolls_; // Of each squad, in order.
};

} // namespace troupe::society

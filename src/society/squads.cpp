#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/validate.h>
#include <troupe/society/squads.h>

#include <algorithm>
#include <bit>

namespace troupe::society {

void Squads::enrol(AgentId agent, std::uint32_t squad) {
    rolls_.resize(names_.size());
    rolls_[squad].insert(std::ranges::lower_bound(rolls_[squad], agent), agent);
}

void Squads::join(AgentId agent, std::string_view squad, bool leads) {
    if (const Member* const own = find(agent)) {
        std::erase(rolls_[own->squad], agent);
        remove_slot(slots_.remove(agent), members_);
    }
    if (squad.empty()) return;
    const auto [entry, is_new] = numbers_.try_emplace(std::string{squad}, static_cast<std::uint32_t>(names_.size()));
    if (is_new) names_.emplace_back(squad);
    slots_.add(agent);
    members_.push_back({.squad = entry->second, .leads = leads});
    enrol(agent, entry->second);
}

void Squads::set_down(AgentId agent, bool is_down) {
    if (Member* const own = member(agent)) *own = {.squad = own->squad, .leads = own->leads, .is_down = is_down};
}

void Squads::take_role(AgentId agent, std::uint32_t roles) {
    constexpr std::uint32_t most = 64;
    Member* const own = member(agent);
    if (own == nullptr || own->is_down) return;
    std::uint64_t taken = 0;
    for_each_mate(agent,
                  [&](AgentId, const Member& mate) { taken |= mate.role < most ? std::uint64_t{1} << mate.role : 0; });
    const auto first_free = static_cast<std::uint32_t>(std::countr_one(taken));
    own->role = first_free < std::min(roles, most) ? first_free : no_role;
}

void Squads::claim(AgentId agent, std::optional<Vec3> spot, float radius) {
    Member* const own = member(agent);
    if (own == nullptr || own->is_down) return;
    own->spot = spot;
    if (!spot) return;
    for_each_mate(agent, [&](AgentId, const Member& mate) {
        if (mate.spot && distance(*mate.spot, *spot) <= radius) own->spot.reset();
    });
}

void Squads::share_out(AgentId agent, std::span<const AgentId> targets) {
    Member* const own = member(agent);
    if (own == nullptr || own->is_down) return;
    const auto burden = [&](AgentId target) {
        std::size_t pursuers = 0;
        for_each_mate(agent, [&](AgentId, const Member& mate) { pursuers += mate.quarry == target ? 1 : 0; });
        return std::pair{pursuers, target != own->quarry};
    };
    own->quarry = targets.empty() ? AgentId{} : std::ranges::min(targets, {}, burden);
}

std::string_view Squads::name(AgentId agent) const {
    const Member* const own = find(agent);
    return own != nullptr ? std::string_view{names_[own->squad]} : std::string_view{};
}

void Squads::for_each_mate(AgentId agent, FunctionRef<void(AgentId, const Member&)> visit) const {
    const Member* const own = find(agent);
    if (own == nullptr) return;
    for (const AgentId other : rolls_[own->squad]) {
        if (const Member& mate = members_[slots_.find(other)]; other != agent && !mate.is_down) visit(other, mate);
    }
}

AgentId Squads::leader(AgentId agent) const {
    const Member* const own = find(agent);
    AgentId first = own != nullptr && own->leads && !own->is_down ? agent : AgentId{};
    for_each_mate(agent, [&](AgentId other, const Member& mate) {
        if (mate.leads && (!first || other < first)) first = other;
    });
    return first;
}

void Squads::describe(AgentId agent, Describer& describer) const {
    const Member* const own = find(agent);
    if (own == nullptr) return;
    describer.group("squad", [&] {
        describer("name", name(agent));
        describer("leader", leader(agent));
        describer("role", own->role != no_role ? std::optional{own->role} : std::nullopt);
        describer("spot", own->spot);
        describer("quarry", own->quarry);
    });
}

void Squads::save(Writer& writer) const {
    writer("names", names_);
    writer.group("slots", [&] { slots_.save(writer); });
    writer("members", members_);
}

void Squads::load(Reader& reader, const Entities& entities) {
    reader("names", names_);
    reader.group("slots", [&] { slots_.load(reader, entities); });
    reader("members", members_);
    const auto is_sound = [&](const Member& one) { return one.squad < names_.size() && validate(one); };
    if (!reader.require(members_.size() == slots_.size() && std::ranges::all_of(members_, is_sound),
                        "its squads are damaged"))
        return;
    for (std::uint32_t number = 0; number < names_.size(); ++number) numbers_.try_emplace(names_[number], number);
    for (std::size_t slot = 0; slot < members_.size(); ++slot) enrol(slots_.ids()[slot], members_[slot].squad);
}

} // namespace troupe::society

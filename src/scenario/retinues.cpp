#include "retinues.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <map>

namespace troupe::scenario {
namespace {

using RolesByAgent = std::map<std::string, const Role*>;

void check_formation(const Stated<motion::FormationDef>& formation, Problems& problems) {
    if (formation.value.shape == motion::Shape::custom && formation.value.places.empty())
        problems.error(formation.origin, "a custom formation needs 'places', such as [{ right = 1, back = 2 }]");
}

void report_unknown_leader(const Stated<std::string>& name, const RolesByAgent& cast, Problems& problems) {
    std::vector<std::string_view> known;
    known.reserve(cast.size());
    for (const auto& entry : cast) known.push_back(entry.first);
    problems.error(name.origin, fmt::format("no agent is named '{}'{}", name.value, did_you_mean(name.value, known)));
}

bool follows_itself(const Role& role, const RolesByAgent& cast, std::size_t longest_chain) {
    const Role* above = &role;
    for (std::size_t i = 0; i < longest_chain && above->follows; ++i) {
        const auto found = cast.find(above->follows->value);
        if (found == cast.end()) return false;
        above = found->second;
        if (above == &role) return true;
    }
    return false;
}

} // namespace

void check_retinues(std::span<const Stated<Role>> roles, Problems& problems) {
    RolesByAgent cast;
    const bool has_followers = std::ranges::any_of(roles, [](const auto& one) { return !!one.value.follows; });
    for (const auto& [role, origin] : roles) {
        if (role.formation) check_formation(*role.formation, problems);
        if (!has_followers) continue;
        for (std::string& name : role.names()) cast.emplace(std::move(name), &role);
    }
    std::map<std::string_view, std::size_t> followers;
    for (const auto& [role, origin] : roles) {
        if (!role.follows) continue;
        const auto& [leader, line] = *role.follows;
        constexpr std::size_t most = motion::FormationDef::max_followers;
        followers[leader] += static_cast<std::size_t>(role.count.value_or(1));
        if (role.go_to)
            problems.error(role.go_to->origin,
                           fmt::format("'{}' follows '{}', so it cannot have 'go_to' too", role.name, leader));
        if (!cast.contains(leader)) {
            report_unknown_leader(*role.follows, cast, problems);
        } else if (follows_itself(role, cast, roles.size())) {
            problems.error(line, fmt::format("'{}' cannot follow '{}': that makes a circle", role.name, leader));
        } else if (followers[leader] > most) {
            problems.error(line, fmt::format("'{}' can have at most {} followers", leader, most));
        }
    }
}

} // namespace troupe::scenario

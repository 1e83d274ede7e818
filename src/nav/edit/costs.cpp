// Areas and profiles.
#include "edit/editing.h"

#include <troupe/core/validate.h>

#include <fmt/core.h>

namespace troupe::nav {
namespace {

// Each replaces the one of its name, or goes at the end, so that ids last.
template <class Def>
Result<void> put_by_name(std::string_view kind, const std::vector<Def>& given, std::size_t most,
                         std::vector<Def>& list) {
    for (const Def& def : given) {
        if (def.name.empty()) return Error{fmt::format("every {} needs a name", kind)};
        if (std::ranges::count(given, def.name, &Def::name) > 1) {
            return Error{fmt::format("the {} '{}' is given twice", kind, def.name)};
        }
        if (const auto valid = validate(def); !valid) {
            return Error{fmt::format("in the {} '{}': {}", kind, def.name, valid.error().cause())};
        }
        const auto known = std::ranges::find(list, def.name, &Def::name);
        (known != list.end() ? *known : list.emplace_back()) = def;
        if (list.size() > most) return Error{fmt::format("a navmesh can have at most {} {}s", most, kind)};
    }
    return {};
}

Result<void> check_profile(const Contents& contents, const ProfileDef& profile) {
    std::vector<std::string_view> names{profile.closed.begin(), profile.closed.end()};
    for (const AreaCost& cost : profile.costs) names.emplace_back(cost.area);
    for (const std::string_view name : names) {
        if (const auto area = find_area(contents, name); !area) {
            return Error{fmt::format("in the profile '{}': {}", profile.name, area.error().cause())};
        }
        if (std::ranges::count(names, name) > 1) {
            return Error{fmt::format("the profile '{}' names the area '{}' twice", profile.name, name)};
        }
    }
    return {};
}

} // namespace

Result<void> edit_costs(const NavMeshEdit& edit, Contents& contents) {
    Result<void> done = put_by_name("area", edit.areas, max_areas, contents.areas);
    if (done) done = put_by_name("profile", edit.profiles, max_profiles, contents.profiles);
    for (const ProfileDef& profile : edit.profiles) {
        if (done) done = check_profile(contents, profile);
    }
    return done;
}

Result<AreaId> find_area(const Contents& contents, std::string_view name) {
    const auto found = std::ranges::find(contents.areas, name, &AreaDef::name);
    if (found == contents.areas.end()) return unknown_name("area", name, contents.areas, &AreaDef::name);
    return static_cast<AreaId>(found - contents.areas.begin());
}

std::array<float, max_areas> costs_for(const Contents& contents, const ProfileDef& profile) {
    std::array<float, max_areas> costs{};
    costs.fill(infinity);
    for (std::size_t index = 0; index < contents.areas.size(); ++index) {
        const AreaDef& area = contents.areas[index];
        if (const auto own = std::ranges::find(profile.costs, area.name, &AreaCost::area); own != profile.costs.end()) {
            costs[index] = own->cost;
        } else if (!area.closed && std::ranges::count(profile.closed, area.name) == 0) {
            costs[index] = area.cost;
        }
    }
    return costs;
}

} // namespace troupe::nav

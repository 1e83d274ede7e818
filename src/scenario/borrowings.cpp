#include "borrowings.h"

#include "casting.h"

#include <troupe/core/text.h>
#include <troupe/scenario/cryengine.h>

#include <fmt/core.h>

#include <set>

namespace troupe::scenario {
namespace {

template <class Named>
std::string suggest(std::string_view name, const std::vector<Named>& all) {
    std::vector<std::string_view> known(all.size());
    std::ranges::transform(all, known.begin(), &Named::name);
    return did_you_mean(name, known);
}

template <class Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
    const auto found = std::ranges::find(all, to_lower(name), [](const Named& one) { return to_lower(one.name); });
    return found != all.end() ? &*found : nullptr;
}

void suggest_to_navmesh(Node& root, const CryAgentType& type, const Origin& origin) {
    if (root.find("navmesh") == nullptr) root.children.push_back({.key = "navmesh", .origin = origin});
    Node& table = *std::ranges::find(root.children, "navmesh", &Node::key);
    const auto offer = [&](const char* key, std::optional<float> value) {
        if (value && table.kind == Node::Kind::table && table.find(key) == nullptr)
            table.children.push_back({.kind = Node::Kind::number, .key = key, .origin = origin, .number = *value});
    };
    offer("radius", type.size.radius);
    offer("height", type.size.height);
    offer("climb", type.size.climb);
    offer("slope", type.size.slope);
    offer("cell", type.cell);
    offer("wade", type.wade);
}

} // namespace

std::optional<std::string> borrow_navigation(Node& root, Problems& problems) {
    const Node* const file = root.find("navigation");
    const Node* const wanted = root.find("agent_type");
    if (file == nullptr && wanted != nullptr)
        problems.error(wanted->origin, "'agent_type' needs a file in 'navigation'");
    if (file == nullptr || file->text.empty()) return std::nullopt;
    auto path = find_file({file->text, file->origin}, problems);
    if (!path) return std::nullopt;
    const auto types = read_cry_navigation(*path, &problems.report());
    if (!types) {
        problems.report().add(types.error());
    } else if (const CryAgentType* type = wanted != nullptr ? find_named(*types, wanted->text) : &types->front()) {
        suggest_to_navmesh(root, *type, Origin{file->origin});
    } else {
        problems.error(wanted->origin, fmt::format("'{}' has no agent type '{}'{}", file->text, wanted->text,
                                                   suggest(wanted->text, *types)));
    }
    return path;
}

std::optional<std::string> borrow_factions(Script& script, Problems& problems) {
    const Stated<std::string>& file = script.factions.file;
    auto path = file.value.empty() ? std::nullopt : find_file(file, problems);
    if (!path) return std::nullopt;
    const auto factions = read_cry_factions(*path, &problems.report());
    if (!factions) {
        problems.report().add(factions.error());
        return path;
    }
    std::set<std::string> names;
    for (auto& [role, origin] : script.agents) {
        if (role.faction.empty()) continue;
        if (const CryFaction* known = find_named(*factions, role.faction)) {
            role.faction = known->name;
        } else {
            problems.warning(origin, fmt::format("the faction '{}' is not declared in '{}'{}", role.faction, file.value,
                                                 suggest(role.faction, *factions)));
        }
        names.insert(role.faction);
    }
    for (const CryFaction& faction : *factions) names.insert(faction.name);
    for (const CryFaction& faction : *factions) {
        for (const std::string& other : names) {
            if (other != faction.name) script.stances.push_back({faction.name, other, faction.usual});
        }
        for (const auto& [other, attitude] : faction.reactions)
            script.stances.push_back({faction.name, other, attitude});
    }
    return path;
}

} // namespace troupe::scenario

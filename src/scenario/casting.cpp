#include "casting.h"

#include "air.h"
#include "places.h"

#include <troupe/brain/compile.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <filesystem>
#include <map>

namespace troupe::scenario {
namespace {

namespace fs = std::filesystem;
using brain::Type;

fs::path to_path(std::string_view utf8) { return std::u8string{utf8.begin(), utf8.end()}; }

std::string suggest_file(const fs::path& missing) {
    constexpr std::size_t max_compared = 2000;
    const auto name_of_file = [](const fs::path& path) {
        const std::u8string name = path.filename().u8string();
        return std::string{name.begin(), name.end()};
    };
    std::vector<std::string> names;
    std::error_code failure;
    for (fs::directory_iterator entry{missing.parent_path() / ".", failure};
         entry != fs::directory_iterator{} && names.size() < max_compared; entry.increment(failure)) {
        names.push_back(name_of_file(entry->path()));
    }
    std::ranges::sort(names);
    return did_you_mean(name_of_file(missing), std::vector<std::string_view>{names.begin(), names.end()});
}

/// A value that needs no name looked up; unset if the node holds none of these types.
brain::Value literal_value(const Node& node, brain::TypeSet types) {
    if (node.kind == Node::Kind::boolean && types.has(Type::boolean)) return node.integer != 0;
    if (node.kind == Node::Kind::integer && types.has(Type::integer)) return node.integer;
    if (const auto point = point_in(node); point && types.has(Type::vector)) return *point;
    const auto number = number_in(node);
    if (number && types.has(Type::number) && std::abs(*number) <= std::numeric_limits<float>::max()) return *number;
    return {};
}

std::string suggest_key(std::string_view name, const brain::Tree& tree) {
    std::vector<std::string_view> known;
    for (const brain::Key& key : tree.keys()) known.push_back(key.name);
    return did_you_mean(name, known);
}

} // namespace

std::optional<std::string> find_file(const Stated<std::string>& name, Problems& problems) {
    std::string path = path_beside(problems.file(), name.value);
    std::error_code ignored;
    const fs::file_status status = fs::status(to_path(path), ignored);
    if (status.type() != fs::file_type::not_found && !fs::is_directory(status)) return path;
    problems.error(name.origin,
                   fmt::format("there is no file '{}'{}", path, fs::exists(status) ? "" : suggest_file(to_path(path))));
    return std::nullopt;
}

Casting::Casting(const Script& script, const brain::Registry& nodes, Problems& problems)
    : script_(&script), problems_(&problems) {
    std::map<std::string, brain::Tree> compiled{{"", brain::Tree{}}};
    for (const auto& object : script.living.objects) agent_names_.insert(object.value.def.name);
    for (const auto& [role, origin] : script.agents) {
        for (std::string& name : role.names()) agent_names_.insert(std::move(name));
        const auto [entry, is_new] = compiled.try_emplace(role.behavior.value);
        if (const auto path = is_new ? find_file(role.behavior, problems) : std::nullopt) {
            const auto tree = brain::compile_file(*path, nodes, &problems.report());
            if (tree && tree->is_flow_graph()) {
                problems.error(role.behavior.origin,
                               fmt::format("'{}' is a flow graph; list it in 'flows'", role.behavior.value));
            } else if (tree) {
                entry->second = *tree;
            }
            if (!tree) problems.report().add(tree.error());
        }
        trees_.push_back(entry->second);
    }
    for (std::size_t i = 0; i < trees_.size(); ++i) initial_keys(script.agents[i].value, trees_[i], nullptr);
}

std::optional<InitialKey> Casting::named_value(const Node& node, brain::TypeSet types, const NavMesh* mesh) const {
    if (node.kind != Node::Kind::text) return std::nullopt;
    if (types.has(Type::agent) && agent_names_.contains(node.text)) return InitialKey{.agent = node.text};
    if (types.has(Type::vector)) {
        if (mesh == nullptr) return InitialKey{};
        if (const Marker* marker = mesh->find_marker(node.text)) return InitialKey{.value = marker->position};
    }
    return types.has(Type::name) ? std::optional{InitialKey{.value = node.text}} : std::nullopt;
}

void Casting::report_misfit(const Node& node, brain::TypeSet types, const NavMesh* mesh) {
    const bool takes_agent = types.has(Type::agent);
    const bool takes_marker = types.has(Type::vector) && mesh != nullptr;
    if (node.kind != Node::Kind::text || !(takes_agent || takes_marker)) {
        problems_->error(node.origin, fmt::format("the key '{}' is of type {}, so it cannot be {}", node.key,
                                                  types.text(), shown(node)));
        return;
    }
    std::vector<std::string_view> known = takes_marker ? marker_names(*mesh) : std::vector<std::string_view>{};
    if (takes_agent) known.insert(known.end(), agent_names_.begin(), agent_names_.end());
    const std::string_view either = takes_marker ? "agent or marker" : "agent";
    problems_->error(node.origin, fmt::format("no {} is named '{}'{}", takes_agent ? either : "marker", node.text,
                                              did_you_mean(node.text, known)));
}

std::vector<InitialKey> Casting::initial_keys(const Role& role, const brain::Tree& tree, const NavMesh* mesh) {
    std::vector<InitialKey> keys;
    if (!tree) return keys;
    for (const Node& node : role.blackboard.children) {
        const brain::Key* key = tree.find_key(node.key);
        if (key == nullptr) {
            problems_->error(node.origin, fmt::format("'{}' has no key '{}'{}", role.behavior.value, node.key,
                                                      suggest_key(node.key, tree)));
        } else if (brain::Value value = literal_value(node, key->types); value.is_set()) {
            keys.push_back({.key = node.key, .value = std::move(value), .origin = node.origin});
        } else if (const auto named = named_value(node, key->types, mesh)) {
            keys.push_back({.key = node.key, .value = named->value, .agent = named->agent, .origin = node.origin});
        } else {
            report_misfit(node, key->types, mesh);
        }
    }
    return keys;
}

std::vector<Part> Casting::place(const NavMesh& mesh, const FlightVolume& air) {
    const NavMesh unlocked = with_links_open(mesh);
    std::vector<Part> parts;
    for (std::size_t i = 0; i < trees_.size(); ++i) {
        const auto& [role, origin] = script_->agents[i];
        Places places{mesh, unlocked, air, role, *problems_};
        Part& part = parts.emplace_back(
            Part{.names = role.names(), .keys = initial_keys(role, trees_[i], &mesh), .origin = origin});
        part.profile = places.profile();
        const AgentSize size = mesh.with_profile(part.profile).agent_size();
        part.place = places.start().value_or(Location{});
        part.def = {.name = role.name,
                    .position = places.start_in_air(),
                    .facing = places.facing(),
                    .max_speed = role.speed,
                    .radius = role.radius ? role.radius->value : size.radius,
                    .height = role.height.value_or(size.height),
                    .profile = role.profile.value,
                    .faction = role.faction,
                    .manners = role.manners(),
                    .senses = role.senses,
                    .behavior = trees_[i],
                    .gaits = role.gaits,
                    .crouch = role.crouch,
                    .host_driven = role.host_driven,
                    .animates_links = role.animates_links,
                    .performs_tasks = role.performs_tasks,
                    .flying = role.flying,
                    .template_name = role.name,
                    .routine = role.routine.value,
                    .prominence = role.prominence,
                    .squad = role.squad,
                    .leads = role.leads};
        part.relations = read_relations(role.relations, *problems_);
        if (role.fighter) part.def.fighter = role.fighter->value;
        if (role.acceleration) part.def.acceleration = role.acceleration->value;
        if (role.turn_rate) part.def.turn_rate = role.turn_rate->value;
        if (role.flying) part.def.radius = flyer_radius(*script_, role);
        if (role.go_to) part.goal = places.goal(*role.go_to);
        if (role.formation) part.formation = role.formation->value;
        if (role.follows) part.leader = role.follows->value;
        for (const Spot& spot : role.route) part.def.route.push_back(places.goal(spot));
        if (role.route.empty() && trees_[i].uses("FollowRoute")) {
            problems_->warning(role.behavior.origin,
                               fmt::format("'{}' has no route, so the FollowRoute in '{}' will always fail", role.name,
                                           role.behavior.value));
        }
        if (!role.flying && role.radius && role.radius->value > size.radius) {
            problems_->warning(
                role.radius->origin,
                fmt::format(
                    "'{}' is wider than the radius of {} m that the navmesh is baked for, so it will brush walls; "
                    "give it a profile with its radius",
                    role.name, size.radius));
        }
    }
    return parts;
}

} // namespace troupe::scenario

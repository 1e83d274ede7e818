#include "staging.h"

#include "places.h"

#include <troupe/brain/compile.h>
#include <troupe/core/text.h>
#include <troupe/nodes/detail/outlook.h>

#include <fmt/core.h>

#include <map>

namespace troupe::scenario {
namespace {

using Names = std::vector<std::string_view>;

/// None for a kind that only the game knows.
std::optional<Names> names_of(std::string_view kind, const Staging& staging, std::span<const Part> parts,
                              const NavMesh& mesh) {
    const Scenery& scenery = staging.scenery;
    Names names = kind == "place" || kind == "marker" ? marker_names(mesh) : Names{};
    bool is_known = kind == "marker";
    const auto add_if = [&](bool is_meant, const auto& items, const auto& name_of_item) {
        is_known = is_known || is_meant;
        for (const auto& item : is_meant ? std::span{items} : std::span{items}.first(0))
            names.emplace_back(name_of_item(item));
    };
    const auto stated_name = [](const auto& item) -> std::string_view { return item.value.name; };
    add_if(kind == "trigger" || kind == "place", scenery.triggers, stated_name);
    add_if(kind == "prop" || kind == "place", scenery.props, stated_name);
    add_if(kind == "kind", staging.living.kinds, stated_name);
    add_if(kind == "deed", staging.living.deeds, stated_name);
    add_if(kind == "place", staging.living.objects,
           [](const auto& object) -> std::string_view { return object.value.def.name; });
    for (const auto& stated : staging.living.kinds)
        add_if(kind == "behavior", stated.value.behaviors.children,
               [](const Node& node) -> std::string_view { return node.key; });
    add_if(kind == "template" || kind == "agent", parts,
           [](const Part& part) -> std::string_view { return part.def.name; });
    add_if(kind == "faction" || kind == "kind", parts,
           [](const Part& part) -> std::string_view { return part.def.faction; });
    add_if(kind == "weapon", staging.combat.weapons,
           [](const combat::WeaponDef& weapon) -> std::string_view { return weapon.name; });
    add_if(kind == "kind of move", staging.combat.moves,
           [](const combat::MoveDef& move) -> std::string_view { return move.asked_as(); });
    const auto own_name = [](const auto& item) -> std::string_view { return item.name; };
    add_if(kind == "skill", staging.rolled_effects, own_name);
    for (const Part& part : parts) {
        if (part.def.fighter) add_if(kind == "skill", part.def.fighter->skills, own_name);
    }
    add_if(kind == "profile", mesh.profiles(),
           [](const ProfileDef& profile) -> std::string_view { return profile.name; });
    for (const Part& part : kind == "agent" || kind == "place" ? parts : parts.first(0))
        names.insert(names.end(), part.names.begin(), part.names.end());
    for (std::size_t link = 0; kind == "link" && link < mesh.link_count(); ++link)
        names.emplace_back(mesh.link(static_cast<LinkId>(link)).name);
    return is_known || kind == "link" ? std::optional{names} : std::nullopt;
}

void check_sectors(std::span<const Stated<sense::SectorDef>> sectors, const Names& links, Problems& problems) {
    std::vector<sense::SectorDef> sound_ones;
    for (const auto& [sector, origin] : sectors) {
        const Result<void> sound = sense::Sectors::check(sector);
        sound ? sound_ones.push_back(sector) : problems.error(origin, sound.error().cause());
        if (!sector.link.empty() && std::ranges::count(links, sector.link) == 0)
            problems.error(origin,
                           fmt::format("there is no link '{}'{}", sector.link, did_you_mean(sector.link, links)));
    }
    if (sound_ones.size() != sectors.size() || sectors.size() < 2 || sectors.size() > sense::Sectors::max_count) return;
    const sense::Sectors joined{sound_ones};
    for (std::uint32_t sector = 0; sector < sectors.size(); ++sector) {
        if (joined.is_alone(sector))
            problems.warning(sectors[sector].origin, "this sector touches no other, so no sound floods in or out");
    }
}

} // namespace

void Staging::compile_flows(const Script& script, const brain::Registry& nodes, Problems& problems) {
    for (const Stated<std::string>& file : script.flows) {
        const auto path = find_file(file, problems);
        if (!path) continue;
        const auto graph = brain::compile_file(*path, nodes, &problems.report());
        if (!graph) {
            problems.report().add(graph.error());
        } else if (!graph->is_flow_graph()) {
            problems.error(file.origin,
                           fmt::format("'{}' is a behaviour, and 'flows' takes a <FlowGraph>", file.value));
        } else {
            flows.push_back({std::string{graph->name()}, *graph, file.origin});
        }
    }
}

void Staging::place_scenery(const Node& root, const NavMesh& mesh, Problems& problems) {
    TableReader reader{root, problems, mesh.markers()};
    scenery.fields(reader);
    living.place(mesh, problems);
    check_sectors(scenery.sectors, names_of("link", *this, {}, mesh).value_or(Names{}), problems);
    for (const auto& [pickup, origin] : scenery.pickups) {
        if (!mesh.locate(pickup.position, pickup.radius + mesh.agent_size().height))
            problems.warning(origin, fmt::format("the pickup '{}' is out of reach from any ground", pickup.name));
    }
}

void Staging::check_references(const brain::Tree& tree, std::span<const Part> parts, const NavMesh& mesh,
                               Report& report) const {
    std::map<std::string_view, std::optional<Names>> by_kind;
    for (const auto& [kind, name, file, line] : tree.references()) {
        if (!by_kind.contains(kind)) by_kind.emplace(kind, names_of(kind, *this, parts, mesh));
        const std::optional<Names>& known = by_kind.at(kind);
        const auto is_meant = [&, is_tag = kind == "marker", wanted = std::string_view{name}](std::string_view one) {
            return is_tag ? nodes::is_tagged(one, wanted) : one == wanted;
        };
        if (!known || std::ranges::any_of(*known, is_meant)) continue;
        std::string cause = fmt::format("the scenario has no {} '{}'{}", kind, name, did_you_mean(name, *known));
        // One tree serves many levels, and a host can bring agents and factions of its own.
        const bool is_certain = tree.is_flow_graph() && kind != "agent" && kind != "faction";
        is_certain ? report.error(file, line, std::move(cause)) : report.warning(file, line, std::move(cause));
    }
}

void Staging::set_up(World& world, std::span<const Part> parts, Problems& problems) const {
    const auto expect = [&](const auto& added, const Origin& origin) {
        if (!added) problems.error(origin, added.error().cause());
    };
    for (const auto& [trigger, origin] : scenery.triggers) expect(world.add_trigger(trigger), origin);
    for (const auto& [prop, origin] : scenery.props) expect(world.add_prop(prop), origin);
    for (const auto& [pickup, origin] : scenery.pickups) expect(world.add_pickup(pickup), origin);
    for (const auto& [occluder, origin] : scenery.occluders) expect(world.put_occluder(occluder), origin);
    for (const Flow& flow : flows) expect(world.add_flow(flow.name, flow.graph), flow.origin);
    if (problems.report().failed()) return;
    living.relate_objects(world, problems);
    for (const Part& part : parts) {
        for (const std::string& name : part.names) {
            if (!relate(world, world.find(name), part.relations, problems)) break;
        }
    }
}

} // namespace troupe::scenario

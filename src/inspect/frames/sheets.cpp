#include "sheets.h"

#include <troupe/brain/node.h>
#include <troupe/core/archive.h>
#include <troupe/world/probe.h>

#include <map>

namespace troupe::inspect {
namespace {

void give_ids(TreeSheet& sheet) {
    const std::uint64_t family = hash_bytes(as_bytes(sheet.name + (sheet.nodes.empty() ? "" : sheet.nodes[0].file)));
    std::map<std::uint64_t, std::uint32_t> twins;
    for (NodeSheet& node : sheet.nodes) {
        const std::uint64_t place = node.label.empty() && node.parent >= 0 ? sheet.nodes[node.parent].id : family;
        const std::uint64_t kind = hash_bytes(as_bytes(node.label), hash_bytes(as_bytes(node.type), place));
        node.id = static_cast<std::uint32_t>(kind) + twins[kind]++;
    }
}

// A bake takes it out of the markers. Several of that name are the corners of a pond, and no level.
void add_water_level(const Level& level, std::vector<Marker>& markers) {
    constexpr std::string_view name = "nav_water";
    if (std::ranges::count(level.markers, name, &Marker::name) == 1)
        markers.push_back(*std::ranges::find(level.markers, name, &Marker::name));
}

} // namespace

TreeSheet sheet_of(const brain::Tree& tree) {
    TreeSheet sheet{.name = std::string{tree.name()},
                    .is_flow_graph = tree.is_flow_graph(),
                    .wires = {tree.wires().begin(), tree.wires().end()}};
    for (std::uint32_t index = 0; index < tree.node_count(); ++index) {
        const brain::NodeView node = tree.node(index);
        sheet.nodes.push_back({.type = std::string{node.type},
                               .label = std::string{node.label},
                               .ports = std::string{node.ports},
                               .kind = std::string{name_of(node.kind)},
                               .parent = node.parent != brain::NodeView::none ? static_cast<int>(node.parent) : -1,
                               .file = std::string{node.file.substr(node.file.find_last_of("/\\") + 1)},
                               .line = node.line,
                               .watches = tree.watched_keys(index),
                               .inputs = {node.inputs.begin(), node.inputs.end()},
                               .outputs = {node.outputs.begin(), node.outputs.end()}});
    }
    for (const brain::Key& key : tree.keys()) sheet.keys.push_back({key.name, key.types.text(), key.choices});
    give_ids(sheet);
    sheet.id = std::to_string(hash_fields(sheet));
    return sheet;
}

Stage stage_of(World& world, const Presentation& presentation) {
    const bool is_player_there = world.find(play::player_name) || Probe{world}.respawn_tick(play::player_name);
    const auto phases = enum_names(Phase{});
    const std::span<const Marker> markers = world.navmesh().markers();
    const society::Customs& customs = Probe{world}.def().customs;
    Stage stage{.title = presentation.title,
                .game = presentation.game,
                .tick_rate = world.tick_rate(),
                .has_player = presentation.rules != nullptr && presentation.rules->has_player() && is_player_there,
                .has_calendar = !customs.routines.empty() || customs.calendar.night_light,
                .has_nights = customs.calendar.night_light.has_value(),
                .phases = {phases.begin(), phases.end()},
                .weapons = world.combat().rules().weapons,
                .markers = {markers.begin(), markers.end()},
                .geometry = world.navmesh().geometry()};
    if (const auto& level = presentation.level; level && level->geometry.check()) {
        const bool is_known = stage.geometry && stage.geometry->vertices == level->geometry.vertices &&
                              stage.geometry->indices == level->geometry.indices;
        if (!is_known) stage.geometry = Shared<Geometry>{level, &level->geometry};
        stage.materials = level->materials;
        stage.material_of = level->material_of;
        add_water_level(*level, stage.markers);
    }
    return stage;
}

} // namespace troupe::inspect

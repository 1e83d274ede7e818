#include "casting.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

namespace troupe::scenario {
namespace {

constexpr float max_points = 100'000;

const Node* find_text(const Node& node, std::string_view text) {
    if (node.kind == Node::Kind::text && node.text == text) return &node;
    for (const Node& child : node.children) {
        if (const Node* const found = find_text(child, text)) return found;
    }
    return nullptr;
}

/// At the line of the first name that the cause quotes.
void blame(const Node& table, const std::string& cause, Problems& problems) {
    const std::size_t from = cause.find('\'') + 1;
    const Node* const named = find_text(table, std::string_view{cause}.substr(from, cause.find('\'', from) - from));
    problems.error(named != nullptr ? named->origin : table.origin, cause);
}

void check_names(const Script& script, const Node& table, Problems& problems) {
    const WavePlan& plan = script.waves->value.plan;
    const auto check = [&](std::string_view what, const auto& stated, const std::string& name) {
        std::vector<std::string_view> known(stated.size());
        std::ranges::transform(stated, known.begin(),
                               [](const auto& one) -> std::string_view { return one.value.name; });
        if (std::ranges::count(known, name) == 0)
            blame(table, fmt::format("there is no {} '{}'{}", what, name, did_you_mean(name, known)), problems);
    };
    if (plan.template_name.empty()) problems.error(script.waves->origin, "'template' is missing");
    std::vector<std::string> templates{plan.template_name, plan.boss_template};
    for (const spawn::TraitDef& trait : plan.roster.traits)
        std::ranges::transform(trait.options, std::back_inserter(templates), &spawn::Option::template_name);
    for (const std::string& name : templates) {
        if (!name.empty()) check("[[agents]] table", script.agents, name);
    }
    for (const auto& [role, origin] : script.agents) {
        if (role.fighter && role.fighter->value.respawn && std::ranges::count(templates, role.name) > 0)
            problems.error(role.fighter->origin, fmt::format("'{}' rises in waves, so it cannot respawn", role.name));
    }
    for (const spawn::CarrierDef& carrier : plan.roster.carriers) check("weapon", script.weapons, carrier.name);
}

void add_grid(std::vector<Vec3>& points, const StatedWaves& waves, const NavMesh& mesh, Problems& problems) {
    Bounds box;
    for (const Vec3 corner : waves.grid->value.corners) box.include(corner);
    const float columns = std::floor(box.size().x / waves.spacing + 1e-3f) + 1;
    const float rows = std::floor(box.size().z / waves.spacing + 1e-3f) + 1;
    if (columns * rows > max_points)
        return problems.error(waves.grid->origin, "the grid has over 100000 points; give it a wider 'spacing'");
    for (int row = 0; row < static_cast<int>(rows); ++row) {
        for (int column = 0; column < static_cast<int>(columns); ++column) {
            const Vec3 point = box.min + Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * waves.spacing;
            const std::optional<Location> ground = mesh.locate(point, box.size().y + 0.5f);
            if (ground && length(flat(mesh.position(*ground) - point)) < 0.1f) points.push_back(mesh.position(*ground));
        }
    }
}

} // namespace

std::optional<std::string> read_waves(Script& script, const Node& root, Problems& problems) {
    if (!script.waves) return std::nullopt;
    const Node& table = *root.find("waves");
    check_names(script, table, problems);
    StatedWaves& waves = script.waves->value;
    spawn::GeneratorDef& roster = waves.plan.roster;
    auto path = waves.types.value.empty() ? std::nullopt : find_file(waves.types, problems);
    if (waves.types.value.empty() && !problems.report().failed())
        problems.error(waves.types.origin, "'types' is empty");
    if (!path) return std::nullopt;
    std::vector<std::string> stats(roster.stats.size());
    std::ranges::transform(roster.stats, stats.begin(), &spawn::StatDef::name);
    const Result<Bytes> file = read_file(*path);
    auto types = file ? spawn::read_types(*file, stats, *path) : file.error().at(*path);
    if (!types) {
        problems.report().add(types.error());
        return path;
    }
    roster.types = std::move(*types);
    if (const auto generator = waves.plan.generator(); !generator) {
        for (const Diagnostic& mistake : generator.error().diagnostics()) blame(table, mistake.cause, problems);
    }
    return path;
}

std::optional<WavePlan> place_waves(const Script& script, const Node& root, const NavMesh& mesh, Problems& problems) {
    if (!script.waves) return std::nullopt;
    StatedWaves placed;
    ValueReader{*root.find("waves"), "waves", problems, mesh.markers()}.read(placed);
    placed.plan.roster = script.waves->value.plan.roster;
    std::vector<Vec3>& points = placed.plan.waves.points;
    for (const Vec3 point : points) {
        if (const auto ground = mesh.snap(point); !ground) problems.error(script.waves->origin, ground.error().cause());
    }
    if (placed.grid) add_grid(points, placed, mesh, problems);
    if (const auto sound = spawn::Director::check(placed.plan.waves); !sound)
        problems.error(script.waves->origin,
                       sound.error().cause() + (points.empty() ? ": give 'points', or a 'grid' over some ground" : ""));
    return placed.plan;
}

} // namespace troupe::scenario

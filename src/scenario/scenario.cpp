#include "air.h"
#include "borrowings.h"
#include "ground.h"
#include "overrides.h"
#include "populate.h"
#include "shorthand.h"
#include "staging.h"

#include <troupe/brain/compile.h>
#include <troupe/collision/level_collision.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>
#include <troupe/scenario/nodes.h>
#include <troupe/scenario/queries.h>
#include <troupe/scenario/scenario.h>

#include <map>

namespace troupe::scenario {
namespace {

/// Everything that has been reported, once there is an error among it.
Error failure(Problems& problems) { return problems.report().finish().error(); }

constexpr std::string_view generated = "generated";

brain::Value value_of(const Node* node) {
    if (node == nullptr) return {};
    if (node->kind == Node::Kind::boolean) return node->integer != 0;
    if (node->kind == Node::Kind::integer) return node->integer;
    if (const std::optional<Vec3> point = point_in(*node)) return *point;
    return node->kind == Node::Kind::number ? brain::Value{std::clamp(node->number, -1e38, 1e38)}
                                            : brain::Value{node->text};
}

/// Null, with an error, if it cannot be made.
std::shared_ptr<const MadeLevel> make_level(const Script& script, const LoadOptions& options, Problems& problems) {
    const auto variables = [&](std::string_view name) { return value_of(script.variables.find(name)); };
    auto made =
        options.make_level ? options.make_level(script.game, variables) : Error{"this program generates no levels"};
    if (made) return std::make_shared<const MadeLevel>(std::move(*made));
    problems.error(script.level.origin, made.error().cause());
    return nullptr;
}

} // namespace

struct Scenario::State {
    brain::Registry nodes;
    WorldDef world;
    std::optional<collision::LevelCollision> collision;
    std::vector<Stance> stances;
    std::vector<Part> parts;
    Staging staging;
    std::vector<std::string> scripts;
    level::ImportDef import;
    std::shared_ptr<const MadeLevel> made;
    std::string game;
    Node variables;
    std::vector<std::string> files;
    std::size_t fixed_files = 0; ///< The first few, which are no behaviours.

    brain::Registry nodes_with(std::span<const std::string> paths, Report& report) const {
        brain::Registry all = nodes;
        for (const std::string& path : paths) {
            const auto text = read_text_file(path);
            if (!text) report.add(text.error().at(path));
            if (text && !all.load(path, *text, report))
                report.error(path, 0, "a script is a .lua file, or a .toml file of queries");
        }
        return all;
    }

    void for_each_tree(FunctionRef<void(brain::Tree&)> visit) {
        for (Part& part : parts) {
            if (part.def.behavior) visit(part.def.behavior);
        }
        for (Staging::Flow& flow : staging.flows) visit(flow.graph);
        for (society::KindDef& kind : world.customs.kinds) {
            for (society::BehaviorDef& behavior : kind.behaviors) visit(behavior.tree);
        }
    }

    void list_behavior_files() {
        files.resize(fixed_files);
        for_each_tree([&](const brain::Tree& tree) {
            for (const std::string& file : tree.files()) {
                if (std::ranges::count(files, file) == 0) files.push_back(file);
            }
        });
    }

    void check_references(Report& report) {
        std::set<const brain::detail::Program*> checked;
        for_each_tree([&](const brain::Tree& tree) {
            if (checked.insert(tree.program()).second) staging.check_references(tree, parts, world.navmesh, report);
        });
    }

    Result<void> use_map(const NavMesh& mesh) {
        world.navmesh = mesh;
        if (!mesh.geometry()) return {};
        auto solids = collision::LevelCollision::create(mesh.geometry());
        if (!solids) return solids.error();
        world.collision_follows_origin = false;
        world.collision = &collision.emplace(std::move(*solids));
        return {};
    }
};

Scenario::Scenario(std::unique_ptr<State> state) : state_(std::move(state)) {}
Scenario::Scenario(Scenario&&) noexcept = default;
Scenario& Scenario::operator=(Scenario&&) noexcept = default;
Scenario::~Scenario() = default;

Result<Scenario> Scenario::load(std::string_view path, const LoadOptions& options) {
    auto root = read_document(path);
    if (!root) return root.error();
    Problems problems{path};
    std::vector<std::string> query_overrides;
    for (const std::string& setting : options.overrides)
        setting.starts_with("queries.") ? query_overrides.push_back(setting)
                                        : apply_override(*root, qualified(*root, setting, problems), problems);
    expand_shorthand(*root, problems);
    const auto navigation = borrow_navigation(*root, problems);
    Script script = read_script(*root, problems);
    const auto factions = borrow_factions(script, problems);
    const auto types = read_waves(script, *root, problems);
    check_ground_names(*root, problems);
    // An empty name is a mistake of its own only if the reader found none.
    const bool names_level = !script.level.value.empty() || !problems.report().failed();
    const bool is_generated = script.level.value == generated;
    const auto level = is_generated  ? std::optional{script.level.value}
                       : names_level ? find_file(script.level, problems)
                                     : std::nullopt;
    auto state = std::make_unique<State>();
    state->nodes = options.nodes != nullptr ? *options.nodes : all_nodes();
    if (!query_overrides.empty()) add_query_files(state->nodes, query_overrides);
    for (const Stated<std::string>& file : script.scripts) {
        if (const auto found = find_file(file, problems)) state->scripts.push_back(*found);
    }
    const brain::Registry nodes = state->nodes_with(state->scripts, problems.report());
    Casting casting{script, nodes, problems};
    state->staging.compile_flows(script, nodes, problems);
    script.world.customs = script.living.customs(nodes, problems);
    state->staging.living = script.living;
    state->staging.combat = script.world.combat;
    if (script.waves) state->staging.rolled_effects = script.waves->value.plan.roster.effects;
    state->game = script.game;
    state->import = script.navmesh.import;
    state->variables = script.variables;
    if (is_generated && !problems.report().failed()) state->made = make_level(script, options, problems);
    if (!level || problems.report().failed()) return failure(problems);

    state->world = script.world;
    state->world.scheduler = options.workshop.scheduler;
    const Workshop workshop{options.workshop.scheduler, options.workshop.progress, &problems.report()};
    const auto mesh = open_ground({*level, state->made.get(), options.cache}, *root, script, workshop, problems);
    if (!mesh) return failure(problems);
    if (const auto used = state->use_map(*mesh); !used) {
        problems.report().add(used.error().at(*level));
        return failure(problems);
    }
    const auto air = bake_air(script, *mesh, workshop, problems);
    if (!air) return failure(problems);
    state->world.flight_volume = *air;
    state->parts = casting.place(*mesh, *air);
    state->staging.place_scenery(*root, *mesh, problems);
    std::ranges::transform(state->staging.scenery.sectors, std::back_inserter(state->world.sectors),
                           &Stated<sense::SectorDef>::value);
    state->world.waves = place_waves(script, *root, *mesh, problems);
    state->check_references(problems.report());
    if (const auto cast = problems.report().finish(options.workshop.warnings); !cast) return cast.error();

    state->stances = script.stances;
    state->files = {std::string{path}, *level};
    for (const auto& borrowed : {navigation, factions, types}) {
        if (borrowed) state->files.push_back(*borrowed);
    }
    std::ranges::copy(state->scripts, std::back_inserter(state->files));
    state->fixed_files = state->files.size();
    state->list_behavior_files();
    Scenario scenario{std::move(state)};
    for (const std::string& setting : query_overrides) {
        const std::string_view name = std::string_view{setting}.substr(8, setting.find_first_of(".=", 8) - 8);
        if (const auto query = scenario.query(name); !query) return query.error().at(path);
    }
    return scenario;
}

Result<World> Scenario::create_world(std::optional<std::uint64_t> seed, std::pmr::memory_resource* memory) const {
    WorldDef def = state_->world;
    def.seed = seed.value_or(def.seed);
    def.memory = memory;
    Problems problems{state_->files.front()};
    auto world = World::create(def);
    if (!world) return world.error().at(problems.file());
    for (const Stance& stance : state_->stances) {
        const auto set = world->set_attitude(stance.faction, stance.towards, stance.attitude);
        if (!set) return set.error().at(problems.file());
    }
    state_->staging.living.add_objects(*world, problems);
    populate(*world, state_->parts, def.seed, problems);
    state_->staging.set_up(*world, state_->parts, problems);
    if (problems.report().failed()) return failure(problems);
    return world;
}

Result<std::vector<brain::Restart>> Scenario::reload(World& world, Report* warnings) {
    Report report;
    std::map<std::string, brain::Tree> trees;
    const brain::Registry nodes = state_->nodes_with(state_->scripts, report);
    state_->for_each_tree([&](const brain::Tree& old) {
        const std::string& path = old.files().front();
        if (trees.contains(path)) return;
        const auto tree = brain::compile_file(path, nodes, &report);
        trees.emplace(path, tree ? *tree : brain::Tree{});
        if (!tree) return report.add(tree.error());
        if (tree->is_flow_graph() != old.is_flow_graph())
            report.error(path, 1, "a behaviour and a flow graph cannot replace each other");
        state_->staging.check_references(*tree, state_->parts, navmesh(), report);
    });
    if (const auto sound = report.finish(warnings); !sound) return sound.error();

    std::vector<brain::Restart> restarts;
    for (const auto& [path, tree] : trees) std::ranges::move(world.reload_behavior(tree), std::back_inserter(restarts));
    state_->for_each_tree([&](brain::Tree& tree) { tree = trees.at(tree.files().front()); });
    state_->list_behavior_files();
    return restarts;
}

Result<query::Query> Scenario::query(std::string_view name) const {
    std::vector<std::string> paths{state_->files.begin() + 2, state_->files.end()};
    std::erase_if(
        paths, [](const std::string& path) { return extension_of(path) != ".toml" && extension_of(path) != ".lua"; });
    Report report;
    const brain::Registry nodes = state_->nodes_with(paths, report);
    std::vector<std::string_view> known;
    if (const auto* library = nodes.asset<query::Library>()) {
        if (const auto found = library->queries.find(name); found != library->queries.end()) return found->second;
        for (const auto& entry : library->queries) known.emplace_back(entry.first);
    }
    std::string hint = did_you_mean(name, known);
    for (std::size_t i = 0; i < known.size() && !hint.ends_with('?'); ++i)
        hint.append(i == 0 ? "; it has " : ", ").append(known[i]);
    return Error{"the scenario has no query '" + std::string{name} + "'" + hint};
}

const std::string& Scenario::game() const { return state_->game; }

brain::Value Scenario::variable(std::string_view name) const { return value_of(state_->variables.find(name)); }

const NavMesh& Scenario::navmesh() const { return state_->world.navmesh; }

Result<std::shared_ptr<const Level>> Scenario::level() const {
    if (state_->made) return std::shared_ptr<const Level>{state_->made, &state_->made->level};
    auto read = level::load(state_->files[1], state_->import);
    if (!read) return read.error();
    return std::make_shared<const Level>(std::move(*read));
}

std::uint64_t Scenario::seed() const { return state_->world.seed; }
std::span<const std::string> Scenario::files() const { return state_->files; }

} // namespace troupe::scenario

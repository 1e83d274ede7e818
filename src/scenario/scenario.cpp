#include "state.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>

namespace troupe::scenario {

brain::Value value_of(const Node* node) {
    if (node == nullptr) return {};
    if (node->kind == Node::Kind::boolean) return node->integer != 0;
    if (node->kind == Node::Kind::integer) return node->integer;
    if (const std::optional<Vec3> point = point_in(*node)) return *point;
    return node->kind == Node::Kind::number ? brain::Value{std::clamp(node->number, -1e38, 1e38)}
                                            : brain::Value{node->text};
}

brain::Registry Scenario::State::nodes_with(std::span<const std::string> paths, Report& report,
                                            const brain::Draft& draft) const {
    brain::Registry all = nodes;
    for (const std::string& path : paths) {
        const auto text = draft.read(path);
        if (!text) report.add(text.error().at(path));
        if (text && !all.load(path, *text, report))
            report.error(path, 0, "a script is a .lua file, or a .toml file of queries");
    }
    return all;
}

void Scenario::State::for_each_tree(FunctionRef<void(brain::Tree&)> visit) {
    for (Part& part : parts) {
        if (part.def.behavior) visit(part.def.behavior);
    }
    for (Staging::Flow& flow : staging.flows) visit(flow.graph);
    for (society::KindDef& kind : world.customs.kinds) {
        for (society::BehaviorDef& behavior : kind.behaviors) visit(behavior.tree);
    }
}

void Scenario::State::list_behavior_files() {
    files.resize(fixed_files);
    for_each_tree([&](const brain::Tree& tree) {
        for (const std::string& file : tree.files()) {
            if (std::ranges::count(files, file) == 0) files.push_back(file);
        }
    });
}

std::map<std::string, brain::Tree> Scenario::State::compile_again(Report& report, const brain::Draft& draft) {
    const auto is_draft = [&](const std::string& file) { return draft.stands_for(file); };
    const bool touches_all = draft.path.empty() || std::ranges::any_of(scripts, is_draft);
    const brain::Registry all = nodes_with(scripts, report, draft);
    std::map<std::string, brain::Tree> trees;
    std::set<std::string> seen;
    for_each_tree([&](const brain::Tree& old) {
        const std::string& path = old.files().front();
        if (!seen.insert(path).second || !(touches_all || std::ranges::any_of(old.files(), is_draft))) return;
        const auto text = draft.read(path);
        const auto tree =
            text ? brain::compile(*text, all, {.file = path, .draft = draft}, &report) : text.error().at(path);
        trees.emplace(path, tree ? *tree : brain::Tree{});
        if (!tree) return report.add(tree.error());
        if (tree->is_flow_graph() != old.is_flow_graph())
            report.error(path, 1, "a behaviour and a flow graph cannot replace each other");
        staging.check_references(*tree, parts, world.navmesh, report);
    });
    return trees;
}

Scenario::Scenario(std::unique_ptr<State> state) : state_(std::move(state)) {}
Scenario::Scenario(Scenario&&) noexcept = default;
Scenario& Scenario::operator=(Scenario&&) noexcept = default;
Scenario::~Scenario() = default;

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
    const std::map<std::string, brain::Tree> trees = state_->compile_again(report);
    if (const auto sound = report.finish(warnings); !sound) return sound.error();

    std::vector<brain::Restart> restarts;
    for (const auto& [path, tree] : trees) std::ranges::move(world.reload_behavior(tree), std::back_inserter(restarts));
    state_->for_each_tree([&](brain::Tree& tree) { tree = trees.at(tree.files().front()); });
    state_->list_behavior_files();
    return restarts;
}

Result<void> Scenario::check(const brain::Draft& draft, Report* warnings) const {
    Report report;
    state_->compile_again(report, draft);
    return report.finish(warnings);
}

brain::Registry Scenario::nodes(const brain::Draft& draft) const {
    std::vector<std::string> paths{reloadable_files().begin(), reloadable_files().end()};
    std::erase_if(
        paths, [](const std::string& path) { return extension_of(path) != ".toml" && extension_of(path) != ".lua"; });
    Report ignored;
    return state_->nodes_with(paths, ignored, draft);
}

Result<query::Query> Scenario::query(std::string_view name) const {
    const brain::Registry nodes = this->nodes({});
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

Result<bake::Explanation> Scenario::explain(Vec3 point) const {
    if (!state_->baking) return Error{"this map is baked already, so only its level can say why"};
    const auto plain = level();
    if (!plain) return plain.error();
    Level marked = **plain;
    marked.markers = state_->baking->markers;
    return bake::explain(marked, state_->baking->def, state_->baking->mesh, point);
}

std::uint64_t Scenario::seed() const { return state_->world.seed; }
std::span<const std::string> Scenario::files() const { return state_->files; }

std::span<const std::string> Scenario::reloadable_files() const {
    return files().subspan(state_->fixed_files - state_->scripts.size());
}

} // namespace troupe::scenario

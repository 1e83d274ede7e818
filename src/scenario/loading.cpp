// From a scenario's file to its assets.
#include "air.h"
#include "borrowings.h"
#include "overrides.h"
#include "shorthand.h"
#include "state.h"

#include <troupe/scenario/nodes.h>
#include <troupe/scenario/queries.h>

namespace troupe::scenario {
namespace {

constexpr std::string_view generated = "generated";
constexpr std::string_view query_prefix = "queries.";

std::vector<std::string> query_overrides(const LoadOptions& options) {
    std::vector<std::string> settings = options.overrides;
    std::erase_if(settings, [](const std::string& setting) { return !setting.starts_with(query_prefix); });
    return settings;
}

bool looks_for_cover(const query::OptionDef& option) {
    return std::ranges::count(option.generate, std::string_view{"cover"}, &query::GeneratorDef::type) > 0;
}

void warn_of_missing_cover(const Scenario& scenario, Report& warnings) {
    if (!scenario.navmesh().cover().empty()) return;
    const brain::Registry nodes = scenario.nodes({});
    const auto* const library = nodes.asset<query::Library>();
    if (library == nullptr) return;
    for (const auto& [name, query] : library->queries) {
        const query::QueryDef& def = query.def();
        if (std::ranges::none_of(def.options, looks_for_cover)) continue;
        warnings.warning(def.file, def.line,
                         "the query '" + name +
                             "' looks for cover points, and the map has none; a bake finds them only with "
                             "'cover = true' in [navmesh], or with --cover");
    }
}

} // namespace

class Scenario::Loader {
public:
    Loader(Node root, std::string_view path, const LoadOptions& options)
        : root_(std::move(root)), options_(&options), problems_(path) {}

    /// All that needs no level. False after a mistake.
    bool read() {
        for (const std::string& setting : options_->overrides) {
            if (!setting.starts_with(query_prefix))
                apply_override(root_, qualified(root_, setting, problems_), problems_);
        }
        expand_shorthand(root_, problems_);
        borrowed_.push_back(borrow_navigation(root_, problems_));
        script_ = read_script(root_, problems_);
        borrowed_.push_back(borrow_factions(script_, problems_));
        borrowed_.push_back(read_waves(script_, root_, problems_));
        check_ground_names(root_, problems_);
        // An empty name is a mistake of its own only if the reader found none.
        const bool names_level = !script_.level.value.empty() || !has_failed();
        level_ = script_.level.value == generated ? std::optional{script_.level.value}
                 : names_level                    ? find_file(script_.level, problems_)
                                                  : std::nullopt;
        compile_behaviors();
        return level_ && !has_failed();
    }

    /// After read(). Null after a mistake.
    std::unique_ptr<State> build() {
        State& state = *state_;
        if (script_.level.value == generated && !make_level()) return nullptr;
        state.world = script_.world;
        state.world.scheduler = options_->hooks.scheduler;
        const JobHooks hooks{options_->hooks.scheduler, options_->hooks.progress, &problems_.report()};
        auto ground = open_ground({*level_, state.made.get(), options_->cache}, root_, script_, hooks, problems_);
        if (!ground || !use_map(ground->mesh)) return nullptr;
        state.baking = std::move(ground->baking);
        const auto air = bake_air(script_, ground->mesh, hooks, problems_);
        if (!air) return nullptr;
        state.world.flight_volume = *air;
        place_everything(ground->mesh, *air);
        state.game = script_.game;
        state.import = script_.navmesh.import;
        state.variables = script_.variables;
        state.stances = script_.stances;
        list_files();
        return has_failed() ? nullptr : std::move(state_);
    }

    Result<void> finish() { return problems_.report().finish(options_->hooks.warnings); }

private:
    bool has_failed() { return problems_.report().failed(); }

    void compile_behaviors() {
        State& state = *state_;
        state.nodes = options_->nodes != nullptr ? *options_->nodes : all_nodes();
        if (const auto settings = query_overrides(*options_); !settings.empty()) add_query_files(state.nodes, settings);
        for (const Stated<std::string>& file : script_.scripts) {
            if (const auto found = find_file(file, problems_)) state.scripts.push_back(*found);
        }
        const brain::Registry& nodes = nodes_.emplace(state.nodes_with(state.scripts, problems_.report()));
        casting_.emplace(script_, nodes, problems_);
        state.staging.compile_flows(script_, nodes, problems_);
        script_.world.customs = script_.living.customs(nodes, problems_);
        state.staging.living = script_.living;
        state.staging.combat = script_.world.combat;
        if (script_.waves) state.staging.rolled_effects = script_.waves->value.plan.roster.effects;
    }

    bool make_level() {
        const auto variables = [&](std::string_view name) { return value_of(script_.variables.find(name)); };
        auto made = options_->make_level ? options_->make_level(script_.game, variables)
                                         : Error{"this program generates no levels"};
        if (made) state_->made = std::make_shared<const MadeLevel>(std::move(*made));
        if (!made) problems_.error(script_.level.origin, made.error().cause());
        return static_cast<bool>(made);
    }

    bool use_map(const NavMesh& mesh) {
        state_->world.navmesh = mesh;
        if (!mesh.geometry()) return true;
        auto solids = collision::LevelCollision::create(mesh.geometry());
        if (!solids) {
            problems_.report().add(solids.error().at(*level_));
            return false;
        }
        state_->world.collision_follows_origin = false;
        state_->world.collision = &state_->collision.emplace(std::move(*solids));
        return true;
    }

    void place_everything(const NavMesh& mesh, const FlightVolume& air) {
        State& state = *state_;
        state.parts = casting_->place(mesh, air);
        state.staging.place_scenery(root_, mesh, problems_);
        std::ranges::transform(state.staging.scenery.sectors, std::back_inserter(state.world.sectors),
                               &Stated<sense::SectorDef>::value);
        state.world.waves = place_waves(script_, root_, mesh, problems_);
        std::set<const brain::detail::Program*> checked;
        state.for_each_tree([&](const brain::Tree& tree) {
            if (checked.insert(tree.program()).second)
                state.staging.check_references(tree, state.parts, mesh, problems_.report());
        });
    }

    void list_files() {
        State& state = *state_;
        state.files = {problems_.file(), *level_};
        for (const std::optional<std::string>& file : borrowed_) {
            if (file) state.files.push_back(*file);
        }
        std::ranges::copy(state.scripts, std::back_inserter(state.files));
        state.fixed_files = state.files.size();
        state.list_behavior_files();
    }

    Node root_;
    const LoadOptions* options_;
    Problems problems_;
    Script script_;
    std::optional<std::string> level_;
    std::vector<std::optional<std::string>> borrowed_;
    std::optional<brain::Registry> nodes_;
    std::optional<Casting> casting_;
    std::unique_ptr<State> state_ = std::make_unique<State>();
};

Result<Scenario> Scenario::load(std::string_view path, const LoadOptions& options) {
    auto root = read_document(path);
    if (!root) return root.error();
    Loader loader{std::move(*root), path, options};
    std::unique_ptr<State> state = loader.read() ? loader.build() : nullptr;
    if (const auto sound = loader.finish(); !sound) return sound.error();
    Scenario scenario{std::move(state)};
    for (const std::string& setting : query_overrides(options)) {
        const std::string_view rest = std::string_view{setting}.substr(query_prefix.size());
        if (const auto query = scenario.query(rest.substr(0, rest.find_first_of(".="))); !query)
            return query.error().at(path);
    }
    if (options.hooks.warnings != nullptr) warn_of_missing_cover(scenario, *options.hooks.warnings);
    return scenario;
}

Result<void> Scenario::check_draft(const brain::Draft& draft, const LoadOptions& options) {
    auto root = parse_document(draft.text, draft.path);
    if (!root) return root.error();
    Loader loader{std::move(*root), draft.path, options};
    loader.read();
    return loader.finish();
}

} // namespace troupe::scenario

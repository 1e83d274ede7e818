#include "air.h"
#include "ground.h"
#include "overrides.h"
#include "populate.h"

#include <troupe/collision/level_collision.h>
#include <troupe/core/files.h>
#include <troupe/nodes/nodes.h>
#include <troupe/scenario/scenario.h>

namespace troupe::scenario {
namespace {

Result<Node> read_document(std::string_view path) {
    const auto text = read_text_file(path);
    if (!text) return text.error();
    return parse_document(*text, path);
}

/// Everything that has been reported, once there is an error among it.
Error failure(Problems& problems) { return problems.report().finish().error(); }

} // namespace

struct Scenario::State {
    WorldDef world;
    std::optional<collision::LevelCollision> collision;
    std::vector<Stance> stances;
    std::vector<Part> parts;
    std::vector<std::string> files;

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
    for (const std::string& setting : options.overrides) apply_override(*root, setting, problems);
    const Script script = read_script(*root, problems);
    check_ground_names(*root, problems);
    // An empty name is a mistake of its own only if the reader found none.
    const bool names_level = !script.level.value.empty() || !problems.report().failed();
    const auto level = names_level ? find_file(script.level, problems) : std::nullopt;
    Casting casting{script, options.nodes != nullptr ? *options.nodes : nodes::standard_nodes(), problems};
    if (!level || problems.report().failed()) return failure(problems);

    auto state = std::make_unique<State>();
    state->world = script.world;
    state->world.scheduler = options.workshop.scheduler;
    const Workshop workshop{options.workshop.scheduler, options.workshop.progress, &problems.report()};
    const auto mesh = open_ground(*level, *root, script, workshop, problems);
    if (!mesh) return failure(problems);
    if (const auto used = state->use_map(*mesh); !used) {
        problems.report().add(used.error().at(*level));
        return failure(problems);
    }
    const auto air = bake_air(script, *mesh, workshop, problems);
    if (!air) return failure(problems);
    state->world.flight_volume = *air;
    state->parts = casting.place(*mesh, *air);
    if (const auto cast = problems.report().finish(options.workshop.warnings); !cast) return cast.error();

    state->stances = script.stances;
    state->files = casting.behavior_files();
    state->files.insert(state->files.begin(), {std::string{path}, *level});
    return Scenario{std::move(state)};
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
    populate(*world, state_->parts, def.seed, problems);
    if (problems.report().failed()) return failure(problems);
    return world;
}

const NavMesh& Scenario::navmesh() const { return state_->world.navmesh; }
std::uint64_t Scenario::seed() const { return state_->world.seed; }
std::span<const std::string> Scenario::files() const { return state_->files; }

} // namespace troupe::scenario

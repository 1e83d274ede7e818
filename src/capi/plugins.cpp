#include "plugins.h"

#include "settings.h"

#ifdef TROUPE_HAS_BAKE
#include <troupe/bake/bake.h>
#endif
#ifdef TROUPE_HAS_PLUGINS
#include <troupe/collision/level_collision.h>
#include <troupe/level/level.h>
#include <troupe/scenario/nodes.h>
#include <troupe/scenario/scenario.h>
#else
#include <troupe/nodes/nodes.h>
#endif

namespace troupe::capi {

#ifdef TROUPE_HAS_BAKE
NavMesh bake_level(const Level& level, const char* settings) {
    bake::BakeDef def;
    apply_settings(settings, def);
    return must(bake::bake(level, def));
}
#else
NavMesh bake_level(const Level& /*level*/, const char* /*settings*/) {
    refuse("this Troupe was built without baking; load a .nav file");
}
#endif

#ifdef TROUPE_HAS_PLUGINS
NavMesh bake_file(std::string_view path, const char* settings) {
    level::ImportDef importing;
    bake::BakeDef baking;
    apply_settings(settings, importing, baking);
    const auto mesh = bake::bake(must(level::load(path, importing)), baking);
    if (!mesh) refuse(mesh.error().at(path));
    return *mesh;
}

std::unique_ptr<Collision> default_collision(const NavMesh& mesh) {
    if (!mesh.geometry()) return nullptr;
    return std::make_unique<collision::LevelCollision>(must(collision::LevelCollision::create(mesh.geometry())));
}

brain::Registry default_nodes() { return scenario::all_nodes(); }

void open_scenario(TroupeWorld& into, std::string_view path, const brain::Registry* nodes, const char* settings) {
    scenario::LoadOptions options{.nodes = nodes};
    for (const std::string_view pair : split_settings(settings, "\n")) options.overrides.emplace_back(pair);
    const auto loaded = std::make_shared<scenario::Scenario>(must(scenario::Scenario::load(path, options)));
    into.scenario = loaded;
    into.world = must(loaded->create_world());
}
#else
NavMesh bake_file(std::string_view path, const char* /*settings*/) {
    refuse(Error{path, 0, "this Troupe was built without level import, and opens only .nav files"});
}

std::unique_ptr<Collision> default_collision(const NavMesh& /*mesh*/) { return nullptr; }

brain::Registry default_nodes() { return nodes::standard_nodes(); }

void open_scenario(TroupeWorld& /*into*/, std::string_view path, const brain::Registry* /*nodes*/,
                   const char* /*settings*/) {
    refuse(Error{path, 0, "this Troupe was built without scenarios"});
}
#endif

} // namespace troupe::capi

// troupe check: reads files as the other commands would, and reports their mistakes.
#include "commands/commands.h"
#include "commands/flight.h"
#include "commands/loading.h"
#include "commands/recordings.h"
#include "commands/streaming.h"
#include "io/json.h"
#include "io/queries.h"
#include "io/stubs.h"

#include <troupe/brain/compile.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>
#include <troupe/exchange/readers.h>
#include <troupe/scenario/cryengine.h>
#include <troupe/scenario/nodes.h>
#include <troupe/scenario/plan.h>
#include <troupe/scenario/queries.h>
#include <troupe/scenario/scenario.h>
#include <troupe/spawn/types.h>

#include <fmt/core.h>
#include <games/games.h>

#include <map>

namespace troupe::cli {
namespace {

/// By path: the navmeshes that .tiles files have been checked against.
using OpenMeshes = std::map<std::string, NavMesh>;

/// Each check returns a few words on what the file holds.
class Checker {
public:
    Checker(const CheckOptions& options, const scenario::JobHooks& hooks, OpenMeshes& meshes)
        : options_(&options), hooks_(&hooks), meshes_(&meshes) {}

    Result<std::string> check(const std::string& path) const {
        const std::string extension = extension_of(path);
        if (extension == ".trec" || inspect::Recording::recognizes(path))
            return check_recording(path, *options_, *hooks_);
        if (extension == ".toml" && scenario::is_query_file(path)) return spatial_queries(path);
        if (extension == ".toml") return scenario::is_plan_file(path) ? plan(path) : scenario(path);
        if (extension == ".xml") return xml(path);
        if (extension == ".lua") return script(path);
        if (extension == ".json") return stubs(path);
        if (extension == ".csv" || extension == ".tsv" || extension == ".scen") return queries(path);
        if (is_flight_file(path) || (options_->flight.wanted && level::is_level_extension(extension)))
            return check_flight(path, *options_, *hooks_);
        if (scenario::is_grid_file(path)) return grid(path);
        if (extension == ".nav" || extension == ".mesh" || level::is_level_extension(extension)) return map(path);

        const auto file = read_file(path);
        if (!file) return file.error();
        if (NavMesh::recognizes(*file) || exchange::recognizes_detour(*file)) return map(path);
        if (extension == ".tiles" || NavMesh::recognizes_tiles(*file)) return tiles(path, *file);
        if (extension == ".save" || World::recognizes_save(*file)) return save(path, *file);
        if (extension == ".bin") return map(path);
        return Error{
            path, 0,
            "Troupe reads no such kind of file: it checks scenarios, spatial queries and plans (.toml), behaviours and "
            "flow graphs "
            "(.xml), scripts (.lua), stubs (.json), "
            "levels, navmeshes and their tiles, grids (.map), flight volumes, saves, recordings and queries (.csv, "
            ".scen)"};
    }

private:
    Result<std::string> scenario(const std::string& path) const {
        const auto loaded =
            games::load(path, {.overrides = options_->overrides, .nodes = &tool_nodes(), .hooks = *hooks_});
        if (!loaded) return loaded.error();
        if (const auto game = games::rules_of(*loaded); !game) return game.error();
        const auto world = loaded->create_world();
        if (!world) return world.error();
        const double air = world->flight_volume().stats().volume;
        return fmt::format("a scenario with {} on {:.0f} m² of ground{}", counted(world->agents().size(), "agent"),
                           loaded->navmesh().stats().area, air > 0 ? fmt::format(" and in {:.0f} m³ of air", air) : "");
    }

    Result<std::string> plan(const std::string& path) const {
        const auto problem = scenario::read_plan(path, hooks_->warnings);
        if (!problem) return problem.error();
        const auto found = brain::find_plan(*problem);
        if (!found) return found.error().at(path);
        return fmt::format("a planning problem with {}, whose goal can{} be reached",
                           counted(problem->actions.size(), "action"), found->found ? "" : "not");
    }

    static Result<std::string> script(const std::string& path) {
        const auto registry = nodes_with_scripts({&path, 1});
        if (!registry) return registry.error();
        return "a script that defines " + counted(registry->nodes().size() - tool_nodes().nodes().size(), "node");
    }

    static Result<std::string> spatial_queries(const std::string& path) {
        const auto registry = nodes_with_scripts({&path, 1});
        if (!registry) return registry.error();
        const auto* const library = registry->asset<query::Library>();
        return counted(library != nullptr ? library->queries.size() : 0, "spatial query", "spatial queries");
    }

    static Result<std::string> stubs(const std::string& path) {
        const auto read = read_stubs(path);
        if (!read) return read.error();
        return counted(read->size(), "stub");
    }

    Result<std::string> xml(const std::string& path) const {
        const std::string tag = to_lower(scenario::xml_root_tag(path));
        if (tag == "factions") {
            const auto factions = scenario::read_cry_factions(path, hooks_->warnings);
            if (!factions) return factions.error();
            return counted(factions->size(), "faction");
        }
        if (tag == "navigation") {
            const auto types = scenario::read_cry_navigation(path, hooks_->warnings);
            if (!types) return types.error();
            return counted(types->size(), "agent type");
        }
        const auto tree = brain::compile_file(path, tool_nodes(), hooks_->warnings);
        if (!tree) return tree.error();
        if (tree->is_flow_graph())
            return "a flow graph with " + counted(tree->node_count() - 1, "node or wire", "nodes and wires");
        return fmt::format("a behaviour with {} and {}", counted(tree->node_count(), "node"),
                           counted(tree->keys().size(), "key"));
    }

    Result<std::string> map(const std::string& path) const {
        const auto mesh = scenario::open_map(path, options_->map, *hooks_);
        if (!mesh) return mesh.error();
        const std::string links = mesh->link_count() > 0 ? " and " + counted(mesh->link_count(), "link") : "";
        const std::string extras = counted(mesh->markers().size(), "marker") + links;
        if (mesh->empty() && !mesh->is_loaded(mesh->lattice().origin))
            return fmt::format("a navmesh whose tiles are to be streamed in, with {}", extras);
        return fmt::format("{:.0f} m² of ground in {}, with {}", mesh->stats().area,
                           counted(mesh->stats().islands, "island"), extras);
    }

    Result<std::string> tiles(const std::string& path, ByteView file) const {
        const std::string base = navmesh_beside(path);
        if (!meshes_->contains(base)) {
            const auto opened = NavMesh::open(base, hooks_->scheduler);
            if (!opened)
                return Error{path, 0, fmt::format("tiles are checked against {}: {}", base, opened.error().cause())};
            meshes_->emplace(base, *opened);
        }
        const NavMesh& mesh = meshes_->at(base);
        const auto edit = mesh.load_tiles(file);
        const auto loaded = edit ? mesh.edited(*edit, hooks_->scheduler) : edit.error();
        if (!loaded) return loaded.error().at(path);
        return fmt::format("{} of {}", counted(edit->tiles.size(), "tile"), base);
    }

    Result<std::string> grid(const std::string& path) const {
        const auto cells = scenario::open_grid(path, options_->map, *hooks_);
        if (!cells) return cells.error();
        return fmt::format("a grid of {} by {} cells, with {}", cells->def().columns, cells->def().rows,
                           counted(cells->island_count(), "island"));
    }

    static Result<std::string> queries(const std::string& path) {
        const auto read = read_queries(path);
        if (read) return counted(read->size(), "query", "queries");
        // Only a scenario says which of its columns are stats.
        const auto file = read_file(path);
        const auto types = file ? spawn::read_types(*file, {}, path) : file.error();
        if (!types || to_lower(as_text(*file)).find("from_x") != std::string::npos) return read.error();
        return "a table of " + counted(types->size(), "type") + ", whose stats are checked with its scenario";
    }

    static Result<std::string> save(const std::string& path, ByteView file) {
        if (const auto whole = World::check_save(file); !whole) return whole.error().at(path);
        return fmt::format("an undamaged save of {}", byte_size(file.size()));
    }

    const CheckOptions* options_;
    const scenario::JobHooks* hooks_;
    OpenMeshes* meshes_;
};

} // namespace

Result<void> run(const CheckOptions& options) {
    ThreadPool pool{options.threads};
    Report mistakes;
    OpenMeshes meshes;
    for (const std::string& name : options.files) {
        const std::string path = scenario_file(name);
        const auto content =
            with_progress(pool, [&](const auto& hooks) { return Checker{options, hooks, meshes}.check(path); });
        if (!content) mistakes.add(content.error());
        std::string line;
        if (options.json) {
            line = JsonObject{}.text("file", path).boolean("ok", static_cast<bool>(content)).line();
        } else if (content) {
            line = fmt::format("{}: ok, {}\n", path, *content);
        }
        if (auto printed = print(line); !printed) return printed;
    }
    return mistakes.finish();
}

} // namespace troupe::cli

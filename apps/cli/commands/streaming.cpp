#include "commands/streaming.h"

#include "io/outputs.h"

#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <map>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

std::string navmesh_in(const fs::path& folder) { return (folder / "navmesh.nav").string(); }

/// Each file is replaced by itself, since there can be more than a process may hold open.
Result<void> write_now(const std::string& path, ByteView content) {
    Outputs outputs;
    const auto added = outputs.add(path, content);
    return added ? outputs.commit({}) : added;
}

} // namespace

std::string navmesh_beside(const std::string& tiles_file) { return navmesh_in(fs::path{tiles_file}.parent_path()); }

Result<void> prepare_split(const std::string& folder) {
    std::error_code failure;
    fs::create_directories(folder, failure);
    if (failure) return Error{folder, 0, "cannot make the folder: " + failure.message()};
    return check_outputs(std::array{navmesh_in(folder)}, {});
}

Result<std::size_t> write_split(const NavMesh& mesh, const std::string& folder, int block, Scheduler& scheduler) {
    constexpr Vec3 furthest{1e30f, 1e30f, 1e30f};
    const std::vector<TilePlace> places = mesh.tiles_in({-furthest, furthest});
    std::map<std::string, std::vector<TilePlace>> blocks;
    for (const TilePlace place : places)
        blocks[fmt::format("{}_{}.tiles", place.column / block, place.row / block)].push_back(place);
    const auto unloaded = mesh.edited({.unload_tiles = places}, &scheduler);
    if (!unloaded) return unloaded.error().at(folder);
    for (const auto& [name, tiles] : blocks) {
        if (const auto written = write_now((fs::path{folder} / name).string(), mesh.save_tiles(tiles)); !written)
            return written.error();
    }
    if (const auto written = write_now(navmesh_in(folder), unloaded->save()); !written) return written.error();
    return blocks.size();
}

Result<NavMeshEdit> read_tiles(const NavMesh& mesh, std::span<const std::string> files) {
    NavMeshEdit all;
    for (const std::string& path : files) {
        const auto file = read_file(path);
        if (!file) return file.error();
        auto edit = mesh.load_tiles(*file);
        if (!edit) return edit.error().at(path);
        std::ranges::move(edit->tiles, std::back_inserter(all.tiles));
    }
    return all;
}

} // namespace troupe::cli

#include "bake_cache.h"

#include <troupe/core/archive.h>
#include <troupe/core/files.h>

#include <fmt/core.h>

#include <filesystem>

namespace troupe::scenario {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_kept = 8;
constexpr std::string_view prefix = "baked-";

template <class T>
std::uint64_t mixed(std::uint64_t hash, const std::vector<T>& plain) {
    return hash_bytes(std::as_bytes(std::span{plain}), hash);
}

std::uint64_t key_of(const Level& level, const bake::BakeDef& def) {
    Writer writer;
    writer("version", std::string{TROUPE_VERSION});
    writer("def", def);
    writer("markers", level.markers);
    writer("materials", level.materials);
    return mixed(mixed(mixed(writer.hash(), level.geometry.vertices), level.geometry.indices), level.material_of);
}

void forget_the_oldest(const fs::path& folder) {
    std::error_code failure;
    std::vector<std::pair<fs::file_time_type, fs::path>> kept;
    for (fs::directory_iterator file{folder, failure}; !failure && file != fs::directory_iterator{};
         file.increment(failure)) {
        std::error_code ignored;
        if (file->path().filename().string().starts_with(prefix) && file->path().extension() == ".nav")
            kept.emplace_back(file->last_write_time(ignored), file->path());
    }
    std::ranges::sort(kept, std::greater{});
    for (std::size_t i = max_kept; i < kept.size(); ++i) fs::remove(kept[i].second, failure);
}

} // namespace

Result<NavMesh> bake_or_recall(const Level& level, const bake::BakeDef& def, const std::string& folder,
                               const JobHooks& hooks) {
    const auto bake = [&] { return bake::bake(level, def, hooks.scheduler, hooks.progress, hooks.warnings); };
    if (folder.empty()) return bake();
    const std::string path = fmt::format("{}/{}{:016x}.nav", folder, prefix, key_of(level, def));
    std::error_code ignored;
    if (Result<NavMesh> recalled = NavMesh::open(path, hooks.scheduler)) {
        fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
        return recalled;
    }
    Result<NavMesh> baked = bake();
    if (!baked) return baked;
    fs::create_directories(folder, ignored);
    if (const auto written = write_file(path, baked->save()); !written && hooks.warnings != nullptr)
        hooks.warnings->warning(path, 0, written.error().cause() + "; the next start will bake again");
    forget_the_oldest(folder);
    return baked;
}

} // namespace troupe::scenario

#include "commands/flight.h"

#include "commands/loading.h"
#include "io/json.h"
#include "io/outputs.h"
#include "picture/flight_pictures.h"

#include <troupe/core/archive.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <array>
#include <chrono>
#include <filesystem>
#include <fstream>

namespace troupe::cli {
namespace {

struct Air {
    FlightVolume volume{};
    std::size_t triangles = 0; // In the level's file.
};

Result<Air> bake_air(const std::string& path, const scenario::MapDef& map, const FlightOptions& flight,
                     const scenario::JobHooks& hooks) {
    const auto level = level::load(path, map.import, hooks.warnings);
    if (!level) return level.error().at(path);
    const auto volume = bake::bake_flight(*level, flight.def(map), hooks.scheduler, hooks.progress);
    if (!volume) return volume.error().at(path);
    return Air{*volume, level->geometry.triangle_count()};
}

std::string air_summary(const FlightVolume& volume) {
    const FlightStats& stats = volume.stats();
    return fmt::format("{:.0f} m³ of air in {} and {}, for a radius of {} m", stats.volume,
                       counted(stats.boxes, "box", "boxes"), counted(stats.islands, "island"), volume.radius());
}

std::string bake_report(const BakeOptions& options, const Air& air, std::size_t bytes, double seconds) {
    const FlightStats& stats = air.volume.stats();
    if (options.json) {
        return JsonObject{}
            .integer("triangles", air.triangles)
            .integer("boxes", stats.boxes)
            .integer("islands", stats.islands)
            .number("volume", stats.volume, 3)
            .integer("bytes", bytes)
            .integer("memory", stats.memory)
            .number("seconds", seconds, 4)
            .line();
    }
    std::string text =
        fmt::format("Baked {} in {:.2f} s: {}, cells of {} m, up to y = {:.1f}.\n{}.\n", options.level, seconds,
                    counted(air.triangles, "triangle"), air.volume.cell(), stats.bounds.max.y, air_summary(air.volume));
    text += fmt::format("Wrote {} ({}; {} when loaded)\n", options.output, byte_size(bytes), byte_size(stats.memory));
    if (!options.picture.empty()) text += fmt::format("Wrote {}\n", options.picture);
    return text;
}

} // namespace

bool is_flight_file(const std::string& path) {
    if (extension_of(path) == ".fly") return true;
    // A pipe can be read only once.
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
    std::array<char, 8> start{};
    std::ifstream{path, std::ios::binary}.read(start.data(), start.size());
    return FlightVolume::recognizes(std::as_bytes(std::span{start}));
}

Result<FlightVolume> open_flight(const std::string& path, const scenario::MapDef& map, const FlightOptions& flight,
                                 const scenario::JobHooks& hooks) {
    if (is_flight_file(path)) {
        if (flight.ceiling || hash_fields(map) != hash_fields(scenario::MapDef{}))
            hooks.warnings->warning(path, 0, "this volume is baked already, so the options for baking have no effect");
        return FlightVolume::open(path);
    }
    if (extension_of(path) == ".nav")
        return Error{path, 0, "a navmesh is for walking: with --flight, give the level itself, or a .fly file"};
    const auto air = bake_air(path, map, flight, hooks);
    if (!air) return air.error();
    return air->volume;
}

Result<void> run_flight(const BakeOptions& options) {
    ThreadPool pool{options.threads};
    const auto start = std::chrono::steady_clock::now();
    const auto air = with_progress(
        pool, [&](const auto& hooks) { return bake_air(options.level, options.map, options.flight, hooks); });
    if (!air) return air.error();
    const Bytes file = air->volume.save();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    Outputs outputs;
    if (auto added = outputs.add(options.output, ByteView{file}); !added) return added;
    if (!options.picture.empty()) {
        const Caption caption{options.picture, fmt::format("Flight volume of {}", file_name(options.level)),
                              air_summary(air->volume)};
        if (auto added = outputs.add(options.picture, draw_paths(caption, air->volume, {})); !added) return added;
    }
    return outputs.commit(bake_report(options, *air, file.size(), seconds));
}

Result<std::string> check_flight(const std::string& path, const CheckOptions& options,
                                 const scenario::JobHooks& hooks) {
    const auto volume = open_flight(path, options.map, options.flight, hooks);
    if (!volume) return volume.error();
    return air_summary(*volume);
}

} // namespace troupe::cli

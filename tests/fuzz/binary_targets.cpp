// A checksum would stop every change, so an input is what lies inside a file's envelope, and is sealed here.
#include "exchange/detour_tiles.h"
#include "recording/records.h"
#include "support/results.h"
#include "targets.h"

#include <troupe/core/detail/sealed_file.h>
#include <troupe/exchange/readers.h>
#include <troupe/inspect/recording.h>

namespace troupe::fuzz {
namespace {

using test::must;
using Seeds = std::vector<std::string>;

Bytes sealed(std::string_view tag, std::string_view input) { return seal({tag, "file", 1}, as_bytes(input)); }

Seeds inside(std::string_view tag, ByteView file) {
    return {std::string{as_text(must(unseal({tag, "file", 1}, file)).content)}};
}

Seeds inside(std::string_view tag, const std::string& name) {
    return inside(tag, as_bytes(content_of("tests/formats/1/" + name)));
}

bool read_navmesh(std::string_view input) {
    const auto mesh = NavMesh::load(sealed("NAVM", input));
    if (mesh) use(*mesh);
    return static_cast<bool>(mesh);
}

bool read_tiles(std::string_view input) {
    const auto edit = fair().navmesh().load_tiles(sealed("TILE", input));
    if (!edit) return false;
    const auto mesh = fair().navmesh().edited(*edit);
    if (mesh) use(*mesh);
    return static_cast<bool>(mesh);
}

bool read_flight(std::string_view input) {
    const auto volume = FlightVolume::load(sealed("FLYV", input));
    if (!volume) return false;
    const Bounds box = volume->stats().bounds;
    FlightPathFinder{*volume}.find(box.min + box.size() * 0.2f, box.min + box.size() * 0.8f);
    volume->ray_cast(box.min + box.size() * 0.5f, box.max);
    return true;
}

bool read_detour(std::string_view input) {
    auto def = exchange::read_detour(as_bytes(input));
    if (!def) return false;
    const auto mesh = NavMesh::build(std::move(*def));
    if (mesh) use(*mesh);
    return static_cast<bool>(mesh);
}

Seeds detour_seeds() {
    const std::string tile =
        test::make_tile({.slabs = {{.right = 10, .peak = 1}, {.left = 10, .area = 3}}, .connections = {{}}});
    const auto words = [](auto... values) {
        return (std::string{reinterpret_cast<const char*>(&values), sizeof values} + ...);
    };
    const std::string head = "TESM" + words(1, 1, test::origin, 9.0f, 9.0f, 16, 256);
    return {tile, head + words(1U << 20, static_cast<int>(tile.size())) + tile};
}

bool read_save(std::string_view input) {
    World world = must(fair().create_world());
    if (!world.load(sealed("SAVE", input))) return false;
    use(world, 4);
    return true;
}

Seeds save_seeds() {
    Seeds seeds = inside("SAVE", std::string{"fair.save"});
    World world = must(fair().create_world());
    for (const int ticks : {0, 40, 500}) {
        for (int tick = 0; tick < ticks; ++tick) world.step();
        seeds.push_back(inside("SAVE", world.save()).front());
    }
    return seeds;
}

// A recording's head and then its records, each as a kind, a size and its content.
bool read_recording(std::string_view input) {
    const auto take = [&](std::size_t size) {
        const std::string_view part = input.substr(0, size);
        input.remove_prefix(part.size());
        return part;
    };
    const auto take_content = [&] {
        std::uint32_t size = 0;
        take(sizeof size).copy(reinterpret_cast<char*>(&size), sizeof size);
        return as_bytes(take(size));
    };
    const std::string path = path_of("fuzzed.trec");
    auto writer = must(inspect::RecordWriter::create(path, take_content()));
    while (!input.empty()) {
        const auto kind = static_cast<inspect::RecordKind>(static_cast<std::uint8_t>(take(1)[0]) % 5);
        must(writer.add(kind, take_content()));
    }
    auto recording = inspect::Recording::open(path);
    if (!recording || !recording->check()) return false;
    World world = must(fair().create_world());
    if (!world.load(recording->first_save())) return false;
    return static_cast<bool>(recording->replay(world, [&](const inspect::Inputs& /*inputs*/) { world.step(); }));
}

Seeds recording_seeds() {
    auto reader = must(inspect::RecordReader::open(path_of("fair.trec")));
    std::string seed;
    const auto add = [&](const Bytes& content) {
        const auto size = static_cast<std::uint32_t>(content.size());
        seed.append(reinterpret_cast<const char*>(&size), sizeof size).append(as_text(content));
    };
    add(reader.take_head());
    for (const inspect::Record& record : reader.records().first(10)) {
        seed += static_cast<char>(record.kind);
        add(must(reader.read(record)));
    }
    return {seed};
}

} // namespace

std::vector<Target> binary_targets() {
    return {{"navmesh", read_navmesh, [] { return inside("NAVM", std::string{"fair.nav"}); }},
            {"tiles", read_tiles, [] { return inside("TILE", std::string{"fair.tiles"}); }},
            {"flight", read_flight, [] { return inside("FLYV", std::string{"fair.fly"}); }},
            {"detour", read_detour, detour_seeds},
            {"save", read_save, save_seeds},
            {"recording", read_recording, recording_seeds}};
}

} // namespace troupe::fuzz

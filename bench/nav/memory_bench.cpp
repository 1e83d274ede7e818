// `nav_memory`: the 4 x 4 km world as loaded, beside Detour's tiles.
#include "benchmarks.h"
#include "nav/contest.h"

#include <troupe/core/random.h>
#include <troupe/nav/edit.h>

namespace troupe::bench {
namespace {

double heap_bytes() { return static_cast<double>(bytes_in_use()); }

double peer_bytes(const dtNavMesh& mesh) {
    double bytes = static_cast<double>(sizeof(dtMeshTile)) * mesh.getMaxTiles();
    for (int index = 0; index < mesh.getMaxTiles(); ++index) bytes += mesh.getTile(index)->dataSize;
    return bytes;
}

float worst_height_error(const OpenWorld& world, const NavMesh& mesh) {
    Random random{1};
    float worst = 0;
    for (int i = 0; i < 1'000'000; ++i) {
        const Vec3 point = world.ground({random.between(0, world.def.size), random.between(0, world.def.size)});
        const auto place = mesh.locate(point, 1);
        const Vec3 error = place ? mesh.position(*place) - point : Vec3{};
        if (length(flat(error)) < 0.01f) worst = std::max(worst, std::abs(error.y));
    }
    return worst;
}

// The mean time of moving a cart by a metre.
double obstacle_milliseconds(const OpenWorld& world, NavMesh mesh) {
    constexpr int moves = 200;
    const double seconds = seconds_of([&] {
        for (int move = 0; move < moves; ++move) {
            const Vec3 place =
                world.ground({2000 + 0.8f * static_cast<float>(move), 2000 + 0.6f * static_cast<float>(move)});
            mesh = must(mesh.edited({.obstacles = {{"cart", {place - Vec3{1, 1, 1}, place + Vec3{1, 1, 2}}}}}));
        }
    });
    return 1000 * seconds / moves;
}

} // namespace

Outcome measure_nav_memory() {
    const Contest& contest = four_kilometres();
    const Bytes file = contest.ours.save();
    // Ours is what the allocator reports, overheads included; the peer's is only what its tiles ask for.
    const double before = heap_bytes();
    NavMesh loaded;
    const double seconds = seconds_of([&] { loaded = must(NavMesh::load(file)); });
    Outcome outcome{.ours = (heap_bytes() - before) / 1e6, .peer = peer_bytes(*contest.peer) / 1e6, .unit = "MB"};
    const float error = worst_height_error(contest.world, loaded);
    outcome.note("polygons", static_cast<double>(loaded.stats().polygons));
    outcome.note("file_megabytes", static_cast<double>(file.size()) / 1e6);
    outcome.note("load_seconds", seconds);
    outcome.note("obstacle_ms", obstacle_milliseconds(contest.world, loaded));
    outcome.note("worst_height_error", error);
    outcome.require(error <= 0.2f, "a height is more than 0.2 m off");
    return outcome;
}

} // namespace troupe::bench

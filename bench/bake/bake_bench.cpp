// `bake`: a square kilometre of open world, beside Recast's standard pipeline.
#include "benchmarks.h"
#include "support/open_world.h"
#include "support/recast_peer.h"

#include <troupe/core/random.h>

#include <recastnavigation/DetourNavMeshQuery.h>

#include <map>

namespace troupe::bench {
namespace {

/// The peer's islands, area and size.
class PeerSurvey {
public:
    explicit PeerSurvey(const dtNavMesh& mesh) : mesh_(mesh) {
        query_.init(&mesh, 16);
        for (int index = 0; index < mesh.getMaxTiles(); ++index) {
            const dtMeshTile* tile = mesh.getTile(index);
            if (tile->header == nullptr) continue;
            bytes_ += tile->dataSize;
            for (int i = 0; i < tile->header->polyCount; ++i)
                flood(mesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(i));
        }
    }

    double area() const { return area_; }
    double bytes() const { return bytes_; }
    std::size_t polygons() const { return islands_.size(); }
    /// The island right at a point, known by one of its polygons; 0 if there is none.
    dtPolyRef island_at(Vec3 point) const {
        const Vec3 reach{0.01f, 1, 0.01f};
        const dtQueryFilter filter;
        dtPolyRef polygon = 0;
        Vec3 nearest;
        query_.findNearestPoly(&point.x, &reach.x, &filter, &polygon, &nearest.x);
        return polygon != 0 && length(flat(nearest - point)) < 0.01f ? islands_.at(polygon) : 0;
    }

private:
    void flood(dtPolyRef seed) {
        for (std::vector open{seed}; !open.empty();) {
            const dtPolyRef reference = open.back();
            open.pop_back();
            if (!islands_.emplace(reference, seed).second) continue;
            const dtMeshTile* tile = nullptr;
            const dtPoly* polygon = nullptr;
            mesh_.getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
            const auto corner = [&](int i) {
                const float* xyz = &tile->verts[std::ptrdiff_t{3} * polygon->verts[i]];
                return Vec2{xyz[0], xyz[2]};
            };
            for (int i = 2; i < polygon->vertCount; ++i) {
                area_ += std::abs(cross(corner(i - 1) - corner(0), corner(i) - corner(0))) / 2;
            }
            for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
                open.push_back(tile->links[link].ref);
            }
        }
    }

    const dtNavMesh& mesh_;
    dtNavMeshQuery query_;
    std::map<dtPolyRef, dtPolyRef> islands_;
    double area_ = 0;
    double bytes_ = 0;
};

/// Compares the meshes at random places that both cover.
void compare_places(const OpenWorld& world, const NavMesh& ours, const PeerSurvey& peer, Outcome& outcome) {
    constexpr int places = 100'000;
    Random random{1};
    std::map<dtPolyRef, std::uint32_t> our_island;
    std::map<std::uint32_t, dtPolyRef> peer_island;
    double compared = 0;
    double differing = 0;
    double total_error = 0;
    float worst_error = 0;
    for (int i = 0; i < places; ++i) {
        const Vec3 point = world.ground({random.between(0, world.def.size), random.between(0, world.def.size)});
        const auto location = ours.locate(point, 1);
        const dtPolyRef theirs = peer.island_at(point);
        if (!location || theirs == 0 || length(flat(ours.position(*location) - point)) > 0.01f) continue;
        // The same connectivity means that islands pair off one to one.
        const std::uint32_t island = ours.island(*location);
        const bool same_here = our_island.emplace(theirs, island).first->second == island;
        const bool same_there = peer_island.emplace(island, theirs).first->second == theirs;
        if (!same_here || !same_there) ++differing;
        const float error = std::abs(ours.position(*location).y - point.y);
        total_error += error;
        worst_error = std::max(worst_error, error);
        ++compared;
    }
    outcome.note("places_compared", compared);
    outcome.note("places_connected_differently", differing);
    outcome.note("mean_height_error", total_error / compared);
    outcome.note("worst_height_error", worst_error);
    outcome.require(compared > 0.9 * places, "the meshes share too little ground");
    outcome.require(differing == 0, "the meshes do not connect the same places");
    outcome.require(worst_error <= 0.2f, "a height is more than 0.2 m off");
}

} // namespace

Outcome bake_open_world() {
    const OpenWorld world = make_open_world();
    NavMesh ours;
    PeerMesh theirs;
    const Timings best = race(
        3, [&] { ours = must(bake::bake(world.level, open_world_bake)); },
        [&] { theirs = bake_with_recast(world.level.geometry, open_world_bake); });

    ThreadPool pool{2};
    NavMesh threaded;
    const auto bake_threaded = [&] { threaded = must(bake::bake(world.level, open_world_bake, &pool)); };
    const double two_threads = std::min(seconds_of(bake_threaded), seconds_of(bake_threaded));

    const PeerSurvey peer{*theirs};
    Outcome outcome{.ours = best.ours, .peer = best.peer, .unit = "s"};
    outcome.note("two_threads", two_threads);
    outcome.note("triangles", static_cast<double>(world.level.geometry.triangle_count()));
    outcome.note("polygons", static_cast<double>(ours.stats().polygons));
    outcome.note("peer_polygons", static_cast<double>(peer.polygons()));
    outcome.note("megabytes", static_cast<double>(ours.stats().memory) / 1e6);
    outcome.note("peer_megabytes", peer.bytes() / 1e6);
    outcome.note("area_ratio", ours.stats().area / peer.area());
    outcome.require(std::abs(ours.stats().area / peer.area() - 1) <= 0.02, "the areas differ by more than 2%");
    outcome.require(threaded.save() == ours.save(), "two threads bake other bytes than one");
    compare_places(world, ours, peer, outcome);
    return outcome;
}

} // namespace troupe::bench

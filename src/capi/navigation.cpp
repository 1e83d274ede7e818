// Navmeshes and the searches on them.
#include "plugins.h"
#include "settings.h"

#include <troupe/core/files.h>
#include <troupe/core/random.h>
#include <troupe/nav/path.h>

#include <numeric>

using namespace troupe;
using namespace troupe::capi;

struct TroupePathFinder {
    PathFinder finder;
    std::vector<TroupeVec3> points{};
};

namespace {

const NavMesh& mesh_of(const TroupeNavMesh* handle) { return given(handle, "the navmesh").mesh; }

Vec3 finite(TroupeVec3 point) {
    if (!is_finite(from_c(point))) refuse("a point is not finite");
    return from_c(point);
}

} // namespace

TroupeNavMesh* troupe_navmesh_open(const char* path, const char* settings) {
    return guarded([&] {
        const std::string_view file = required_text(path, "the path");
        if (extension_of(file) != ".nav") return new TroupeNavMesh{bake_file(file, settings)};
        if (!split_settings(settings, ";\n").empty())
            refuse(Error{file, 0, "it is baked already, and takes no settings"});
        return new TroupeNavMesh{must(NavMesh::open(file))};
    });
}

TroupeNavMesh* troupe_navmesh_load(const void* data, size_t size) {
    return guarded([&] { return new TroupeNavMesh{must(NavMesh::load(given_bytes(data, size)))}; });
}

TroupeNavMesh* troupe_navmesh_bake(const TroupeVec3* vertices, size_t vertex_count, const uint32_t* indices,
                                   size_t index_count, const char* settings) {
    return guarded([&] {
        Level level;
        level.geometry.vertices = from_c(given(vertices, vertex_count, "the list of vertices"));
        const auto corners = given(indices, index_count, "the list of indices");
        level.geometry.indices.assign(corners.begin(), corners.end());
        if (corners.empty()) {
            level.geometry.indices.resize(vertex_count);
            std::iota(level.geometry.indices.begin(), level.geometry.indices.end(), 0U);
        }
        if (level.geometry.indices.size() % 3 != 0) refuse("the triangles' corners do not come in threes");
        return new TroupeNavMesh{bake_level(level, settings)};
    });
}

TroupeBytes* troupe_navmesh_save(const TroupeNavMesh* mesh) {
    return guarded([&] { return new TroupeBytes{mesh_of(mesh).save()}; });
}

void troupe_navmesh_destroy(TroupeNavMesh* mesh) { delete mesh; }

int32_t troupe_navmesh_snap(const TroupeNavMesh* mesh, TroupeVec3 point, TroupeVec3* snapped) {
    return guarded([&] {
        const NavMesh& ground = mesh_of(mesh);
        given(snapped, "the result") = to_c(ground.position(must(ground.snap(finite(point)))));
    });
}

int32_t troupe_navmesh_walk(const TroupeNavMesh* mesh, TroupeVec3 from, TroupeVec3 to, TroupeVec3* end,
                            float* fraction) {
    return guarded([&] {
        const NavMesh& ground = mesh_of(mesh);
        const WalkHit hit = ground.ray_cast(must(ground.snap(finite(from))), finite(to));
        given(end, "the result") = to_c(ground.position(hit.end));
        if (fraction != nullptr) *fraction = hit.fraction;
    });
}

int32_t troupe_navmesh_random_point(const TroupeNavMesh* mesh, TroupeVec3 centre, float radius, uint64_t seed,
                                    TroupeVec3* point) {
    return guarded([&] {
        if (!(radius >= 0 && radius <= 1e6f)) refuse("the radius is from 0 to 1000000");
        const NavMesh& ground = mesh_of(mesh);
        Random random{seed};
        const Location place = ground.random_location_near(must(ground.snap(finite(centre))), radius, random);
        given(point, "the result") = to_c(ground.position(place));
    });
}

TroupePathFinder* troupe_path_finder_create(const TroupeNavMesh* mesh, const char* profile) {
    return guarded([&] {
        const NavMesh& ground = mesh_of(mesh);
        return new TroupePathFinder{PathFinder{ground.with_profile(must(ground.find_profile(optional_text(profile))))}};
    });
}

int32_t troupe_path_finder_find(TroupePathFinder* finder, TroupeVec3 from, TroupeVec3 to, TroupePath* path) {
    static_assert(static_cast<int>(PathStatus::partial) == TROUPE_PATH_PARTIAL);
    static_assert(static_cast<int>(PathStatus::off_mesh) == TROUPE_PATH_OFF_MESH);
    static_assert(static_cast<int>(PathStatus::out_of_budget) == TROUPE_PATH_OUT_OF_BUDGET);
    static_assert(static_cast<int>(PathStatus::not_loaded) == TROUPE_PATH_NOT_LOADED);
    return guarded([&] {
        const Path found = given(finder, "the path finder").finder.find(finite(from), finite(to));
        finder->points.resize(found.points.size());
        std::ranges::transform(found.points, finder->points.begin(), [](Vec3 point) { return to_c(point); });
        given(path, "the result") = {static_cast<int32_t>(found.status), found.length(), finder->points.data(),
                                     finder->points.size()};
    });
}

void troupe_path_finder_destroy(TroupePathFinder* finder) { delete finder; }

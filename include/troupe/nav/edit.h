// Changing a navmesh while a game runs.
#pragma once

#include <troupe/nav/navmesh.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

struct LinkSwitch {
    std::string link{};
    bool open = true;

    void fields(auto& f) {
        f("link", link);
        f("open", open);
    }
};

/// Changes that NavMesh::edited() makes all at once. Removals come first, and switches last. What is put in replaces
/// anything of the same name or, for a tile, in the same place.
struct NavMeshEdit {
    std::vector<std::string> remove_obstacles{};
    std::vector<std::string> remove_links{};
    /// Their ground is gone, and paths that may need it are `not_loaded`.
    std::vector<TilePlace> unload_tiles{};

    std::vector<AreaDef> areas{};
    std::vector<ProfileDef> profiles{};
    /// Streamed in or baked again. One with no polygons leaves its place loaded and bare.
    std::vector<TileDef> tiles{};
    std::vector<ObstacleDef> obstacles{};
    std::vector<LinkDef> links{};
    std::optional<std::vector<CoverPoint>> cover{}; ///< Replaces all cover points.

    std::vector<LinkSwitch> switches{};

    void fields(auto& f) {
        f("remove_obstacles", remove_obstacles);
        f("remove_links", remove_links);
        f("unload_tiles", unload_tiles);
        f("areas", areas);
        f("profiles", profiles);
        f("tiles", tiles);
        f("obstacles", obstacles);
        f("links", links);
        f("cover", cover);
        f("switches", switches);
    }
};

/// The latest version of a mesh that some threads edit while others search. All of it is safe on any thread.
class SharedNavMesh {
public:
    explicit SharedNavMesh(NavMesh mesh);
    SharedNavMesh(const SharedNavMesh&) = delete;
    SharedNavMesh& operator=(const SharedNavMesh&) = delete;
    ~SharedNavMesh();

    /// It stays as it is for as long as the caller holds it. This never waits for an edit's work.
    NavMesh latest() const;
    /// Edits take turns. One that fails changes nothing.
    Result<void> edit(const NavMeshEdit& edit, Scheduler* scheduler = nullptr);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe

#include <troupe/nav/edit.h>

#include <mutex>
#include <utility>

namespace troupe {

struct SharedNavMesh::State {
    explicit State(NavMesh first) : mesh(std::move(first)) {}

    std::mutex editing;
    std::mutex swapping; // Held only while the pointer is copied.
    NavMesh mesh;
};

SharedNavMesh::SharedNavMesh(NavMesh mesh) : state_(std::make_unique<State>(std::move(mesh))) {}
SharedNavMesh::~SharedNavMesh() = default;

NavMesh SharedNavMesh::latest() const {
    const std::scoped_lock lock{state_->swapping};
    return state_->mesh;
}

Result<void> SharedNavMesh::edit(const NavMeshEdit& edit, Scheduler* scheduler) {
    const std::scoped_lock turn{state_->editing};
    auto edited = latest().edited(edit, scheduler);
    if (!edited) return edited.error();
    // The old version is freed with `edited`, after the lock.
    const std::scoped_lock lock{state_->swapping};
    std::swap(state_->mesh, *edited);
    return {};
}

} // namespace troupe

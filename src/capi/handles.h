// What the C API's opaque pointers point to.
#pragma once

#include "boundary.h"

#include <troupe/brain/registry.h>
#include <troupe/core/jobs.h>
#include <troupe/world/world.h>

#include <atomic>
#include <set>

struct TroupeNavMesh {
    troupe::NavMesh mesh;
};

struct TroupeNodes {
    troupe::brain::Registry registry;
};

struct TroupeTree {
    troupe::brain::Tree tree;
};

struct TroupeWorld {
    /// With a zero after it, until the next step or load.
    const char* keep(std::string_view text);
    /// After a step or a load.
    void renew_events();

    // The world borrows these three, so they go after it.
    std::unique_ptr<troupe::ThreadPool> pool;
    std::unique_ptr<troupe::Collision> collision;
    std::shared_ptr<const void> scenario;
    std::optional<troupe::World> world;

    std::atomic<bool> is_busy = false; ///< In a call that can reach a callback.
    bool is_spoilt = false;            ///< An exception has cut a step short.
    bool is_inspected = false;         ///< In troupe_inspector_run().
    std::set<std::string, std::less<>> texts;
    std::vector<TroupeEvent> events;
    std::vector<TroupeRay> rays;
    std::vector<troupe::RayHit> hits;
    std::vector<TroupeLine> lines;
};

namespace troupe::capi {

template <class Handle>
auto& world_of(Handle* handle) {
    if (given(handle, "the world").is_busy) refuse("a world cannot be used from inside one of its own callbacks");
    if (handle->is_spoilt) refuse("the world is unusable, since an exception cut one of its steps short");
    return *handle->world;
}

/// Lends the world for a call in which actions or the host's collision can run.
class Busy {
public:
    explicit Busy(TroupeWorld* handle) : handle_(handle) {
        world_of(handle);
        handle_->is_busy = true;
    }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy() { handle_->is_busy = false; }

    World* operator->() const { return &*handle_->world; }

private:
    TroupeWorld* handle_;
};

} // namespace troupe::capi

// Debug drawing and the inspector.
#include "handles.h"

#include <troupe/inspect/inspector.h>
#include <troupe/world/debug_draw.h>

using namespace troupe;
using namespace troupe::capi;

struct TroupeInspector {
    inspect::Inspector inspector;
    bool is_running = false;
};

namespace {

class LineList final : public DebugDraw {
public:
    explicit LineList(std::vector<TroupeLine>& lines) : lines_(lines) { lines_.clear(); }

    void line(Vec3 from, Vec3 to, Colour colour) override { lines_.push_back({to_c(from), to_c(to), colour}); }

private:
    std::vector<TroupeLine>& lines_;
};

} // namespace

size_t troupe_world_draw(TroupeWorld* world, uint32_t layers, const TroupeLine** lines) {
    return guarded([&] {
        const auto has = [&](std::uint32_t layer) { return (layers & layer) != 0; };
        World& shown = world_of(world);
        LineList list{world->lines};
        draw(shown, list,
             {.navmesh = has(TROUPE_DRAW_NAVMESH),
              .agents = has(TROUPE_DRAW_AGENTS),
              .paths = has(TROUPE_DRAW_PATHS),
              .senses = has(TROUPE_DRAW_SENSES)});
        given(lines, "the result") = world->lines.data();
        return world->lines.size();
    });
}

TroupeInspector* troupe_inspector_open(int32_t port) {
    return guarded([&] { return new TroupeInspector{must(inspect::Inspector::open({.port = port}))}; });
}

const char* troupe_inspector_url(const TroupeInspector* inspector) {
    return guarded([&] { return given(inspector, "the inspector").inspector.url().c_str(); });
}

int32_t troupe_inspector_run(TroupeInspector* inspector, TroupeWorld* world, void (*tick)(void* user), void* user) {
    const auto mark_running = [&](bool is_running) { inspector->is_running = world->is_inspected = is_running; };
    const int32_t is_free = guarded([&] {
        world_of(world);
        if (given(inspector, "the inspector").is_running || world->is_inspected)
            refuse("an inspector cannot be run from inside a tick");
    });
    if (is_free == 0) return 0;
    mark_running(true);
    const int32_t has_run = guarded([&] {
        inspector->inspector.run(*world->world, [&] {
            if (tick != nullptr) {
                tick(user);
            } else if (troupe_world_step(world) == 0) {
                throw std::runtime_error{troupe_error()};
            }
        });
    });
    mark_running(false);
    return has_run;
}

void troupe_inspector_destroy(TroupeInspector* inspector) {
    guarded([&] {
        if (inspector != nullptr && inspector->is_running)
            refuse("an inspector cannot be destroyed from inside a tick");
        delete inspector;
    });
}

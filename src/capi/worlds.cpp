// Making, stepping, saving and changing a world.
#include "plugins.h"
#include "settings.h"

using namespace troupe;
using namespace troupe::capi;

namespace {

constexpr int max_threads = 256;

TroupeRay ray_to_c(const Ray& ray) { return {to_c(ray.from), to_c(ray.to)}; }

class HostCollision final : public Collision {
public:
    HostCollision(TroupeCastRays cast_rays, void* user) : cast_rays_(cast_rays), user_(user) {}

    void cast(std::span<const Ray> rays, std::span<RayHit> hits) const override {
        constexpr std::size_t most = 256;
        std::array<TroupeRay, most> asked;
        std::array<float, most> fractions;
        for (std::size_t first = 0; first < rays.size(); first += most) {
            const std::size_t count = std::min(most, rays.size() - first);
            std::ranges::transform(rays.subspan(first, count), asked.begin(), ray_to_c);
            std::fill_n(fractions.begin(), count, 1.0f);
            cast_rays_(asked.data(), fractions.data(), count, user_);
            // NaN counts as no hit.
            for (std::size_t i = 0; i < count; ++i)
                hits[first + i] = {fractions[i] < 1 ? std::max(fractions[i], 0.0f) : 1};
        }
    }

private:
    TroupeCastRays cast_rays_;
    void* user_;
};

const brain::Tree& tree_of(const TroupeTree* handle) { return given(handle, "the tree").tree; }

} // namespace

TroupeWorldDef troupe_default_world_def() {
    TroupeWorldDef def{};
    def.seed = 1;
    def.tick_rate = Clock{}.tick_rate;
    def.threads = 1;
    return def;
}

TroupeWorld* troupe_world_create(const TroupeWorldDef* def) {
    return guarded([&] {
        WorldDef settled{.navmesh = given(given(def, "the def").navmesh, "the navmesh").mesh,
                         .seed = def->seed,
                         .tick_rate = def->tick_rate};
        apply_settings(def->settings, settled);
        if (def->threads < 0 || def->threads > max_threads) refuse("threads is from 0 to " + to_text(max_threads));
        auto handle = std::make_unique<TroupeWorld>();
        if (def->threads != 1) handle->pool = std::make_unique<ThreadPool>(def->threads);
        settled.collision_follows_origin = def->cast_rays != nullptr;
        handle->collision = def->cast_rays != nullptr ? std::make_unique<HostCollision>(def->cast_rays, def->user)
                                                      : default_collision(settled.navmesh);
        settled.scheduler = handle->pool.get();
        settled.collision = handle->collision.get();
        handle->world = must(World::create(settled));
        return handle.release();
    });
}

TroupeWorld* troupe_world_open(const char* scenario, const TroupeNodes* nodes, const char* settings) {
    return guarded([&] {
        auto handle = std::make_unique<TroupeWorld>();
        open_scenario(*handle, required_text(scenario, "the path"), nodes != nullptr ? &nodes->registry : nullptr,
                      settings);
        return handle.release();
    });
}

void troupe_world_destroy(TroupeWorld* world) {
    guarded([&] {
        if (world != nullptr && (world->is_busy || world->is_inspected))
            refuse("a world cannot be destroyed from inside one of its own callbacks");
        delete world;
    });
}

int32_t troupe_world_step(TroupeWorld* world) {
    return guarded([&] {
        const Busy stepper{world};
        world->is_spoilt = true;
        stepper->step();
        world->is_spoilt = false;
        world->renew_events();
    });
}

int64_t troupe_world_tick(const TroupeWorld* world) {
    return guarded([&] { return world_of(world).tick(); });
}

int32_t troupe_world_tick_rate(const TroupeWorld* world) {
    return guarded([&] { return world_of(world).tick_rate(); });
}

uint64_t troupe_world_hash(const TroupeWorld* world) {
    return guarded([&] { return world_of(world).hash(); });
}

TroupeBytes* troupe_world_save(const TroupeWorld* world) {
    return guarded([&] { return new TroupeBytes{world_of(world).save()}; });
}

int32_t troupe_world_load(TroupeWorld* world, const void* data, size_t size) {
    return guarded([&] {
        must(Busy { world } -> load(given_bytes(data, size)));
        world->renew_events();
    });
}

int32_t troupe_world_add_behavior(TroupeWorld* world, const TroupeTree* tree) {
    return guarded([&] { world_of(world).add_behavior(tree_of(tree)); });
}

int32_t troupe_world_reload_behavior(TroupeWorld* world, const TroupeTree* edited) {
    return guarded([&] {
        Busy { world } -> reload_behavior(tree_of(edited));
    });
}

TroupeNavMesh* troupe_world_navmesh(const TroupeWorld* world) {
    return guarded([&] { return new TroupeNavMesh{world_of(world).navmesh()}; });
}

int32_t troupe_world_put_obstacle(TroupeWorld* world, const char* name, const TroupeVec3* corners, size_t count) {
    return guarded([&] {
        const ObstacleDef def{std::string{required_text(name, "the name")},
                              from_c(given(corners, count, "the list of corners"))};
        must(count > 0 ? world_of(world).put_obstacle(def) : world_of(world).remove_obstacle(def.name));
    });
}

int32_t troupe_world_set_link_open(TroupeWorld* world, const char* name, int32_t open) {
    return guarded([&] { must(world_of(world).set_link_open(required_text(name, "the name"), open != 0)); });
}

int32_t troupe_world_set_origin(TroupeWorld* world, TroupeVec3 origin) {
    return guarded([&] {
        if (!world_of(world).set_origin(from_c(origin))) refuse("the origin is not finite");
    });
}

int32_t troupe_world_make_noise(TroupeWorld* world, TroupeVec3 position, float range, TroupeId source) {
    return guarded([&] { must(world_of(world).make_noise(from_c(position), range, from_c(source))); });
}

int32_t troupe_world_set_attitude(TroupeWorld* world, const char* faction, const char* towards, const char* attitude) {
    return guarded([&] {
        const auto names = enum_names(sense::Attitude{});
        const auto* const name = std::ranges::find(names, required_text(attitude, "the attitude"));
        if (name == names.end())
            refuse("there is no attitude '" + std::string{attitude} + "'" + did_you_mean(attitude, names));
        must(world_of(world).set_attitude(required_text(faction, "the faction"), required_text(towards, "the faction"),
                                          static_cast<sense::Attitude>(name - names.begin())));
    });
}

size_t troupe_world_open_rays(TroupeWorld* world, const TroupeRay** rays) {
    return guarded([&] {
        const std::span<const Ray> open = world_of(world).open_rays();
        world->rays.resize(open.size());
        std::ranges::transform(open, world->rays.begin(), ray_to_c);
        given(rays, "the result") = world->rays.data();
        return open.size();
    });
}

int32_t troupe_world_answer_rays(TroupeWorld* world, const float* fractions, size_t count) {
    return guarded([&] {
        World& asker = world_of(world);
        const auto answers = given(fractions, count, "the list of fractions");
        world->hits.resize(count);
        std::ranges::transform(answers, world->hits.begin(), [](float fraction) { return RayHit{fraction}; });
        must(asker.answer_rays(world->hits));
    });
}

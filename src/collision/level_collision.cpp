// LevelCollision on Embree 3 or 4.
#include <troupe/collision/level_collision.h>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <cassert>
#include <cstring>
#include <string>

namespace troupe::collision {
namespace {

// The calling thread counts as the one.
constexpr const char* device_settings = "threads=1";
// Embree leaves out triangles, and must not be given rays, with a coordinate past 1.8e18.
constexpr float max_coordinate = 1e17f;

template <auto Release>
struct Releaser {
    void operator()(auto* handle) const { Release(handle); }
};
using Device = std::unique_ptr<RTCDeviceTy, Releaser<rtcReleaseDevice>>;
using Scene = std::unique_ptr<RTCSceneTy, Releaser<rtcReleaseScene>>;
using Mesh = std::unique_ptr<RTCGeometryTy, Releaser<rtcReleaseGeometry>>;

Error failure(RTCError code) {
    if (code == RTC_ERROR_OUT_OF_MEMORY) return Error{"there is not enough memory for the level's collision"};
    if (code == RTC_ERROR_UNSUPPORTED_CPU) return Error{"Embree does not support this processor"};
    return Error{"Embree could not build the level's collision (its error " + std::to_string(code) + ")"};
}

// Copies, because Embree reads past the last vertex and a std::vector has no padding there.
void add_triangles(RTCDevice device, RTCScene scene, const Geometry& geometry) {
    const Mesh mesh{rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE)};
    if (!mesh) return;
    void* vertices = rtcSetNewGeometryBuffer(mesh.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3),
                                             geometry.vertices.size());
    void* indices = rtcSetNewGeometryBuffer(mesh.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                            3 * sizeof(std::uint32_t), geometry.triangle_count());
    if (vertices == nullptr || indices == nullptr) return;
    std::memcpy(vertices, geometry.vertices.data(), geometry.vertices.size() * sizeof(Vec3));
    std::memcpy(indices, geometry.indices.data(), geometry.triangle_count() * 3 * sizeof(std::uint32_t));
    rtcCommitGeometry(mesh.get());
    rtcAttachGeometry(scene, mesh.get());
}

bool in_bounds(Vec3 point) {
    return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate &&
           std::abs(point.z) <= max_coordinate;
}

RayHit first_hit(RTCScene scene, const Ray& ray) {
    if (!in_bounds(ray.from) || !in_bounds(ray.to) || ray.from == ray.to) return {};
    const Vec3 direction = ray.to - ray.from;
    RTCRayHit query{};
    query.ray.org_x = ray.from.x;
    query.ray.org_y = ray.from.y;
    query.ray.org_z = ray.from.z;
    query.ray.dir_x = direction.x;
    query.ray.dir_y = direction.y;
    query.ray.dir_z = direction.z;
    query.ray.tfar = 1;
    query.ray.mask = ~0U;
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
#endif
    return {.fraction = std::clamp(query.ray.tfar, 0.0f, 1.0f)};
}

} // namespace

struct LevelCollision::State {
    Device device;
    Scene scene;
};

Result<LevelCollision> LevelCollision::create(const std::shared_ptr<const Geometry>& geometry) {
    if (!geometry) return Error{"there is no geometry to collide with"};
    if (const Result<void> checked = geometry->check(); !checked) return checked.error();

    auto state = std::make_unique<State>();
    state->device.reset(rtcNewDevice(device_settings));
    if (!state->device) return failure(rtcGetDeviceError(nullptr));
    RTCDevice device = state->device.get();
    if (rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_BACKFACE_CULLING_ENABLED) != 0) {
        return Error{"this Embree was built with EMBREE_BACKFACE_CULLING, so sight would pass through walls"};
    }
    state->scene.reset(rtcNewScene(device));
    if (!state->scene) return failure(rtcGetDeviceError(device));

    rtcSetSceneFlags(state->scene.get(), RTC_SCENE_FLAG_ROBUST);
    if (geometry->triangle_count() > 0) add_triangles(device, state->scene.get(), *geometry);
    rtcCommitScene(state->scene.get());
    if (const RTCError code = rtcGetDeviceError(device); code != RTC_ERROR_NONE) return failure(code);
    return LevelCollision{std::move(state)};
}

LevelCollision::LevelCollision(std::unique_ptr<State> state) : state_(std::move(state)) {}
LevelCollision::LevelCollision(LevelCollision&&) noexcept = default;
LevelCollision& LevelCollision::operator=(LevelCollision&&) noexcept = default;
LevelCollision::~LevelCollision() = default;

void LevelCollision::cast(std::span<const Ray> rays, std::span<RayHit> hits) const {
    assert(rays.size() == hits.size());
    for (std::size_t index = 0; index < rays.size(); ++index) hits[index] = first_hit(state_->scene.get(), rays[index]);
}

} // namespace troupe::collision

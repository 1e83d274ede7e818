// What blocks sight, sound and shots in a world: its collision, in the level's coordinates, and its occluders.
#pragma once

#include <troupe/core/collision.h>
#include <troupe/nav/navmesh.h>
#include <troupe/society/objects.h>
#include <troupe/world/probe.h>

#include <memory_resource>

namespace troupe {

/// False for a door whose link is open.
bool is_solid(const OccluderDef& def, const NavMesh& mesh);

class Solids final : public Collision {
public:
    struct Panel {
        Vec3 from;
        Vec3 to;
        float height;
        EntityId door{}; ///< If not null, it is there only while that is shut.
    };

    explicit Solids(std::pmr::memory_resource* memory) : occluders_(memory), panels_(memory) {}

    /// `origin` is the point of the level that the collision calls zero. Doors follow the mesh's links.
    void use(const Collision& collision, Vec3 origin, const NavMesh& mesh);
    /// In place of the collision, until use() is next called.
    void answer_with(const Collision& collision) { collision_ = &collision; }
    /// Replaces the doors of smart objects. Call use() next.
    void hang(std::vector<Panel> doors, const society::Objects& objects);
    void put(const OccluderDef& def);
    /// False if there is none of that name.
    bool remove(std::string_view name);
    std::span<const OccluderDef> occluders() const { return occluders_; }
    void tap(std::shared_ptr<CollisionTap> between) { tap_ = std::move(between); }

    void cast(std::span<const Ray> rays, std::span<RayHit> hits) const override;
    RayHit sweep(const Sweep& sweep) const override;

    void fields(auto& f) { f("occluders", occluders_); }

private:
    float first_panel(const Ray& ray, float radius) const;
    void ask(std::span<const Ray> rays, std::span<RayHit> hits) const {
        tap_ ? tap_->cast(*collision_, rays, hits) : collision_->cast(rays, hits);
    }

    const Collision* collision_ = nullptr;
    std::shared_ptr<CollisionTap> tap_;
    Vec3 origin_;
    std::pmr::vector<OccluderDef> occluders_;
    std::pmr::vector<Panel> panels_; // Those that can be solid now, by the x of `from`, which is the lesser.
    std::vector<Panel> doors_;
    const society::Objects* objects_ = nullptr;
    float widest_ = 0;
    std::optional<std::uint64_t> panels_mesh_; // The fingerprint that they are for.
};

} // namespace troupe

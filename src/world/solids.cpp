#include "solids.h"

#include <algorithm>
#include <array>

namespace troupe {

bool is_solid(const OccluderDef& def, const NavMesh& mesh) {
    const LinkId door = mesh.find_link(def.link);
    return door == LinkId::none || !mesh.link(door).open;
}

void Solids::use(const Collision& collision, Vec3 origin, const NavMesh& mesh) {
    collision_ = &collision;
    origin_ = origin;
    if (occluders_.empty() && doors_.empty()) return panels_.clear();
    if (std::exchange(panels_mesh_, mesh.fingerprint()) == mesh.fingerprint()) return;
    panels_.assign(doors_.begin(), doors_.end());
    for (const OccluderDef& def : occluders_) {
        if (is_solid(def, mesh)) panels_.push_back({def.from, def.to, def.height});
    }
    widest_ = 0;
    for (Panel& panel : panels_) {
        if (panel.from.x > panel.to.x) std::swap(panel.from, panel.to);
        widest_ = std::max(widest_, panel.to.x - panel.from.x);
    }
    std::ranges::sort(panels_, {}, [](const Panel& panel) { return panel.from.x; });
}

void Solids::hang(std::vector<Panel> doors, const society::Objects& objects) {
    doors_ = std::move(doors);
    objects_ = &objects;
    panels_mesh_.reset();
}

void Solids::put(const OccluderDef& def) {
    remove(def.name);
    occluders_.push_back(def);
}

bool Solids::remove(std::string_view name) {
    panels_mesh_.reset();
    return std::erase_if(occluders_, [&](const OccluderDef& def) { return def.name == name; }) > 0;
}

// A ball counts as a ray against a panel that is larger by its radius.
float Solids::first_panel(const Ray& ray, float radius) const {
    const Vec3 way = ray.to - ray.from;
    const float east = std::max(ray.from.x, ray.to.x) + radius;
    auto panel = std::ranges::lower_bound(panels_, std::min(ray.from.x, ray.to.x) - widest_ - radius, {},
                                          [](const Panel& one) { return one.from.x; });
    float first = 1;
    for (; panel != panels_.end() && panel->from.x <= east; ++panel) {
        const Vec3 along = panel->to - panel->from;
        const float turn = cross(flat(way), flat(along));
        if (turn == 0) continue;
        const float fraction = cross(flat(panel->from - ray.from), flat(along)) / turn;
        const float share = cross(flat(panel->from - ray.from), flat(way)) / turn;
        const float rim = radius / length(flat(along));
        const float rise = ray.from.y + way.y * fraction - (panel->from.y + along.y * share);
        if (!(fraction >= 0 && share >= -rim && share <= 1 + rim && rise >= -radius && rise <= panel->height + radius))
            continue;
        const society::Object* const door = panel->door ? objects_->find(panel->door) : nullptr;
        if (!panel->door || (door != nullptr && door->openers == 0)) first = std::min(first, fraction);
    }
    return first;
}

void Solids::cast(std::span<const Ray> rays, std::span<RayHit> hits) const {
    if (origin_ == Vec3{}) {
        ask(rays, hits);
    } else {
        std::array<Ray, 256> batch;
        for (std::size_t first = 0; first < rays.size(); first += batch.size()) {
            const std::size_t count = std::min(batch.size(), rays.size() - first);
            for (std::size_t i = 0; i < count; ++i)
                batch[i] = {rays[first + i].from - origin_, rays[first + i].to - origin_};
            ask(std::span{batch}.first(count), hits.subspan(first, count));
        }
    }
    for (std::size_t i = 0; !panels_.empty() && i < rays.size(); ++i)
        hits[i].fraction = std::min(hits[i].fraction, first_panel(rays[i], 0));
}

RayHit Solids::sweep(const Sweep& sweep) const {
    const Sweep shifted{{sweep.path.from - origin_, sweep.path.to - origin_}, sweep.radius};
    const RayHit hit = tap_ ? tap_->sweep(*collision_, shifted) : collision_->sweep(shifted);
    return {std::min(hit.fraction, first_panel(sweep.path, sweep.radius))};
}

} // namespace troupe

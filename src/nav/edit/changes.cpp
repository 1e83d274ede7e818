// How two versions of a mesh differ.
#include "edit/editing.h"

namespace troupe {
namespace {

using nav::Contents;

// Visits the old and the new feature of each name that has changed. One of them may be null.
template <class Feature>
void for_each_change(const nav::Features<Feature>& before, const nav::Features<Feature>& after, const auto& visit) {
    auto old = before.begin();
    for (const auto& fresh : after) {
        for (; old != before.end() && (*old)->def.name < fresh->def.name; ++old) visit(old->get(), nullptr);
        const Feature* same = old != before.end() && (*old)->def.name == fresh->def.name ? (old++)->get() : nullptr;
        if (same == nullptr || same->hash != fresh->hash) visit(same, fresh.get());
    }
    for (; old != before.end(); ++old) visit(old->get(), nullptr);
}

template <class Feature, class Def>
void list_changes(const nav::Features<Feature>& before, const nav::Features<Feature>& after,
                  std::vector<std::string>& removed, std::vector<Def>& put) {
    for_each_change(before, after, [&](const Feature* old, const Feature* fresh) {
        fresh != nullptr ? put.push_back(fresh->def) : removed.push_back(old->def.name);
    });
}

void for_each_changed_tile(const Contents& before, const Contents& after, const auto& visit) {
    for (std::uint32_t tile = 0; tile < after.slots.size(); ++tile) {
        const nav::TileSlot& slot = after.slots[tile];
        if (tile >= before.slots.size() || slot.source_hash != before.slots[tile].source_hash ||
            slot.is_loaded != before.slots[tile].is_loaded) {
            visit(tile);
        }
    }
}

void for_each_size(const nav::Version& before, const nav::Version& after, const auto& visit) {
    for (std::size_t size = 0; size < std::min(before.grounds.size(), after.grounds.size()); ++size)
        visit(before.grounds[size], after.grounds[size]);
}

Bounds box_around(Vec3 a, Vec3 b, float margin) {
    Bounds box;
    box.include(a);
    box.include(b);
    return {box.min - Vec3{margin, margin, margin}, box.max + Vec3{margin, margin, margin}};
}

void add_boxes(const nav::Link& link, const Contents& /*contents*/, std::vector<Bounds>& boxes) {
    const LinkDef& def = link.def;
    boxes.push_back(box_around(def.from, def.from_end.value_or(def.from), def.reach));
    boxes.push_back(box_around(def.to, def.to_end.value_or(def.to), def.reach));
}

void add_boxes(const nav::Obstacle& obstacle, const Contents& contents, std::vector<Bounds>& boxes) {
    Bounds box;
    for (const LatticePoint corner : obstacle.footprint.outline) {
        box.include(contents.lattice.to_world(corner, obstacle.footprint.lowest));
        box.include(contents.lattice.to_world(corner, obstacle.footprint.highest));
    }
    if (!box.empty()) boxes.push_back(box);
}

template <class Feature>
void add_boxes(const nav::Features<Feature>& before, const nav::Features<Feature>& after, const Contents& contents,
               std::vector<Bounds>& boxes) {
    for_each_change(before, after, [&](const Feature* old, const Feature* fresh) {
        if (old != nullptr) add_boxes(*old, contents, boxes);
        if (fresh != nullptr) add_boxes(*fresh, contents, boxes);
    });
}

} // namespace

NavMeshEdit NavMesh::changes_since(const NavMesh& earlier) const {
    const Contents& before = *earlier.mesh_->ground;
    const Contents& after = *mesh_->ground;
    NavMeshEdit edit;
    if (before.areas != after.areas) edit.areas = after.areas;
    if (before.profiles != after.profiles) edit.profiles = after.profiles;
    if (before.cover_hash != after.cover_hash) edit.cover = after.cover->items();
    for_each_size(*earlier.mesh_->ground->whole, *mesh_->ground->whole, [&](const Contents& old, const Contents& now) {
        for_each_changed_tile(old, now, [&](std::uint32_t tile) {
            now.slots[tile].is_loaded ? edit.tiles.push_back(now.source_of(tile))
                                      : edit.unload_tiles.push_back(now.grid.place(tile));
        });
    });
    list_changes(before.obstacles, after.obstacles, edit.remove_obstacles, edit.obstacles);
    list_changes(before.links, after.links, edit.remove_links, edit.links);
    return edit;
}

std::vector<Bounds> NavMesh::differences(const NavMesh& other) const {
    const Contents& before = *other.mesh_->ground;
    const Contents& after = *mesh_->ground;
    Bounds all = stats().bounds;
    if (!other.empty()) {
        all.include(other.stats().bounds.min);
        all.include(other.stats().bounds.max);
    }
    if (all.empty()) return {};
    bool costs_differ = false;
    for (std::size_t area = 0; area < std::min(before.areas.size(), after.areas.size()); ++area) {
        costs_differ = costs_differ || mesh_->costs.of_area[area] != other.mesh_->costs.of_area[area];
    }
    if (costs_differ || before.layout_hash() != after.layout_hash()) return {all};

    std::vector<Bounds> boxes;
    const auto add_tile = [&](std::uint32_t tile) {
        const LatticePoint low = after.grid.corner(tile);
        const LatticePoint high{low.x + after.grid.tile_size, low.z + after.grid.tile_size};
        boxes.push_back(
            {lift(flat(lattice().to_world(low, 0)), all.min.y), lift(flat(lattice().to_world(high, 0)), all.max.y)});
    };
    for_each_size(*other.mesh_->ground->whole, *mesh_->ground->whole, [&](const Contents& old, const Contents& now) {
        for_each_changed_tile(old, now, add_tile);
        add_boxes(old.obstacles, now.obstacles, now, boxes);
    });
    add_boxes(before.links, after.links, after, boxes);
    return boxes;
}

} // namespace troupe

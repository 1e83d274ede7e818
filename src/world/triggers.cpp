#include "triggers.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/validate.h>
#include <troupe/nav/detail/carve.h>

#include <algorithm>

namespace troupe {
namespace {

constexpr float cell_size = 16; // Metres.
constexpr std::int64_t max_cells = 256;
constexpr std::size_t usual_occupants = 16;

std::int32_t cell_of(float metres) {
    return static_cast<std::int32_t>(std::floor(std::clamp(metres, -1e9f, 1e9f) / cell_size));
}

Bounds bounds_of(const TriggerDef& def) {
    Bounds bounds;
    for (const Vec3 corner : def.corners) bounds.include(corner);
    if (def.corners.empty()) {
        for (const float reach : {-def.radius, def.radius}) bounds.include(def.position + Vec3{reach, 0, reach});
    }
    return {bounds.min - Vec3{0, def.margin, 0}, bounds.max + Vec3{0, def.margin, 0}};
}

bool surrounds(std::span<const Vec2> outline, Vec2 point) {
    std::array<bool, 2> sides{};
    Vec2 last = outline.back();
    for (const Vec2 corner : outline) {
        const float side = cross(corner - last, point - last);
        if (side != 0) sides[side > 0 ? 1 : 0] = true;
        last = corner;
    }
    return !(sides[0] && sides[1]);
}

} // namespace

Triggers::Triggers(std::pmr::memory_resource* memory)
    : slots_(memory), zones_(memory), by_cell_(memory), vast_(memory) {}

bool Triggers::Zone::holds(Vec3 point) const {
    const auto lies_in = [&](float Vec3::* axis) {
        return point.*axis >= bounds.min.*axis && point.*axis <= bounds.max.*axis;
    };
    if (!lies_in(&Vec3::x) || !lies_in(&Vec3::z) || !lies_in(&Vec3::y)) return false;
    if (def.corners.empty()) return length(flat(point - def.position)) <= def.radius;
    return surrounds(outline, flat(point));
}

Result<void> Triggers::check(const TriggerDef& def) {
    if (auto valid = validate(def); !valid) return valid;
    const bool has_corners = def.corners.size() >= 2 && def.corners.size() <= TriggerDef::max_corners;
    if (def.radius > 0 ? !def.corners.empty() : !has_corners)
        return Error{"a trigger needs either 2 to 64 corners, or a position and a radius"};
    const Vec3 size = bounds_of(def).size();
    if (size.x == 0 || size.z == 0) return Error{"the corners of a trigger must span some ground"};
    return {};
}

Triggers::Zone& Triggers::append() {
    std::pmr::memory_resource* const memory = zones_.get_allocator().resource();
    zones_.push_back({{}, std::pmr::vector<AgentId>{memory}, std::pmr::vector<AgentId>{memory}});
    zones_.back().occupants.reserve(usual_occupants);
    zones_.back().found.reserve(usual_occupants);
    is_indexed_ = false;
    return zones_.back();
}

void Triggers::add(EntityId id, const TriggerDef& def) {
    slots_.add(id);
    append().def = def;
    shape(zones_.back());
}

void Triggers::remove(EntityId id) {
    if (!slots_.contains(id)) return;
    remove_slot(slots_.remove(id), zones_);
    is_indexed_ = false;
}

Vec3 Triggers::middle(std::uint32_t slot) const {
    const TriggerDef& def = zones_[slot].def;
    if (def.corners.empty()) return def.position;
    Vec2 sum;
    for (const Vec3 corner : def.corners) sum = sum + flat(corner);
    return lift(sum * (1 / static_cast<float>(def.corners.size())), std::ranges::min(def.corners, {}, &Vec3::y).y);
}

void Triggers::shape(Zone& zone) {
    zone.bounds = bounds_of(zone.def);
    if (!zone.def.corners.empty()) zone.outline = nav::outline_of(zone.def.corners);
}

void Triggers::index() {
    by_cell_.clear();
    vast_.clear();
    for (std::uint32_t slot = 0; slot < zones_.size(); ++slot) {
        const Bounds& bounds = zones_[slot].bounds;
        const Cell first{cell_of(bounds.min.x), cell_of(bounds.min.z)};
        const Cell last{cell_of(bounds.max.x), cell_of(bounds.max.z)};
        if (std::int64_t{last.first - first.first + 1} * (last.second - first.second + 1) > max_cells) {
            vast_.push_back(slot);
            continue;
        }
        for (std::int32_t x = first.first; x <= last.first; ++x) {
            for (std::int32_t z = first.second; z <= last.second; ++z) by_cell_.emplace_back(Cell{x, z}, slot);
        }
    }
    std::ranges::sort(by_cell_);
    is_indexed_ = true;
}

void Triggers::update(const motion::Movers& movers, std::pmr::vector<TriggerEvent>& entries,
                      std::pmr::vector<TriggerEvent>& exits) {
    if (zones_.empty()) return;
    if (!is_indexed_) index();
    const auto place = [&](AgentId agent) {
        const Vec3 feet = movers.pose(agent).position;
        const auto look_in = [&](std::uint32_t slot) {
            if (zones_[slot].holds(feet)) zones_[slot].found.push_back(agent);
        };
        const Cell cell{cell_of(feet.x), cell_of(feet.z)};
        for (const auto& near : std::ranges::equal_range(by_cell_, cell, {}, &std::pair<Cell, std::uint32_t>::first))
            look_in(near.second);
        std::ranges::for_each(vast_, look_in);
    };
    std::ranges::for_each(movers.crowd().members(), place);
    std::ranges::for_each(movers.flock().members(), place);
    for (std::uint32_t slot = 0; slot < zones_.size(); ++slot) {
        Zone& zone = zones_[slot];
        const auto report = [&](const auto& those, const auto& not_among, std::pmr::vector<TriggerEvent>& list) {
            for (const AgentId agent : those) {
                if (!std::ranges::binary_search(not_among, agent)) list.push_back({agent, slots_.ids()[slot]});
            }
        };
        const Vec3 half = (zone.bounds.max - zone.bounds.min) * 0.5f;
        movers.travellers().for_each_near(zone.bounds.min + half, length(flat(half)), [&](AgentId agent, Vec3) {
            if (zone.holds(movers.pose(agent).position)) zone.found.push_back(agent);
        });
        std::ranges::sort(zone.found);
        report(zone.found, zone.occupants, entries);
        report(zone.occupants, zone.found, exits);
        zone.occupants.swap(zone.found);
        zone.found.clear();
    }
}

void Triggers::describe(std::uint32_t slot, Describer& describer) const { read_fields(zones_[slot], describer); }

void Triggers::save(Writer& writer) const {
    slots_.save(writer);
    writer.groups("zones", zones_.size(), [&](std::size_t slot) { read_fields(zones_[slot], writer); });
}

void Triggers::load(Reader& reader, const Entities& entities) {
    slots_.load(reader, entities);
    reader.groups("zones", [&](std::size_t /*slot*/) {
        Zone& zone = append();
        zone.fields(reader);
        if (reader.require(check(zone.def) && std::ranges::is_sorted(zone.occupants), "a trigger is damaged"))
            shape(zone);
    });
    reader.require(zones_.size() == slots_.size(), "its triggers are incomplete");
}

} // namespace troupe

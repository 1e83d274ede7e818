#include <troupe/core/validate.h>
#include <troupe/sense/sectors.h>

namespace troupe::sense {
namespace {

bool touch(const Bounds& a, const Bounds& b, Vec3 margin) {
    const Vec3 low = a.min - margin;
    const Vec3 high = a.max + margin;
    return low.x <= b.max.x && b.min.x <= high.x && low.y <= b.max.y && b.min.y <= high.y && low.z <= b.max.z &&
           b.min.z <= high.z;
}

} // namespace

Result<void> Sectors::check(const SectorDef& def) {
    if (def.corners.size() != 2) return Error{"a sector is a box, and needs two opposite corners"};
    if (def.barrier && !def.link.empty()) return Error{"a sector that is always a barrier cannot be a door too"};
    return validate(def);
}

Sectors::Sectors(std::span<const SectorDef> defs) : is_flooded_(defs.size()) {
    constexpr float hair = 0.01f; // Metres.
    front_.reserve(defs.size());
    for (const SectorDef& def : defs) {
        Sector sector{{}, def.barrier};
        for (const Vec3 corner : def.corners) sector.box.include(corner);
        for (std::uint32_t other = 0; other < sectors_.size(); ++other) {
            if (!touch(sector.box, sectors_[other].box, {hair, hair, hair})) continue;
            sector.neighbours.push_back(other);
            sectors_[other].neighbours.push_back(static_cast<std::uint32_t>(sectors_.size()));
        }
        sectors_.push_back(std::move(sector));
    }
}

std::uint32_t Sectors::at(Vec3 point) const {
    for (std::uint32_t sector = 0; sector < sectors_.size(); ++sector) {
        if (touch({point, point}, sectors_[sector].box, {0, 0.5f, 0})) return sector;
    }
    return none;
}

void Sectors::flood(std::uint32_t source) {
    is_flooded_.assign(sectors_.size(), false);
    is_flooded_[source] = true;
    for (front_.assign(1, source); !front_.empty();) {
        const Sector& sector = sectors_[front_.back()];
        front_.pop_back();
        for (const std::uint32_t next : sector.neighbours) {
            if (!is_flooded_[next] && !sectors_[next].is_barrier) front_.push_back(next);
            is_flooded_[next] = true;
        }
    }
}

} // namespace troupe::sense

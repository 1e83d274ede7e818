#include "neighbour_grid.h"

#include <numeric>

namespace troupe::motion {
namespace {

float courtesy_of(const Body& body, const Trip& trip) {
    if (body.def.max_speed == 0 || (body.def.host_driven && !has_goal(trip.status))) return NeighbourGrid::no_courtesy;
    // Each step of priority leaves an eighth.
    const auto humility = static_cast<float>(1ULL << 3 * (Manners::top_priority - body.def.manners.priority));
    // Whoever stands still expects those who walk to go round.
    return has_goal(trip.status) ? humility : 0.15f * humility;
}

NeighbourGrid::Bearing bearing_of(const Body& body, const Trip& trip) {
    const bool is_going = has_goal(trip.status) && body.def.max_speed > 0;
    return {body.claim,      is_going ? trip.headway.seconds : infinity, is_going ? body.queueing_way : Vec2{},
            trip.order.goal, trip.status == MoveStatus::arrived,         trip.order.facing != Vec3{}, body.doorway.turn == Turn::waiting && body.allowed_speed < body.def.max_speed};
}

} // namespace

NeighbourGrid::NeighbourGrid(std::pmr::memory_resource* memory)
    : slot(memory),
      x(memory),
      z(memory),
      feet(memory),
      head(memory),
      radius(memory),
      layer(memory),
      presence(memory),
      bearings(memory),
      starts_(memory),
      cells_(memory) {}

void NeighbourGrid::rebuild(std::span<const Body> bodies, std::span<const Trip> trips, float lattice_unit) {
    unit = lattice_unit;
    cells_per_unit_ = unit / cell_size;
    for (side_ = 16; std::size_t{side_} * side_ < 2 * bodies.size();) side_ *= 2;
    const auto resize = [&](auto&... arrays) { (arrays.resize(bodies.size() + max_lanes), ...); };
    resize(slot, x, z, feet, head, radius, layer, presence, bearings, cells_);

    // A counting sort. Filling each cell from its end leaves `starts_` at the cells' beginnings.
    starts_.assign(std::size_t{side_} * side_ + 1, 0);
    const auto wrapped = [&](std::int32_t at) {
        return static_cast<std::uint32_t>(static_cast<float>(at) * cells_per_unit_) & (side_ - 1);
    };
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        cells_[i] = wrapped(bodies[i].location.point.z) * side_ + wrapped(bodies[i].location.point.x);
        ++starts_[cells_[i]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

    largest_radius = largest_speed = 0;
    has_fixtures = false;
    for (std::uint32_t i = 0; i < bodies.size(); ++i) {
        const Body& body = bodies[i];
        const std::uint32_t entry = --starts_[cells_[i]];
        slot[entry] = i;
        x[entry] = body.location.point.x;
        z[entry] = body.location.point.z;
        // One that is not on foot shares a floor with nobody.
        feet[entry] = body.is_on_foot() ? body.elevation : infinity;
        head[entry] = feet[entry] + body.def.height * body.stature();
        radius[entry] = body.def.radius;
        layer[entry] = static_cast<std::int32_t>(1U << body.def.manners.layer);
        presence[entry] = {body.intent, static_cast<std::int32_t>(body.def.manners.avoids),
                           courtesy_of(body, trips[i])};
        bearings[entry] = bearing_of(body, trips[i]);
        has_fixtures |= is_immovable(entry) || bearings[entry].has_arrived;
        largest_radius = std::max(largest_radius, body.def.radius);
        largest_speed = std::max(largest_speed, body.def.max_speed);
    }
}

} // namespace troupe::motion

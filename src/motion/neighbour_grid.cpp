#include "neighbour_grid.h"

#include <troupe/core/detail/prefetch.h>
#include <troupe/core/jobs.h>

#include <numeric>

namespace troupe::motion {
namespace {

constexpr std::size_t entries_per_job = 1024;
constexpr std::size_t prefetch_distance = 8;
constexpr float squeezed = 0.9f;      // Of its radius.
constexpr float barging_speed = 0.2f; // Metres a second.

float courtesy_of(const Body& body, const Trip& trip) {
    if (body.def.max_speed == 0 || is_player(body, trip) || trip.is_planted()) return NeighbourGrid::no_courtesy;
    // Each step of priority leaves an eighth.
    const auto humility = static_cast<float>(1ULL << 3 * (Manners::top_priority - body.def.manners.priority));
    // Whoever stands still expects those who walk to go round.
    return has_goal(trip.status) ? humility : 0.15f * humility;
}

// Field by field: a record that is put together first and then copied stalls the processor.
void show(const Body& body, const Trip& trip, NeighbourGrid::Presence& to) {
    const bool is_going = has_goal(trip.status) && body.def.max_speed > 0;
    to.point = body.location.point;
    // Most wedges that taking turns cannot free are a matter of centimetres.
    to.radius = body.def.radius * (body.file.is_inside && trip.is_stuck ? squeezed : 1);
    to.courtesy = courtesy_of(body, trip);
    to.intent = body.intent;
    to.ahead = body.ahead;
    to.queueing_way = is_going ? body.queueing_way : Vec2{};
    to.standstill = is_going ? trip.headway.seconds : infinity;
    to.traits = static_cast<std::int32_t>(body.claim.is_pressed) * Trait::presses;
    if (is_going) to.traits |= body.is_waiting ? Trait::waits : Trait::walks;
    if (to.courtesy == NeighbourGrid::no_courtesy) {
        to.traits |= length_squared(body.intent) < square(barging_speed) ? Trait::stays : Trait::barges;
    } else if (trip.is_there()) {
        to.traits |= Trait::stays;
    }
    to.feet = body.is_on_foot() ? body.elevation : infinity;
    to.head = to.feet + body.def.height * body.stature();
    to.layer = static_cast<std::int32_t>(1U << body.def.manners.layer);
    to.avoids = static_cast<std::int32_t>(body.def.manners.avoids);
}

void show(const Body& body, const Trip& trip, NeighbourGrid::Bearing& to) {
    to.claim = body.claim;
    to.file = body.file;
    to.goal = trip.order.goal;
    to.crush = body.crush;
    to.has_arrived = trip.is_there();
    to.wants_very_spot = trip.order.facing != Vec3{};
}

} // namespace

NeighbourGrid::NeighbourGrid(std::pmr::memory_resource* memory)
    : slots(memory), x(memory), z(memory), presence(memory), bearings(memory), starts_(memory), cells_(memory) {}

void NeighbourGrid::rebuild(std::span<const Body> bodies, std::span<const Trip> trips, float lattice_unit,
                            Scheduler* scheduler) {
    unit = lattice_unit;
    cells_per_unit_ = unit / cell_size;
    const auto resize = [&](auto&... arrays) { (arrays.resize(bodies.size() + party_size), ...); };
    resize(slots, x, z, presence, bearings, cells_);
    sort(bodies);
    parallel_for(scheduler, bodies.size(), entries_per_job, [&](Chunk chunk) {
        for (std::size_t entry = chunk.begin; entry < chunk.end; ++entry) {
            if (const std::size_t soon = entry + prefetch_distance; soon < chunk.end) {
                prefetch(&bodies[slots[soon]], offsetof(Body, velocity));
                prefetch(&trips[slots[soon]], offsetof(Trip, waypoints));
            }
            const Body& body = bodies[slots[entry]];
            x[entry] = body.location.point.x;
            z[entry] = body.location.point.z;
            show(body, trips[slots[entry]], presence[entry]);
            show(body, trips[slots[entry]], bearings[entry]);
        }
    });
}

void NeighbourGrid::prefetch_beyond(std::uint32_t entry) const {
    constexpr std::size_t few_rows = 512;
    if (entry + few_rows >= presence.size()) return;
    prefetch(&presence[entry + few_rows], party_size * sizeof(Presence));
    prefetch(&bearings[entry + few_rows], party_size * sizeof(Bearing));
}

// A counting sort. Filling each cell from its end leaves `starts_` at the cells' beginnings.
void NeighbourGrid::sort(std::span<const Body> bodies) {
    for (side_ = 16; std::size_t{side_} * side_ < bodies.size();) side_ *= 2;
    starts_.assign(std::size_t{side_} * side_ + 1, 0);
    const auto wrapped = [&](std::int32_t at) {
        return static_cast<std::uint32_t>(static_cast<float>(at) * cells_per_unit_) & (side_ - 1);
    };
    largest_radius = largest_speed = 0;
    is_mutual = true;
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        const Body& body = bodies[slot];
        cells_[slot] = wrapped(body.location.point.z) * side_ + wrapped(body.location.point.x);
        ++starts_[cells_[slot]];
        largest_radius = std::max(largest_radius, body.def.radius);
        largest_speed = std::max(largest_speed, body.def.max_speed);
        is_mutual &= body.def.manners.avoids == Manners{}.avoids;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) slots[--starts_[cells_[slot]]] = slot;
}

} // namespace troupe::motion

// Turns a level's triangles into a flight volume.
#pragma once

#include <troupe/bake/bake.h>
#include <troupe/nav/flight.h>

#include <optional>

namespace troupe::bake {

struct FlightDef {
    float radius = AgentSize{}.radius;
    std::optional<float> cell{}; ///< The radius if not given.
    float ceiling = 10;          ///< May be negative, to keep flyers below the tops of an arena's walls.

    void fields(auto& f) {
        f("radius", radius, Range{0.01f, 100.0f}, Help{"Metres from the flyer's centre to its furthest part"});
        f("cell", cell, Range{0.005f, 100.0f}, Help{"Metres a voxel; by default the radius"});
        f("ceiling", ceiling, Range{-10'000.0f, 10'000.0f}, Help{"Metres of air above the level's highest point"});
    }
};

/// The air in which no point is nearer than the radius to any triangle, without the inside of closed bodies and what
/// lies under the level. The same level and def give the same bytes for any scheduler, which may be null. It never
/// gives an empty volume. Diagnostics name no file: add it with Error::at().
Result<FlightVolume> bake_flight(const Level& level, const FlightDef& def = {}, Scheduler* scheduler = nullptr,
                                 const Progress& progress = {});

} // namespace troupe::bake

#include "air_places.h"

namespace troupe::nodes {
namespace {

constexpr float steepest = 0.3f; // Metres up or down for each metre along.

// One that has a height only ever aims lower, and is raised to it again. Else it would drift up to the ceiling.
Vec3 dash(const FlightVolume& volume, const motion::Flying& flying, Vec3 from, Vec2 run, Random& random) {
    const FlightHit hit = volume.ray_cast(from, from + lift(run));
    const Vec3 along = hit.blocked ? volume.ray_cast(from, from + lift(run) * (0.85f * hit.fraction)).end : hit.end;
    const float rise = length(run) * random.between(-steepest, flying.height > 0 ? 0 : steepest);
    const float room = volume.ray_cast(along, along + Vec3{0, rise, 0}).fraction;
    return volume.ray_cast(along, along + Vec3{0, 0.85f * room * rise, 0}).end;
}

} // namespace

Vec3 random_air_near(const FlightVolume& volume, const motion::Flying& flying, Vec3 centre, float radius,
                     Random& random) {
    const Vec2 direction = random.direction();
    const float metres = radius * std::sqrt(random.unit() / (1 + square(steepest)));
    return dash(volume, flying, centre, direction * metres, random);
}

// As on the ground, a few straight dashes find places round corners with no search.
Vec3 air_away_from(const FlightVolume& volume, const motion::Flying& flying, Vec3 start, Vec3 danger, float reach,
                   Random& random) {
    constexpr int attempts = 16;
    constexpr int dashes = 3;
    const Vec3 lookout = volume.locate(danger + Vec3{0, 1, 0}).value_or(danger);
    Vec3 best = start;
    float best_score = -infinity;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        Vec3 place = start;
        float closest = distance(start, danger);
        Vec2 heading = normalized(flat(start - danger));
        for (int i = 0; i < dashes; ++i) {
            heading = normalized(heading * 0.8f + random.direction());
            const Vec3 next = dash(volume, flying, place, heading * (reach * 1.3f / dashes), random);
            const Vec3 way = normalized(next - place);
            const float nearest = std::clamp(dot(danger - place, way), 0.0f, distance(place, next));
            closest = std::min(closest, distance(place + way * nearest, danger));
            place = next;
        }
        const float score =
            distance(place, danger) + 2 * closest + (volume.is_clear(place, lookout) ? 0 : 0.3f * reach);
        if (score <= best_score) continue;
        best = place;
        best_score = score;
    }
    return best;
}

} // namespace troupe::nodes

// What each neighbour means for a member: the velocities that it rules out, and whether it is worth a closer look.
#include "party.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neighbour_survey.cpp"
#include <hwy/foreach_target.h>
#include "lanes-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace troupe::motion::HWY_NAMESPACE {
namespace {

using Presence = NeighbourGrid::Presence;

constexpr float queueing_space = 0.15f; // Metres that a walker leaves to the one ahead,
constexpr float queueing_time = 0.5f;   // and seconds.
constexpr float min_swap = 0.1f;        // Metres by which two must change sides for their ways to count as crossing.

// A Presence in each lane.
struct Walkers {
    Ints x, z;
    Floats radius, courtesy;
    Vec2s intent, ahead, queueing_way;
    Floats standstill;
    Ints traits;
};

HWY_INLINE Walkers load_walkers(const NeighbourGrid& grid, const std::int32_t* entries) {
    const Quad place = load_quad(grid.presence.data(), entries, offsetof(Presence, point));
    const Quad aims = load_quad(grid.presence.data(), entries, offsetof(Presence, intent));
    const Quad manner = load_quad(grid.presence.data(), entries, offsetof(Presence, queueing_way));
    return {place.first,
            place.second,
            as_floats(place.third),
            as_floats(place.fourth),
            {as_floats(aims.first), as_floats(aims.second)},
            {as_floats(aims.third), as_floats(aims.fourth)},
            {as_floats(manner.first), as_floats(manner.second)},
            as_floats(manner.third),
            manner.fourth};
}

// Two on the very same spot need a direction in which to part: opposite for each, and different for each pair.
HWY_NOINLINE void part(const NeighbourGrid& grid, const Party& party, Party::Rank& rank, std::size_t lane) {
    const auto spread = [](std::uint32_t slot) { return unit_vector(static_cast<float>(slot % 4096) * 2.399963f); };
    for (auto member = static_cast<std::uint32_t>(lane); member < lane + width; ++member) {
        if (rank.offset[member] != Vec2{}) continue;
        const std::uint32_t own = grid.slot(party.first + member);
        const std::uint32_t other = grid.slot(rank.entry[member]);
        rank.offset.set(member, normalized(spread(other) - spread(own), Vec2{own < other ? 1.0f : -1.0f, 0}) * 1e-4f);
    }
}

// The least change of the closing velocity that avoids a collision is `depth` along `normal`.
struct Escape {
    Vec2s normal;
    Floats depth; // Negative if there is room to spare.
};

// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011). The closing velocities that
// collide within the horizon form a cone with a round tip; each half-plane touches it where it is nearest.
HWY_INLINE Escape escape(const Vec2s& offset, const Vec2s& closing, Floats reach, const Horizons& horizons) {
    const Floats apart_squared = dot(offset, offset);
    const Floats leg_squared = apart_squared - reach * reach;
    const Mask too_close = leg_squared <= all(0.0f);
    const Floats rate = pick(too_close, all(1 / horizons.separate), all(1 / horizons.ahead));
    const Vec2s from_tip = closing - offset * rate;
    const Floats tip_distance = hn::Max(length(from_tip), all(1e-12f));
    const Mask at_tip = hn::Or(too_close, dot(from_tip, offset) < hn::Neg(reach * tip_distance));

    // The outward normal of the nearer side. An exact tie passes on the right.
    const Floats leg = hn::Sqrt(hn::Max(leg_squared, all(0.0f)));
    const Floats signed_leg = pick(cross(offset, from_tip) >= all(0.0f), leg, hn::Neg(leg));
    const Vec2s side = right_of(offset) * signed_leg - offset * reach;

    const Floats size = pick(at_tip, tip_distance, hn::Max(apart_squared, all(1e-12f)));
    const Vec2s normal = pick(at_tip, from_tip, side) * (all(1.0f) / size);
    return {normal, pick(at_tip, reach * rate - tip_distance, hn::Neg(dot(closing, normal)))};
}

HWY_INLINE Mask is_ahead_in_queue(const Vec2s& heading, const Vec2s& way, const Vec2s& offset, Floats reach) {
    const Floats ahead = dot(heading, offset);
    const Mask is_in_line = both(ahead > all(0.0f), hn::Abs(cross(heading, offset)) <= reach);
    // Measured along both ways at once, only one of two can be ahead.
    return both(is_in_line, both(dot(way, heading) >= all(0.5f), dot(way, offset) + ahead > all(0.0f)));
}

HWY_INLINE Mask is_in_line_of(const NeighbourGrid& grid, const std::int32_t* entries, const Vec2s& offset,
                              Floats reach) {
    const Quad claim = load_quad(grid.bearings.data(), entries, offsetof(NeighbourGrid::Bearing, claim));
    const Vec2s heading{as_floats(claim.first), as_floats(claim.second)};
    return both(dot(heading, offset) < all(0.0f), hn::Abs(cross(heading, offset)) < reach + all(passing_margin));
}

void survey_lanes(const NeighbourGrid& grid, const Horizons horizons, Party& party, HalfPlanes* planes,
                  std::size_t lane) {
    Lanes<std::int32_t> entries; // NOLINT(*-member-init)
    store(counting_from(party.first + lane), entries, lane);
    const Walkers own = load_walkers(grid, &entries[lane]);
    const Ints layer = load_quad(grid.presence.data(), &entries[lane], offsetof(Presence, feet)).third;
    const Vec2s preferred = load(party.preferred, lane);
    const Vec2s heading = preferred * (all(1.0f) / hn::Max(length(preferred), all(1e-9f)));
    Floats min_gap = all(infinity);
    Floats queue_gap = all(infinity);
    Floats standstill_around = all(infinity);
    Floats standstill_ahead = all(infinity);
    Ints pressers = all(0);
    Floats crossers = all(0.0f);
    Floats pressure = all(0.0f);
    Ints traits = all(0);
    Ints close_traits = all(0);
    for (std::size_t i = 0; i < party.most; ++i) {
        Party::Rank& rank = party.ranks[i];
        const Walkers other = load_walkers(grid, &rank.entry[lane]);
        const Mask is_real = where(all(static_cast<int>(i)) < load(party.count, lane));
        store(Vec2s{hn::ConvertTo(FloatTag{}, other.x - own.x), hn::ConvertTo(FloatTag{}, other.z - own.z)} *
                  all(grid.unit),
              rank.offset, lane);
        if (any(both(is_real, where(hn::And(other.x == own.x, other.z == own.z))))) part(grid, party, rank, lane);
        const Vec2s offset = load(rank.offset, lane);
        const Floats distance = pick(is_real, length(offset), all(infinity));
        const Floats reach = own.radius + other.radius;
        store(distance, rank.distance, lane);
        store(reach, rank.reach, lane);

        const auto [normal, depth] = escape(offset, own.intent - other.intent, reach + all(horizons.margin), horizons);
        Floats duty = own.courtesy / (own.courtesy + other.courtesy);
        if (!grid.is_mutual) {
            const Ints avoids = load_quad(grid.presence.data(), &rank.entry[lane], offsetof(Presence, feet)).fourth;
            duty = pick(shares_bits(avoids, layer), duty, all(1.0f));
        }
        // Spare room is split evenly, whoever is to do the dodging.
        const Floats least = dot(normal, own.intent) + depth * pick(depth > all(0.0f), duty, all(0.5f));
        store(normal, planes[i].normal, lane);
        store(pick(is_real, least, all(-infinity)), planes[i].least, lane);

        const Floats gap = distance - reach;
        min_gap = hn::Min(min_gap, gap);
        queue_gap =
            hn::Min(queue_gap, pick(is_ahead_in_queue(heading, other.queueing_way, offset, reach), gap, queue_gap));
        const Ints seen = only(is_real, other.traits);
        traits = hn::Or(traits, seen);
        const Mask is_close = gap < all(close_gap);
        close_traits = hn::Or(close_traits, only(is_close, seen));
        if (const Mask is_pressing = both(is_close, shares_bits(seen, all(Trait::presses))); any(is_pressing)) {
            const Mask is_asked = both(is_pressing, is_in_line_of(grid, &rank.entry[lane], offset, reach));
            pressers = hn::Or(pressers, only(is_asked, all(1 << i)));
        }
        const Floats standstill = pick(is_close, other.standstill, all(infinity));
        standstill_around = hn::Min(standstill_around, standstill);
        standstill_ahead =
            hn::Min(standstill_ahead, pick(dot(heading, offset) > all(0.0f), standstill, standstill_ahead));
        const Mask is_walking = shares_bits(seen, all(Trait::walks));
        const Mask is_crossing = both(dot(own.ahead, other.ahead) > all(0.0f),
                                      dot(offset + other.ahead - own.ahead, offset) < distance * all(-min_swap));
        crossers = crossers + hn::IfThenElseZero(both(is_walking, is_crossing), all(1.0f));
        pressure = hn::Max(pressure, hn::IfThenElseZero(is_walking, least - dot(normal, preferred)));
    }
    store(min_gap, party.min_gap, lane);
    store(hn::Max(queue_gap - all(queueing_space), all(0.0f)) * all(1 / queueing_time), party.queueing_speed, lane);
    store(pressers, party.pressers, lane);
    store(standstill_around, party.standstill_around, lane);
    store(standstill_ahead, party.standstill_ahead, lane);
    store(crossers, party.crossers, lane);
    store(pressure, party.pressure, lane);
    store(traits, party.traits, lane);
    store(close_traits, party.close_traits, lane);
}

void survey(const NeighbourGrid& grid, const Horizons& horizons, Party& party, HalfPlanes* planes) {
    for (std::size_t lane = 0; lane < party_size; lane += width) survey_lanes(grid, horizons, party, planes, lane);
}

} // namespace
} // namespace troupe::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::motion {

HWY_EXPORT(survey);

void survey_neighbours(const NeighbourGrid& grid, const Horizons& horizons, Party& party,
                       std::span<HalfPlanes, max_neighbours> planes) {
    HWY_DYNAMIC_DISPATCH(survey)(grid, horizons, party, planes.data());
}

} // namespace troupe::motion
#endif

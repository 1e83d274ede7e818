// Highway compiles this file once for each instruction set, and picks one at run time.
#include "avoidance_kernels.h"

#include <bit>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "avoidance_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace troupe::motion::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, max_lanes>;
using Ints = hn::RebindToSigned<Floats>;

constexpr int candidate_bits = 9;
constexpr std::size_t max_candidates = std::size_t{1} << candidate_bits;

// Those in range. It is left uninitialised, being large and filled for every walker at every tick.
struct Candidates {
    std::size_t count;
    std::array<std::int32_t, max_candidates + max_lanes> entries;
    std::array<std::int32_t, max_candidates + max_lanes>
        keys; // The bits of the distance to the body, plus the largest radius.
};

// For each set of lanes, as bits, the lanes that are in it. Highway's Compress copies its own table at every call.
constexpr auto lanes_in = [] {
    std::array<std::array<std::int32_t, max_lanes>, 1U << max_lanes> table{};
    for (std::size_t set = 0; set < table.size(); ++set) {
        std::size_t count = 0;
        for (std::size_t lane = 0; lane < max_lanes; ++lane) {
            if ((set >> lane & 1U) != 0) table[set][count++] = static_cast<std::int32_t>(lane);
        }
    }
    return table;
}();

// Writes the chosen lanes side by side, and others after them. Returns how many were chosen.
HWY_INLINE std::size_t pack(hn::Vec<Ints> values, hn::Mask<Ints> chosen, std::int32_t* to) {
    const Ints ints;
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(ints, chosen, bits.data());
    hn::StoreU(hn::TableLookupLanes(values, hn::SetTableIndices(ints, lanes_in[bits[0]].data())), ints, to);
    return hn::CountTrue(ints, chosen);
}

// False if there are too many.
bool collect(const NeighbourGrid& grid, std::uint32_t self, float range, Candidates& found) {
    const Floats floats;
    const Ints ints;
    const auto lanes = static_cast<std::uint32_t>(hn::Lanes(floats));
    const auto own_x = hn::Set(ints, grid.x[self]);
    const auto own_z = hn::Set(ints, grid.z[self]);
    const auto own_feet = hn::Set(floats, grid.feet[self]);
    const auto own_head = hn::Set(floats, grid.head[self]);
    const auto avoids = hn::Set(ints, grid.presence[self].avoids);
    const auto unit = hn::Set(floats, grid.unit);
    const auto largest_radius = hn::Set(floats, grid.largest_radius);
    const float reach = range + grid.largest_radius;
    std::size_t count = 0;
    grid.for_runs_near(self, reach, [&](std::uint32_t begin, std::uint32_t end) HWY_ATTR {
        for (std::uint32_t at = begin; at < end && count <= max_candidates; at += lanes) {
            const auto dx = hn::ConvertTo(floats, hn::Sub(hn::LoadU(ints, &grid.x[at]), own_x));
            const auto dz = hn::ConvertTo(floats, hn::Sub(hn::LoadU(ints, &grid.z[at]), own_z));
            const auto to_centre = hn::Mul(hn::Sqrt(hn::Add(hn::Mul(dx, dx), hn::Mul(dz, dz))), unit);
            const auto key = hn::Add(to_centre, hn::Sub(largest_radius, hn::LoadU(floats, &grid.radius[at])));
            const auto same_floor = hn::And(hn::Lt(hn::LoadU(floats, &grid.feet[at]), own_head),
                                            hn::Gt(hn::LoadU(floats, &grid.head[at]), own_feet));
            const auto near = hn::And(same_floor, hn::Lt(key, hn::Set(floats, reach)));
            const auto entries = hn::Add(hn::Iota(ints, 0), hn::Set(ints, static_cast<std::int32_t>(at)));
            const auto others = hn::AndNot(hn::Eq(entries, hn::Set(ints, static_cast<std::int32_t>(self))),
                                           hn::Lt(entries, hn::Set(ints, static_cast<std::int32_t>(end))));
            const auto minded = hn::TestBit(avoids, hn::LoadU(ints, &grid.layer[at]));
            const auto keep = hn::And(hn::And(others, minded), hn::RebindMask(ints, near));
            pack(hn::BitCast(ints, key), keep, &found.keys[count]);
            count += pack(entries, keep, &found.entries[count]);
        }
    });
    found.count = std::min(count, max_candidates);
    return count <= max_candidates;
}

// Keeps the nearest, and returns the key of the furthest of them. Counting the smaller keys gives each candidate's rank
// with no branch to mispredict.
float keep_nearest(Candidates& found) {
    const Ints ints;
    constexpr auto low_bits = static_cast<std::int32_t>(max_candidates - 1);
    const auto places_from = [&](std::size_t at)
                                 HWY_ATTR { return hn::Add(hn::Iota(ints, 0), hn::Set(ints, static_cast<int>(at))); };
    for (std::size_t at = 0; at < found.count; at += hn::Lanes(ints)) {
        const auto high_bits = hn::AndNot(hn::Set(ints, low_bits), hn::LoadU(ints, &found.keys[at]));
        hn::StoreU(hn::Or(high_bits, places_from(at)), ints, &found.keys[at]);
    }
    std::array<std::int32_t, max_neighbours + max_lanes> nearest; // NOLINT(*-member-init): written before it is read.
    std::size_t kept = 0;
    for (std::size_t at = 0; at < found.count; at += hn::Lanes(ints)) {
        const auto keys = hn::LoadU(ints, &found.keys[at]);
        auto rank = hn::Zero(ints);
        for (std::size_t other = 0; other < found.count; ++other) {
            rank = hn::Sub(rank, hn::VecFromMask(ints, hn::Lt(hn::Set(ints, found.keys[other]), keys)));
        }
        const auto is_real = hn::Lt(places_from(at), hn::Set(ints, static_cast<int>(found.count)));
        kept += pack(keys, hn::And(is_real, hn::Lt(rank, hn::Set(ints, int{max_neighbours}))), &nearest[kept]);
    }
    std::int32_t furthest = 0;
    for (std::size_t i = 0; i < max_neighbours; ++i) {
        found.entries[i] = found.entries[nearest[i] & low_bits];
        furthest = std::max(furthest, nearest[i]);
    }
    found.count = max_neighbours;
    return std::bit_cast<float>(furthest);
}

// Two on the very same spot need a direction in which to part: opposite for each, and different for each pair.
Vec2 parting_offset(std::uint32_t own_slot, std::uint32_t other_slot) {
    const auto spread = [](std::uint32_t slot) { return unit_vector(static_cast<float>(slot % 4096) * 2.399963f); };
    return normalized(spread(other_slot) - spread(own_slot), Vec2{own_slot < other_slot ? 1.0f : -1.0f, 0}) * 1e-4f;
}

void gather(const NeighbourGrid& grid, std::uint32_t self, const Candidates& found, Neighbours& to) {
    const NeighbourGrid::Presence own = grid.presence[self];
    to.count = found.count;
    for (std::size_t i = 0; i < found.count; ++i) {
        const auto entry = static_cast<std::uint32_t>(found.entries[i]);
        const NeighbourGrid::Presence other = grid.presence[entry];
        Vec2 offset = grid.offset(self, entry);
        if (offset == Vec2{}) offset = parting_offset(grid.slot[self], grid.slot[entry]);
        to.entries[i] = entry;
        to.x[i] = offset.x;
        to.z[i] = offset.z;
        to.closing_x[i] = own.intent.x - other.intent.x;
        to.closing_z[i] = own.intent.z - other.intent.z;
        to.reach[i] = grid.radius[self] + grid.radius[entry];
        to.share[i] = (other.avoids & grid.layer[self]) == 0 ? 1 : own.courtesy / (own.courtesy + other.courtesy);
    }
}

// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011). The closing velocities that
// collide within the horizon form a cone with a round tip; each half-plane touches it where it is nearest.
void add_half_planes(const Horizons& horizons, Neighbours& all) {
    const Floats floats;
    const auto zero = hn::Zero(floats);
    const auto all_of = [&](float value) HWY_ATTR { return hn::Set(floats, value); };
    const auto dot = [](auto ax, auto az, auto bx, auto bz)
                         HWY_ATTR { return hn::Add(hn::Mul(ax, bx), hn::Mul(az, bz)); };
    for (std::size_t at = 0; at < all.count; at += hn::Lanes(floats)) {
        const auto px = hn::LoadU(floats, &all.x[at]);
        const auto pz = hn::LoadU(floats, &all.z[at]);
        const auto vx = hn::LoadU(floats, &all.closing_x[at]);
        const auto vz = hn::LoadU(floats, &all.closing_z[at]);
        const auto reach = hn::Add(hn::LoadU(floats, &all.reach[at]), all_of(horizons.margin));
        const auto apart_squared = dot(px, pz, px, pz);
        const auto leg_squared = hn::Sub(apart_squared, hn::Mul(reach, reach));
        const auto too_close = hn::Le(leg_squared, zero);
        const auto rate = hn::IfThenElse(too_close, all_of(1 / horizons.separate), all_of(1 / horizons.ahead));

        // From the centre of the tip.
        const auto wx = hn::Sub(vx, hn::Mul(px, rate));
        const auto wz = hn::Sub(vz, hn::Mul(pz, rate));
        const auto w_length = hn::Max(hn::Sqrt(dot(wx, wz, wx, wz)), all_of(1e-12f));
        const auto at_tip = hn::Or(too_close, hn::Lt(dot(wx, wz, px, pz), hn::Neg(hn::Mul(reach, w_length))));

        // The outward normal of the nearer side. An exact tie passes on the right.
        const auto leg = hn::Sqrt(hn::Max(leg_squared, zero));
        const auto signed_leg = hn::IfThenElse(hn::Ge(hn::Mul(px, wz), hn::Mul(pz, wx)), leg, hn::Neg(leg));
        const auto side_x = hn::Neg(dot(pz, px, signed_leg, reach));
        const auto side_z = hn::Sub(hn::Mul(px, signed_leg), hn::Mul(pz, reach));

        const auto scale = hn::Div(all_of(1), hn::IfThenElse(at_tip, w_length, hn::Max(apart_squared, all_of(1e-12f))));
        const auto nx = hn::Mul(hn::IfThenElse(at_tip, wx, side_x), scale);
        const auto nz = hn::Mul(hn::IfThenElse(at_tip, wz, side_z), scale);
        const auto depth =
            hn::IfThenElse(at_tip, hn::Sub(hn::Mul(reach, rate), w_length), hn::Neg(dot(vx, vz, nx, nz)));
        // Spare room is split evenly, whoever is to do the dodging.
        const auto share = hn::IfThenElse(hn::Gt(depth, zero), hn::LoadU(floats, &all.share[at]), all_of(0.5f));
        hn::StoreU(hn::Sqrt(apart_squared), floats, &all.distance[at]);
        hn::StoreU(nx, floats, &all.normal_x[at]);
        hn::StoreU(nz, floats, &all.normal_z[at]);
        hn::StoreU(hn::Mul(depth, share), floats, &all.push[at]);
    }
}

void survey(const NeighbourGrid& grid, std::uint32_t entry, float range, const Horizons& horizons,
            Neighbours& neighbours) {
    Candidates found; // NOLINT(*-member-init)
    while (!collect(grid, entry, range, found) && range + grid.largest_radius > 0.01f)
        range = (range - grid.largest_radius) / 2;
    neighbours.furthest = found.count > max_neighbours ? keep_nearest(found) - grid.largest_radius : infinity;
    gather(grid, entry, found, neighbours);
    add_half_planes(horizons, neighbours);
}

} // namespace
} // namespace troupe::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::motion {

HWY_EXPORT(survey);

void survey_neighbours(const NeighbourGrid& grid, std::uint32_t entry, float range, const Horizons& horizons,
                       Neighbours& neighbours) {
    HWY_DYNAMIC_DISPATCH(survey)(grid, entry, range, horizons, neighbours);
}

} // namespace troupe::motion
#endif

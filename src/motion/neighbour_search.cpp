// Each member's nearest neighbours. Everyone near the party is offered to all of its members at once.
#include "party.h"

#include <bit>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neighbour_search.cpp"
#include <hwy/foreach_target.h>
#include "lanes-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace troupe::motion::HWY_NAMESPACE {
namespace {

using Presence = NeighbourGrid::Presence;

// For each set of lanes, as bits, the lanes that are in it. Highway's Compress copies its own table at every call.
constexpr auto lanes_in = [] {
    std::array<Lanes<std::int32_t>, 1U << party_size> table{};
    for (std::size_t set = 0; set < table.size(); ++set) {
        std::size_t count = 0;
        for (std::size_t lane = 0; lane < party_size; ++lane) {
            if ((set >> lane & 1U) != 0) table[set][count++] = static_cast<std::int32_t>(lane);
        }
    }
    return table;
}();

// Members that stand together share their candidates.
struct Group {
    LatticePoint low;
    LatticePoint high;
    float range; // Metres to the bodies.
};

// A neighbour is kept as a key: the high bits of the distance to its body, over its entry. One sort orders both.
class Search { // NOLINT(*-member-init): the candidates are written before they are read.
public:
    Search(const NeighbourGrid& grid, Party& party)
        : grid_(grid), party_(party), entry_bits_(static_cast<std::int32_t>(std::bit_ceil(grid.x.size()) - 1)) {}

    void run() {
        for (std::size_t lane = 0; lane < party_size; lane += width) {
            store(counting_from(party_.first + lane), own_, lane);
            const Ints nobody = key_of(load(party_.range, lane), load(own_, lane));
            for (Party::Rank& rank : party_.ranks) store(nobody, rank.entry, lane);
        }
        for (std::size_t member = 0; member < party_size;) member = collect_for_group(member);
        offer_candidates();
        party_.most = 0;
        for (std::size_t lane = 0; lane < party_size; lane += width) read_keys(lane);
    }

private:
    static constexpr std::size_t room = 256;

    Ints key_of(Floats metres, Ints entries) const {
        return hn::Or(hn::AndNot(all(entry_bits_), as_ints(metres)), entries);
    }

    // Returns the member at which the next group begins.
    std::size_t collect_for_group(std::size_t first) {
        if (party_.range[first] == 0) return first + 1;
        const LatticePoint start = grid_.presence[own_[first]].point;
        Group group{start, start, party_.range[first]};
        const float near = 2 * group.range / grid_.unit;
        std::size_t end = first;
        for (; end < party_size && party_.range[end] > 0; ++end) {
            const LatticePoint point = grid_.presence[own_[end]].point;
            const Vec2 beyond = point - group.high;
            if (std::abs(beyond.x) > near || std::abs(beyond.z) > near) break;
            group = {{std::min(group.low.x, point.x), std::min(group.low.z, point.z)},
                     {std::max(group.high.x, point.x), std::max(group.high.z, point.z)},
                     std::max(group.range, party_.range[end])};
            own_group_[end] = static_cast<std::int32_t>(first);
        }
        collect(group, all(static_cast<std::int32_t>(first)));
        return end;
    }

    void collect(const Group& group, Ints name) {
        const IntTag ints;
        const float reach = group.range + grid_.largest_radius;
        const Floats limit = all(square(reach / grid_.unit));
        const auto outside = [](const std::int32_t* places, std::int32_t low, std::int32_t high) HWY_ATTR {
            const Ints at = hn::LoadU(IntTag{}, places);
            return hn::ConvertTo(FloatTag{}, at - hn::Min(hn::Max(at, all(low)), all(high)));
        };
        std::size_t count = count_;
        grid_.for_runs_near(group.low, group.high, reach, [&](std::uint32_t begin, std::uint32_t end) HWY_ATTR {
            for (std::uint32_t at = begin; at < end; at += width) {
                const Vec2s apart{outside(&grid_.x[at], group.low.x, group.high.x),
                                  outside(&grid_.z[at], group.low.z, group.high.z)};
                std::array<std::uint8_t, 8> bits{};
                hn::StoreMaskBits(FloatTag{}, dot(apart, apart) < limit, bits.data());
                const unsigned near = bits[0] & ((1U << std::min<std::size_t>(end - at, width)) - 1);
                hn::StoreU(load(lanes_in[near], 0) + all(static_cast<std::int32_t>(at)), ints, &entries_[count]);
                hn::StoreU(name, ints, &groups_[count]);
                count += hwy::PopCount(near);
                if (count < room) continue;
                count_ = std::exchange(count, 0);
                offer_candidates();
            }
        });
        count_ = count;
    }

    void offer_candidates() {
        for (std::size_t lane = 0; lane < party_size; lane += width) offer_candidates(lane);
    }

    // Insertion into a sorted list by minima and maxima alone has no branch to mispredict.
    void offer_candidates(std::size_t lane) {
        const Presence* presence = grid_.presence.data();
        const Quad place = load_quad(presence, &own_[lane], offsetof(Presence, point));
        const Quad body = load_quad(presence, &own_[lane], offsetof(Presence, feet));
        std::array<Ints, max_neighbours> nearest; // NOLINT(*-member-init)
        HWY_UNROLL(10) for (std::size_t i = 0; i < max_neighbours; ++i) nearest[i] = load(party_.ranks[i].entry, lane);
        for (std::size_t candidate = 0; candidate < count_; ++candidate) {
            const Presence& other = presence[entries_[candidate]];
            const Ints entry = all(entries_[candidate]);
            const Vec2s apart{hn::ConvertTo(FloatTag{}, all(other.point.x) - place.first),
                              hn::ConvertTo(FloatTag{}, all(other.point.z) - place.second)};
            const Floats metres = hn::Max(length(apart) * all(grid_.unit) - all(other.radius), all(0.0f));
            const Mask same_floor =
                both(all(other.feet) < as_floats(body.second), all(other.head) > as_floats(body.first));
            const Mask is_asked = both(same_floor, where(all(groups_[candidate]) == load(own_group_, lane)));
            const auto is_ignored = hn::Or(hn::And(body.fourth, all(other.layer)) == all(0), entry == load(own_, lane));
            const Mask is_minded = hn::AndNot(where(is_ignored), is_asked);
            const Ints key = key_of(pick(is_minded, metres, all(infinity)), entry);
            HWY_UNROLL(10)
            for (std::size_t i = max_neighbours - 1; i > 0; --i)
                nearest[i] = hn::Min(nearest[i], hn::Max(nearest[i - 1], key));
            nearest[0] = hn::Min(nearest[0], key);
        }
        HWY_UNROLL(10) for (std::size_t i = 0; i < max_neighbours; ++i) store(nearest[i], party_.ranks[i].entry, lane);
    }

    void read_keys(std::size_t lane) {
        const Ints last = load(party_.ranks.back().entry, lane);
        Ints count = all(0);
        for (Party::Rank& rank : party_.ranks) {
            const Ints entry = hn::And(load(rank.entry, lane), all(entry_bits_));
            count = count + hn::IfThenZeroElse(entry == load(own_, lane), all(1));
            store(entry, rank.entry, lane);
        }
        store(count, party_.count, lane);
        const Floats metres = as_floats(hn::AndNot(all(entry_bits_), last));
        store(pick(where(count == all(int{max_neighbours})), metres, all(infinity)), party_.furthest, lane);
        party_.most = std::max<std::size_t>(party_.most, hn::GetLane(hn::MaxOfLanes(IntTag{}, count)));
    }

    const NeighbourGrid& grid_;
    Party& party_;
    std::int32_t entry_bits_;
    Lanes<std::int32_t> own_;
    Lanes<std::int32_t> own_group_{-1, -1, -1, -1, -1, -1, -1, -1}; ///< A group is named by its first member.
    std::size_t count_ = 0;
    std::array<std::int32_t, room + party_size> entries_;
    std::array<std::int32_t, room + party_size> groups_;
};

void search(const NeighbourGrid& grid, Party& party) { Search{grid, party}.run(); }

} // namespace
} // namespace troupe::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::motion {

HWY_EXPORT(search);

void find_neighbours(const NeighbourGrid& grid, Party& party) { HWY_DYNAMIC_DISPATCH(search)(grid, party); }

} // namespace troupe::motion
#endif

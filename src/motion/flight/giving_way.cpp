// Of those who go the same way, the one ahead goes first, and they share the highest rank among them. Of those who
// meet, the lower rank makes room, and borrows the other's against those behind it (priority inheritance, as among
// walkers). So a throng streams through a window as one, and then the other has its turn.
#include "giving_way.h"

#include "piloting.h"

#include <troupe/core/random.h>

namespace troupe::motion::flight {
namespace {

constexpr float pressing_impatience = 0.5f;
constexpr float cosine_of_one_stream = 0.7f;
constexpr std::uint8_t longest_file = 24;
// Seconds without progress in a throng, after which:
constexpr float time_to_cast_lots = 0.8f; // lots decide among those who go the same way,
constexpr float time_to_push_in = 2;      // those who have arrived make room for a latecomer,
constexpr float time_to_outbid = 3;       // and ranks are drawn again.
constexpr float longest_wait = 30;        // Seconds for which one waits for a stream to end.
// In two radii:
constexpr float sharing_gap = 3;     // the gap across which ranks are shared,
constexpr float pressing_gap = 2.5f; // within which the owner of one can ask for room,
constexpr float handing_on_gap = 1;  // and one who has borrowed it;
constexpr float passing_room = 1.3f; // and how far from its line they ask others to be.
// A rank is the number of times that it was outbid, then the priority, then a lot.
constexpr int lot_bits = 20;
constexpr int bid_shift = lot_bits + 4;

std::uint64_t draw_rank(std::uint32_t slot, int priority, std::uint64_t bids) {
    const std::uint64_t lot = Random{bids << 32 | slot}.next() >> (64 - lot_bits);
    return bids << bid_shift | static_cast<std::uint64_t>(priority + Manners::top_priority + 1) << lot_bits | lot;
}

bool go_same_way(const Precedence& a, const Precedence& b, float min_cosine = 0) {
    return a.borrowings == 0 && b.borrowings == 0 && dot(a.onwards, b.onwards) > min_cosine;
}

// Of two who borrow one rank, the one who is nearer to its owner is the stronger.
bool outranks(const Precedence& a, const Precedence& b) {
    return std::pair{a.rank, b.borrowings} > std::pair{b.rank, a.borrowings};
}

bool has_just_passed(float seconds, float interval, float step) {
    return seconds >= interval && std::floor(seconds / interval) > std::floor((seconds - step) / interval);
}

std::uint64_t rank_among(const Surroundings& around, const Flyer& flyer, const Advance& advance,
                         const Precedence& own) {
    const int priority = flyer.def.manners.priority;
    const bool is_in_crush = flyer.strait != Vec3{};
    std::uint64_t rank = std::max(draw_rank(around.own.slot, priority, 0), is_in_crush ? flyer.own_rank : 0);
    std::uint64_t highest = rank;
    for (const Neighbour& other : around.others) {
        if (!is_in_crush || other.gap > sharing_gap * other.reach) break;
        const Precedence& theirs = other.blip->precedence;
        if (theirs.is_pressed && go_same_way(own, theirs, cosine_of_one_stream)) rank = std::max(rank, theirs.rank);
        highest = std::max(highest, theirs.rank);
    }
    const bool is_fed_up = has_just_passed(advance.seconds_for_all, time_to_outbid, around.step) ||
                           has_just_passed(advance.seconds, longest_wait, around.step);
    return is_fed_up ? draw_rank(around.own.slot, priority, (highest >> bid_shift) + 1) : rank;
}

// The direction of its path where that is narrowest in the next metres; none in the open. Flyers reach a window from
// all sides and fan out behind it, so only this tells which of them go through it the same way.
std::optional<Vec3> way_through_strait(const FlightVolume& volume, const Flyer& flyer, const Course& course) {
    constexpr int samples = 10;
    const float spacing = 1.5f * flyer.def.radius;
    const float width = 6 * flyer.def.radius;
    Vec3 sum;
    Vec3 from = flyer.position;
    for (int sample = 1; sample <= samples; ++sample) {
        const Vec3 to = point_ahead(course, flyer.position, spacing * static_cast<float>(sample));
        const Vec3 way = normalized(to - from);
        const Vec3 side = normalized(cross(way, up), {1, 0, 0});
        const auto hemmed = [&](Vec3 axis) {
            return volume.is_clear(to, to + axis * width) || volume.is_clear(to, to - axis * width) ? 0.0f : 1.0f;
        };
        sum = sum + way * square(square(hemmed(side) + hemmed(cross(way, side))));
        from = to;
    }
    return sum == Vec3{} ? std::nullopt : std::optional{normalized(sum)};
}

// The strait is looked for only now and then, and kept in mind until the flyer is out of the crush.
Vec3 way_onwards(const Surroundings& around, Flyer& flyer, const Course& course, Vec3 heading) {
    const auto is_pressed = [](const Neighbour& other) { return other.blip->precedence.is_pressed; };
    if (flyer.impatience == 0 && std::ranges::none_of(around.others, is_pressed)) {
        flyer.strait = {};
        return heading;
    }
    if (flyer.strait == Vec3{} || around.is_check_due) {
        const Vec3 otherwise = dot(flyer.strait, heading) > 0 ? flyer.strait : heading;
        flyer.strait = way_through_strait(around.volume, flyer, course).value_or(otherwise);
    }
    return flyer.strait;
}

// From the line on which the other wants to go, to this flyer.
Vec3 off_line(const Neighbour& other) {
    return across(other.way * -(other.gap + other.reach), other.blip->precedence.heading);
}

// Two who close in on one goal from opposite sides are no two streams: the nearer takes it.
bool race_for_goal(const Blip& a, const Blip& b) {
    return a.is_on_last_leg && b.is_on_last_leg && a.shares_goal_with(b) && b.shares_goal_with(a);
}

bool is_asked_for_room(const Blip& own, const Precedence& claim, const Neighbour& other) {
    const Precedence& rival = other.blip->precedence;
    if (!rival.is_pressed || rival.borrowings >= longest_file || rival.rank == claim.rank) return false;
    if (other.gap > (rival.borrowings == 0 ? pressing_gap : handing_on_gap) * other.reach) return false;
    if (rival.borrowings == 0 && race_for_goal(own, *other.blip)) return false;
    if (own.has_arrived_for(*other.blip) && other.blip->standstill < time_to_push_in) return false;
    return !go_same_way(claim, rival) && dot(rival.heading, other.way) < 0 &&
           length(off_line(other)) < passing_room * other.reach;
}

float crush_speed(const Flyer& flyer) { return std::min(10 * flyer.def.radius, flyer.def.max_speed); }

} // namespace

Turn turn_of(const Blip& own, const Neighbour& other) {
    const Blip& blip = *other.blip;
    const Precedence& mine = own.precedence;
    const Precedence& theirs = blip.precedence;
    if (!mine.is_pressed && !theirs.is_pressed) return Turn::shared;
    const bool can_both_yield = (blip.avoids & own.layer) != 0 && own.can_move && blip.can_move;
    if (!can_both_yield || !other.is_apart() || own.has_arrived_for(blip) || blip.has_arrived_for(own))
        return Turn::shared;
    const auto first_if = [](bool condition) { return condition ? Turn::first : Turn::second; };
    if (race_for_goal(own, blip) && mine.borrowings == 0 && theirs.borrowings == 0) {
        const auto place_of = [](const Blip& one) {
            return std::pair{length_squared(one.goal - one.position), one.slot};
        };
        return first_if(place_of(own) < place_of(blip));
    }
    if (!go_same_way(mine, theirs))
        return outranks(mine, theirs) || outranks(theirs, mine) ? first_if(outranks(mine, theirs)) : Turn::shared;
    // For two who head for one point, this tells which is nearer to it. Such turns can go round in a circle.
    const float lag = dot(mine.heading + theirs.heading, other.way);
    if (lag != 0 && std::max(own.standstill, blip.standstill) < time_to_cast_lots) return first_if(lag < 0);
    return first_if(Random{mine.rank + own.slot}.next() > Random{theirs.rank + blip.slot}.next());
}

Vec3 give_way(const Surroundings& around, Flyer& flyer, const Course& course, Vec3 wish) {
    Precedence own{.is_pressed = flyer.impatience >= pressing_impatience};
    if (wish != Vec3{}) {
        own.heading = normalized(wish);
        own.onwards = way_onwards(around, flyer, course, own.heading);
        own.rank = rank_among(around, flyer, course.advance, own);
    }
    flyer.own_rank = own.rank;
    Precedence& claim = flyer.precedence = own;
    if (!around.own.can_move) return {};
    Vec3 chosen = own.is_pressed ? at_most(wish, crush_speed(flyer)) : wish;
    for (const Neighbour& other : around.others) {
        Precedence borrowed = other.blip->precedence;
        ++borrowed.borrowings;
        if (!outranks(borrowed, claim) || !is_asked_for_room(around.own, own, other)) continue;
        // Back, and off the other's line as soon as there is room beside it.
        const Vec3 aside = normalized(off_line(other), normalized(cross(up, borrowed.heading), {1, 0, 0}));
        const Vec3 back = normalized(borrowed.heading * 3 - other.way);
        const bool is_leaving = dot(own.heading, other.way) < -0.5f;
        chosen = is_leaving ? wish : normalized(back + aside) * crush_speed(flyer);
        claim = borrowed;
        claim.heading = is_leaving ? own.heading : back;
    }
    return chosen;
}

} // namespace troupe::motion::flight

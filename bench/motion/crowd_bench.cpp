// `crowd`: 2,000 walkers on errands among houses, beside DetourCrowd at its high quality.
#include "motion/crowd_bench.h"

#include "benchmarks.h"
#include "support/crowd_peer.h"
#include "support/open_world.h"
#include "support/recast_peer.h"

#include <troupe/core/random.h>
#include <troupe/motion/crowd.h>

namespace troupe::bench {
namespace {

constexpr std::uint32_t walkers = 2000;
constexpr float square_metres_each = 7;
constexpr motion::WalkerDef walker{.radius = 0.4f};
constexpr float arrival_tolerance = 0.5f;
constexpr Clock clock{.tick_rate = 30};

/// Where a walker starts, and then its goals, each 10 to 40 m from the last.
using Errands = std::vector<Vec3>;

std::vector<Errands> make_errands(const NavMesh& mesh) {
    constexpr std::size_t places = 12;
    Random random{1};
    const auto anywhere = [&] { return mesh.position(mesh.random_location(0, random).value_or(Location{})); };
    std::vector<Errands> all;
    while (all.size() < walkers) {
        Errands errands{anywhere()};
        const auto is_in_the_way = [&](const Errands& other) {
            return distance(other[0], errands[0]) < 2.5f * walker.radius;
        };
        if (std::ranges::any_of(all, is_in_the_way)) continue;
        while (errands.size() < places) {
            const Vec3 goal = anywhere();
            if (distance(goal, errands.back()) >= 10 && distance(goal, errands.back()) <= 40) errands.push_back(goal);
        }
        all.push_back(errands);
    }
    return all;
}

class Ours {
public:
    Ours(const NavMesh& mesh, std::span<const Errands> errands) : crowd_(mesh) {
        for (std::uint32_t i = 0; i < walkers; ++i) {
            if (const auto added = crowd_.add({i, 1}, errands[i][0], {0, 0, 1}, walker); !added) {
                throw std::runtime_error(added.error().text());
            }
        }
    }

    // The judge decides who has arrived, so neither side brakes early.
    void send(std::uint32_t i, Vec3 goal) { crowd_.move_to({i, 1}, {.goal = goal, .tolerance = 0}); }
    Vec3 position(std::uint32_t i) const { return crowd_.pose({i, 1}).position; }
    void step() {
        ++clock_.now;
        crowd_.plan();
        crowd_.move(clock_);
    }

private:
    motion::Crowd crowd_;
    Clock clock_ = clock;
};

/// Times one side's steps, and judges it by its positions alone.
template <class Side>
class Trial {
public:
    Trial(Side& side, std::span<const Errands> errands) : side_(side), errands_(errands) {
        for (std::uint32_t i = 0; i < walkers; ++i) side_.send(i, goal(i));
    }

    void run_one_second() {
        for (int tick = 0; tick < clock.tick_rate; ++tick) {
            seconds += seconds_of([&] { side_.step(); });
            for (std::uint32_t i = 0; i < walkers; ++i) {
                if (length(flat(side_.position(i) - goal(i))) > arrival_tolerance) continue;
                ++arrivals;
                ++legs_[i];
                side_.send(i, goal(i));
            }
        }
        count_overlaps();
    }

    double seconds = 0;
    double arrivals = 0;
    double overlaps = 0; ///< Pairs that are more than 1 cm into each other, counted once a second.

private:
    Vec3 goal(std::uint32_t i) const { return errands_[i][(legs_[i] + 1) % errands_[i].size()]; }

    void count_overlaps() {
        std::vector<Vec2> places;
        for (std::uint32_t i = 0; i < walkers; ++i) {
            const Vec2 place = flat(side_.position(i));
            const auto touches = [&](Vec2 other) {
                return length_squared(other - place) < square(2 * walker.radius - 0.01f);
            };
            overlaps += static_cast<double>(std::ranges::count_if(places, touches));
            places.push_back(place);
        }
    }

    Side& side_;
    std::span<const Errands> errands_;
    std::vector<std::size_t> legs_ = std::vector<std::size_t>(walkers);
};

/// The same ground and errands for both sides.
struct Course {
    std::vector<Vec3> starts() const {
        std::vector<Vec3> all(errands.size());
        std::ranges::transform(errands, all.begin(), [](const Errands& own) { return own.front(); });
        return all;
    }

    // The houses cover about a tenth of the ground.
    OpenWorld world = make_open_world(
        {.size = std::sqrt(1.12f * square_metres_each * walkers), .trees = 0, .houses = 1000, .walls = 0});
    NavMesh mesh = must(bake::bake(world.level, open_world_bake));
    PeerMesh peer_mesh = bake_with_recast(world.level.geometry, open_world_bake);
    std::vector<Errands> errands = make_errands(mesh);
};

} // namespace

double time_peer_crowd(FunctionRef<void(int second)> meanwhile) {
    const Course course;
    PeerCrowd crowd{*course.peer_mesh, walker, course.starts()};
    Trial peer{crowd, course.errands};
    for (int second = 0; second < crowd_seconds; ++second) {
        meanwhile(second);
        peer.run_one_second();
    }
    return peer.seconds / (crowd_seconds * clock.tick_rate);
}

Outcome move_crowd() {
    const Course course;
    Ours our_crowd{course.mesh, course.errands};
    PeerCrowd peer_crowd{*course.peer_mesh, walker, course.starts()};
    Trial ours{our_crowd, course.errands};
    Trial peer{peer_crowd, course.errands};
    for (int second = 0; second < crowd_seconds; ++second) {
        ours.run_one_second();
        peer.run_one_second();
    }

    constexpr double ticks = crowd_seconds * clock.tick_rate;
    Outcome outcome{.ours = ours.seconds * 1e3 / ticks, .peer = peer.seconds * 1e3 / ticks, .unit = "ms"};
    outcome.note("square_metres_each", course.mesh.island_area(0) / walkers);
    outcome.note("houses", static_cast<double>(course.world.houses.size()));
    outcome.note("arrivals", ours.arrivals);
    outcome.note("peer_arrivals", peer.arrivals);
    outcome.note("overlaps", ours.overlaps);
    outcome.note("peer_overlaps", peer.overlaps);
    outcome.require(ours.overlaps <= peer.overlaps, "more walkers overlap than the peer's");
    outcome.require(ours.arrivals >= peer.arrivals, "fewer walkers arrive than the peer's");
    return outcome;
}

} // namespace troupe::bench

// One tick of a flock.
#include "charting.h"
#include "flock_state.h"
#include "giving_way.h"
#include "piloting.h"

#include <troupe/core/jobs.h>

#include <numeric>

namespace troupe::motion {
namespace {

using flight::Course;
using flight::Flyer;
using flight::Outcome;

constexpr float check_interval = 0.3f;      // Seconds.
constexpr std::uint32_t work_of_a_box = 10; // Its rays make it far dearer than a polygon.
constexpr std::size_t flyers_per_job = 64;
constexpr std::size_t searches_at_once = 4; // A constant, so that the budget ends alike on any number of threads.

// A flyer that hovers and is only nudged, or that goes nearly straight up or down, keeps its facing.
Vec2 wanted_facing(const Flyer& flyer, Vec3 wish) {
    if (flyer.gaze != Vec2{}) return flyer.gaze;
    if (flyer.focus.point) return normalized(flat(*flyer.focus.point - flyer.position));
    const Vec3 way = flyer.velocity + wish * 0.5f;
    return wish == Vec3{} || length(flat(way)) < 0.2f * std::abs(way.y) ? Vec2{} : normalized(flat(way));
}

Outcome step_flyer(const flight::Surroundings& around, Flyer& flyer, Course& course) {
    const float step = around.step;
    flyer.lookout = around.others.full() ? std::max(around.others.back().gap, 0.0f) : around.own.range;
    const Vec3 wish = follow_path(course, flyer, around.volume, step);
    const Vec3 target = dodge(around, flyer, give_way(around, flyer, course, wish));
    fly(around, flyer, flight::at_most(apply_thrust(flyer, target, step), flyer.def.max_speed));
    turn_towards(flyer, wanted_facing(flyer, wish), step);
    if (has_goal(course.status)) return review_course(around, course, flyer, wish);
    flyer.impatience = 0;
    flyer.strait = {};
    return Outcome::none;
}

} // namespace

std::uint32_t Flock::State::search(std::uint32_t slot, FlightPathFinder& finder, std::uint32_t max_work) {
    Course& course = courses[slot];
    const FlightPath path = finder.find(flyers[slot].position, course.goal);
    const std::uint32_t work = work_of_a_box * path.work;
    if (work <= max_work && !path.points.empty()) {
        flight::adopt_path(course, volume, path.points);
    } else {
        course.end(path.points.empty() ? MoveStatus::dead_end : MoveStatus::out_of_budget);
        course.is_hopeless = true;
        course.advance.anchor = flyers[slot].position;
        outcomes[slot] = Outcome::dead_end;
    }
    return work;
}

void Flock::plan(const SearchBudget& budget) {
    State& state = *state_;
    state.stats = {};
    if (state.flyers.empty()) return;
    while (std::cmp_less(state.finders.size(), worker_count(state.scheduler)))
        state.finders.emplace_back(state.volume, state.memory);

    state.waiting.clear();
    state.waiting.reserve(state.flyers.capacity());
    for (std::uint32_t slot = 0; slot < state.courses.size(); ++slot) {
        if (!state.courses[slot].wants_path) continue;
        ++state.courses[slot].ticks_waiting;
        state.waiting.push_back(slot);
    }
    std::ranges::sort(state.waiting, {},
                      [&](std::uint32_t slot) { return std::pair{~state.courses[slot].ticks_waiting, slot}; });

    const std::size_t most = std::min(state.waiting.size(), static_cast<std::size_t>(std::max(budget.searches, 0)));
    std::size_t done = 0;
    while (done < most && state.stats.work < budget.work) {
        const std::size_t count = std::min(searches_at_once, most - done);
        std::array<std::uint32_t, searches_at_once> work{};
        parallel_for(state.scheduler, count, 1, [&](Chunk chunk) {
            FlightPathFinder& finder = state.finders[static_cast<std::size_t>(chunk.worker)];
            work[chunk.index] = state.search(state.waiting[done + chunk.index], finder, budget.max_work);
        });
        state.stats.work = std::accumulate(work.begin(), work.end(), state.stats.work);
        done += count;
    }
    state.stats.started = static_cast<int>(done);
    state.stats.waiting = static_cast<int>(state.waiting.size() - done);
}

void Flock::move(const Clock& clock) {
    State& state = *state_;
    const Tick check_ticks = clock.ticks(check_interval);
    state.follow_foci();
    state.grid.rebuild(state.flyers, state.courses, state.volume.stats().bounds.min, clock.step());
    // Others are seen only through the grid, so each flyer can move at once.
    parallel_for(state.scheduler, state.flyers.size(), flyers_per_job, [&](Chunk chunk) {
        for (const flight::Blip& own : state.grid.blips().subspan(chunk.begin, chunk.end - chunk.begin)) {
            const flight::Surroundings around{state.volume, state.grid,
                                              own,          state.grid.nearest(own),
                                              clock.step(), (clock.now + own.slot) % check_ticks == 0};
            const Outcome outcome = step_flyer(around, state.flyers[own.slot], state.courses[own.slot]);
            if (outcome != Outcome::none) state.outcomes[own.slot] = outcome;
        }
    });
    state.publish_outcomes();
}

void Flock::State::follow_foci() {
    for (Flyer& one : flyers) {
        if (!one.focus.walker) continue;
        one.focus =
            slots.contains(one.focus.walker) ? Focus{one.focus.walker, flyer(one.focus.walker).position} : Focus{};
    }
}

void Flock::State::publish_outcomes() {
    for (auto* list : {&arrivals, &dead_ends, &stuck, &blockages}) {
        list->clear();
        list->reserve(flyers.capacity());
    }
    for (std::size_t slot = 0; slot < outcomes.size(); ++slot) {
        const EntityId id = slots.ids()[slot];
        switch (std::exchange(outcomes[slot], Outcome::none)) {
        case Outcome::arrival: arrivals.push_back(id); break;
        case Outcome::dead_end: dead_ends.push_back(id); break;
        case Outcome::stuck: stuck.push_back(id); break;
        case Outcome::blockage: blockages.push_back(id); break;
        case Outcome::none: break;
        }
    }
}

} // namespace troupe::motion

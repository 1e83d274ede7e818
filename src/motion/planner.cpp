#include "planner.h"

#include "waypoints.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>

namespace troupe::motion {
namespace {

constexpr std::size_t searches_per_job = 4;
constexpr std::uint32_t longest_first_try = 1000;
// A search goes on while its goal has moved by less than this share of the way, or a chase would never get its path.
constexpr float tolerated_drift = 0.25f;

bool wants_search(const Planner::Walkers& walkers, std::uint32_t slot) {
    return walkers.trips[slot].wants_path && walkers.bodies[slot].has_ground();
}

} // namespace

Planner::Planner(const NavMesh& mesh, Scheduler* scheduler, std::pmr::memory_resource* memory)
    : scheduler_(scheduler), memory_(memory), finders_(memory), requests_(memory) {
    for (int worker = 0; worker < worker_count(scheduler); ++worker) finders_.emplace_back(mesh, memory);
}

void Planner::plan(const Walkers& walkers, const SearchBudget& budget) {
    stats_ = {};
    requests_.clear();
    requests_.reserve(std::bit_ceil(walkers.trips.size()));
    bool has_long_searches = false;
    for (std::uint32_t slot = 0; slot < walkers.trips.size(); ++slot) {
        if (!wants_search(walkers, slot)) continue;
        ++walkers.trips[slot].ticks_waiting;
        has_long_searches |= walkers.trips[slot].wants_lane;
        requests_.push_back({slot});
    }
    // Neither the short searches nor the long can take all the work from the others.
    const std::uint32_t work = std::max(budget.work, 1U);
    make_first_tries(walkers, budget, has_long_searches ? (work + 1) / 2 : work);
    free_lanes(walkers);
    fill_lanes(walkers);
    run_lanes(walkers, budget, work - static_cast<std::uint32_t>(std::min<std::uint64_t>(stats_.work, work)));
    for (const Request& request : requests_) stats_.waiting += static_cast<int>(wants_search(walkers, request.slot));
}

// The order is total, so it does not depend on how the requests lay.
std::span<Planner::Request> Planner::oldest(const Walkers& walkers, std::size_t count,
                                            FunctionRef<bool(std::uint32_t)> is_eligible) {
    const auto others = std::ranges::partition(requests_, is_eligible, &Request::slot);
    const std::span eligible{requests_.begin(), others.begin()};
    const std::span chosen = eligible.first(std::min(count, eligible.size()));
    const auto urgency = [&](const Request& one) {
        return std::pair{~walkers.trips[one.slot].ticks_waiting, one.slot};
    };
    std::ranges::partial_sort(eligible, eligible.begin() + std::ssize(chosen), {}, urgency);
    return chosen;
}

// In waves of as many as the work that is left would allow if each used all of its try, which few do.
void Planner::make_first_tries(const Walkers& walkers, const SearchBudget& budget, std::uint32_t allowed) {
    const std::uint32_t each = std::max(std::min({longest_first_try, budget.work / 4, budget.max_work}), 1U);
    const auto is_new = [&](std::uint32_t slot) { return !walkers.trips[slot].wants_lane; };
    std::span<Request> left = oldest(walkers, std::max(budget.searches, 0), is_new);
    while (!left.empty() && stats_.work + each <= allowed) {
        const std::span wave = left.first(std::min<std::size_t>(left.size(), (allowed - stats_.work) / each));
        parallel_for(scheduler_, wave.size(), searches_per_job, [&](Chunk chunk) {
            PathFinder& finder = finders_[chunk.worker];
            for (Request& request : wave.subspan(chunk.begin, chunk.end - chunk.begin)) {
                const Body& body = walkers.bodies[request.slot];
                Trip& trip = walkers.trips[request.slot];
                const Terrain& terrain = terrain_of(walkers.terrains, body);
                if (finder.mesh().profile() != body.profile) finder.use(terrain.mesh);
                const Path path = finder.find(body.location, trip.order.goal, {.budget = each});
                request.work = path.work;
                trip.wants_lane = path.status == PathStatus::out_of_budget && each < budget.max_work;
                if (!trip.wants_lane) take_path(trip, body, terrain, path, trip.order.goal);
            }
        });
        for (const Request& request : wave) stats_.work += request.work;
        stats_.started += static_cast<int>(wave.size());
        left = left.subspan(wave.size());
    }
}

void Planner::free_lanes(const Walkers& walkers) {
    const auto is_wanted = [&](const Search& search) {
        const std::uint32_t slot = walkers.slots.find(search.walker);
        if (slot == SlotMap::none || !wants_search(walkers, slot)) return false;
        const Body& body = walkers.bodies[slot];
        const Vec3 here = terrain_of(walkers.terrains, body).mesh.position(body.location);
        const Vec3 goal = walkers.trips[slot].order.goal;
        return body.profile == search.profile && distance(goal, search.goal) <= tolerated_drift * distance(goal, here);
    };
    for (Lane& lane : lanes_) {
        if (lane.search.walker && !is_wanted(lane.search)) lane.search = {};
    }
}

void Planner::fill_lanes(const Walkers& walkers) {
    const auto has_no_lane = [&](std::uint32_t slot) {
        const auto serves = [&](const Lane& lane) { return lane.search.walker == walkers.slots.ids()[slot]; };
        return walkers.trips[slot].wants_lane && std::ranges::none_of(lanes_, serves);
    };
    std::span<const Request> queue = oldest(walkers, lane_count, has_no_lane);
    for (Lane& lane : lanes_) {
        if (lane.search.walker || queue.empty()) continue;
        const std::uint32_t slot = queue.front().slot;
        lane.search.walker = walkers.slots.ids()[slot];
        lane.search.profile = walkers.bodies[slot].profile;
        lane.search.goal = walkers.trips[slot].order.goal;
        queue = queue.subspan(1);
    }
}

void Planner::run_lanes(const Walkers& walkers, const SearchBudget& budget, std::uint32_t allowed) {
    InlineVector<Lane*, lane_count> busy;
    for (Lane& lane : lanes_) {
        if (!lane.search.walker) continue;
        busy.push_back(&lane);
        stats_.started += static_cast<int>(lane.search.granted == 0);
    }
    // First tries can overdraw their share, but never stop the lanes.
    const std::uint32_t slice = std::max({allowed, budget.work / 4, std::uint32_t{lane_count}}) /
                                static_cast<std::uint32_t>(std::max<std::size_t>(busy.size(), 1));
    parallel_for(scheduler_, busy.size(), 1,
                 [&](Chunk chunk) { run_slice(*busy[chunk.index], walkers, slice, budget.max_work); });
    for (const Lane* lane : busy) stats_.work += lane->last_work;
}

void Planner::run_slice(Lane& lane, const Walkers& walkers, std::uint32_t slice, std::uint32_t max_work) {
    Search& search = lane.search;
    const std::uint32_t slot = walkers.slots.find(search.walker);
    const Body& body = walkers.bodies[slot];
    const Terrain& terrain = terrain_of(walkers.terrains, body);
    const std::uint32_t room = max_work - std::min(search.granted, max_work);
    const auto more =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(std::uint64_t{slice} << search.restarts, room));
    const bool is_new = search.granted == 0;
    if (is_new) {
        search.from = body.location;
        search.goal = walkers.trips[slot].order.goal;
        lane.work = 0;
    }
    search.granted += more;
    const Path path = is_new ? begin(lane, terrain) : lane.finder->resume(more);
    lane.last_work = path.work - std::exchange(lane.work, path.work);
    if (path.status == PathStatus::out_of_budget && search.granted < max_work) return;
    take_path(walkers.trips[slot], body, terrain, path, search.goal);
    search = {};
}

Path Planner::begin(Lane& lane, const Terrain& terrain) {
    if (!lane.finder) lane.finder.emplace(terrain.mesh, memory_);
    lane.finder->use(terrain.mesh);
    return lane.finder->find(lane.search.from, lane.search.goal, {.budget = lane.search.granted});
}

void Planner::restart(const NavMesh& mesh) {
    for (PathFinder& finder : finders_) finder.use(mesh);
    for (Lane& lane : lanes_) {
        if (lane.finder) lane.finder->use(mesh); // So that it lets go of the old version.
        if (lane.search.granted == 0) continue;
        lane.search.granted = 0;
        lane.search.from = {};
        lane.search.restarts = std::min(lane.search.restarts + 1, max_restarts);
    }
}

void Planner::describe(EntityId walker, Describer& describer) const {
    for (const Lane& lane : lanes_) {
        if (lane.search.walker == walker) describer("search", lane.search);
    }
}

void Planner::save(Writer& writer) const {
    writer.groups("searches", lane_count, [&](std::size_t lane) { read_fields(lanes_[lane].search, writer); });
}

void Planner::load(Reader& reader, std::span<const Terrain> terrains) {
    reader.groups("searches", [&](std::size_t index) {
        if (!reader.require(index < lane_count, "it has too many searches")) return;
        Lane& lane = lanes_[index];
        const Search& search = lane.search;
        lane.search.fields(reader);
        const auto is_same = [&](const Lane& other) { return other.search.walker == search.walker; };
        reader.require(!search.walker || std::ranges::count_if(lanes_, is_same) == 1, "a walker has two searches");
        if (search.granted == 0) return;
        const auto profile = static_cast<std::size_t>(search.profile);
        const bool is_sound = search.walker && is_finite(search.goal) && profile < terrains.size() &&
                              terrains[profile].mesh.holds(search.from);
        if (reader.require(is_sound, "a search is off the navmesh")) lane.work = begin(lane, terrains[profile]).work;
    });
}

} // namespace troupe::motion

// One tick of Travellers, and a change of their mesh.
#include "travellers_state.h"

#include <troupe/core/inline_vector.h>
#include <troupe/core/jobs.h>

namespace troupe::motion {
namespace {

constexpr std::size_t searches_per_wave = 32;
constexpr std::size_t searches_per_job = 1;
constexpr float farthest_refuge = 20; // Metres that one is moved when its ground has gone.

bool touches(const Traveller& one, const Bounds& box) {
    const auto crosses = [&](Vec3 from, Vec3 to) {
        return std::min(from.x, to.x) <= box.max.x && std::max(from.x, to.x) >= box.min.x &&
               std::min(from.z, to.z) <= box.max.z && std::max(from.z, to.z) >= box.min.z;
    };
    if (!one.walks()) return crosses(one.position, one.position);
    return std::ranges::adjacent_find(one.path, crosses, &Milepost::point) != one.path.end();
}

} // namespace

void Travellers::State::file(EntityId id) {
    const Traveller& one = (*this)[id];
    grid.file(id.index, one.rough_position(clock));
    if (!one.walks() || one.speed == 0) return filings.set(id, never);
    const float along = one.metres_at(clock);
    float strays = along + TravelGrid::slack;
    // A link can count as less than it spans, so on one it is filed at every tick.
    for (const Milepost* post = one.progress_at(along).ahead; post <= &one.path.back() && post[-1].metres < strays;
         ++post) {
        if (post->ends_link && distance(post->point, post[-1].point) > post->metres - post[-1].metres + 0.01f)
            strays = post[-1].metres;
    }
    filings.set(id, std::max(one.tick_at(strays, clock) - 1, clock.now + 1));
}

void Travellers::State::schedule(EntityId id) {
    const Traveller& one = (*this)[id];
    searches.set(id, one.status == MoveStatus::planning ? one.asked_at : never);
    arrivals_due.set(id, one.walks() ? one.tick_at(one.end, clock) : never);
    file(id);
}

void Travellers::State::take_news() {
    const std::span changed = std::span{news}.first(news_count.exchange(0));
    std::ranges::sort(changed);
    for (const EntityId id : changed) {
        if (slots.contains(id)) grant_wishes((*this)[id]);
    }
    for (const EntityId id : changed) {
        if (!slots.contains(id) || !std::exchange((*this)[id].has_news, false)) continue;
        schedule(id);
        bring_followers(id);
    }
}

void Travellers::State::grant_wishes(Traveller& one) {
    if (std::exchange(one.wishes.halts, false)) one.halt(clock, mesh_of(one));
    if (one.wishes.profile != one.def->profile) {
        start_over(one);
        WalkerDef changed = *one.def;
        changed.profile = one.wishes.profile;
        one.def = defs.share(changed);
        // The new profile may have other ground.
        if (!mesh_of(one).locate(one.position, 0.01f)) find_ground(one);
    }
    one.stance = one.wishes.stance;
    if (one.wishes.facing != Vec2{}) one.facing = std::exchange(one.wishes.facing, {});
    if (one.status != MoveStatus::moving || one.speed == one.speed_for(one.order)) return;
    one.metres = one.metres_at(clock);
    one.since = clock.now;
    one.speed = one.speed_for(one.order);
}

void Travellers::plan(const SearchBudget& budget) {
    State& state = *state_;
    state.stats = {};
    state.take_news();
    while (state.stats.started < budget.searches && state.stats.work < budget.work && state.searches.size() > 0) {
        InlineVector<EntityId, searches_per_wave> wave;
        for (; !wave.full() && state.stats.started < budget.searches && state.searches.size() > 0;
             ++state.stats.started)
            wave.push_back(state.searches.take_due(never));
        std::array<std::uint32_t, searches_per_wave> work{};
        state.search(wave, work, budget.max_work);
        for (const std::uint32_t spent : work) state.stats.work += spent;
        for (const EntityId id : wave) {
            state.schedule(id);
            state.bring_followers(id);
        }
    }
    state.stats.waiting = static_cast<int>(state.searches.size());
}

void Travellers::State::search(std::span<const EntityId> wave, std::span<std::uint32_t> work, std::uint32_t max_work) {
    while (std::ssize(finders) < worker_count(scheduler)) finders.emplace_back(meshes.front(), memory);
    parallel_for(scheduler, wave.size(), searches_per_job, [&](Chunk chunk) {
        PathFinder& finder = finders[chunk.worker];
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            Traveller& one = (*this)[wave[i]];
            if (finder.mesh().profile() != one.def->profile) finder.use(mesh_of(one));
            const Path path = finder.find(one.position, one.order.goal, {.budget = max_work, .rough = true});
            work[i] = path.work;
            take_path(one, path);
        }
    });
}

// With no way at all it gets one of no length, so that every order ends in the same manner.
void Travellers::State::take_path(Traveller& one, const Path& path) const {
    one.path.reserve(std::max<std::size_t>(path.points.size(), 2));
    one.path.push_back({one.position});
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        const bool is_link = path.links[i] != LinkId::none;
        const Vec3 leg = path.points[i] - one.path.back().point;
        const float metres =
            is_link ? mesh_of(one).link(path.links[i]).length.value_or(length(leg)) : length(flat(leg));
        one.path.push_back({path.points[i], one.path.back().metres + metres, is_link});
    }
    if (one.path.size() == 1) one.path.push_back({one.position});
    const float shortfall = path.status == PathStatus::complete ? 0
                            : path.points.empty()               ? infinity
                                                                : distance(path.points.back(), one.order.goal);
    one.outcome = shortfall <= one.order.tolerance           ? MoveStatus::arrived
                  : path.status == PathStatus::out_of_budget ? MoveStatus::out_of_budget
                  : path.status == PathStatus::not_loaded    ? MoveStatus::not_loaded
                                                             : MoveStatus::dead_end;
    const auto last_link = std::ranges::find(one.path.rbegin(), one.path.rend() - 1, true, &Milepost::ends_link);
    one.end = std::max(one.path.back().metres - std::max(one.order.tolerance - shortfall, 0.0f), last_link->metres);
    one.status = MoveStatus::moving;
    one.since = clock.now;
    one.metres = 0;
    one.speed = one.speed_for(one.order);
}

void Travellers::move(const Clock& clock) {
    State& state = *state_;
    state.take_news();
    // The walks that begin before the first move were timed with no knowledge of the tick rate.
    if (const Clock before = std::exchange(state.clock, clock); before.tick_rate != clock.tick_rate) {
        for (const EntityId id : members()) {
            Tick& since = state[id].since;
            if (since > before.now) since = before.now + (since - before.now) * clock.tick_rate / before.tick_rate;
            state.schedule(id);
        }
    }
    state.arrivals.clear();
    state.dead_ends.clear();
    while (const EntityId id = state.arrivals_due.take_due(clock.now)) state.arrive(id);
    while (const EntityId id = state.filings.take_due(clock.now)) state.file(id);
}

void Travellers::State::arrive(EntityId id) {
    Traveller& one = (*this)[id];
    one.metres = one.end;
    one.halt(clock, mesh_of(one));
    file(id);
    if (one.status != MoveStatus::moving) return;
    one.status = one.outcome;
    one.is_hopeless = one.status != MoveStatus::arrived;
    if (!one.is_hopeless) one.facing = normalized(flat(one.order.facing), one.facing);
    (one.is_hopeless ? dead_ends : arrivals).push_back(id);
}

MoveEvents Travellers::events() const { return {state_->arrivals, state_->dead_ends}; }
SearchStats Travellers::search_stats() const { return state_->stats; }

// One whose tile is not loaded waits where it is.
void Travellers::State::find_ground(Traveller& one) const {
    const NavMesh& mesh = mesh_of(one);
    const auto ground = mesh.is_loaded(one.position) ? mesh.locate(one.position, farthest_refuge) : std::nullopt;
    if (ground) one.position = mesh.position(*ground);
}

void Travellers::State::resettle(EntityId id) {
    find_ground(change(id));
    file(id);
}

void Travellers::resettle() {
    for (const EntityId id : members()) {
        state_->start_over((*state_)[id]);
        state_->resettle(id);
    }
}

void Travellers::set_mesh(const NavMesh& mesh) {
    State& state = *state_;
    const std::vector<Bounds> boxes =
        members().empty() ? std::vector<Bounds>{} : mesh.differences(state.meshes.front());
    std::vector<EntityId> affected;
    for (const EntityId id : members()) {
        Traveller& one = state[id];
        one.is_hopeless = false;
        // A door anywhere can be the way to a goal that had none.
        const bool falls_short = one.status == MoveStatus::moving && one.outcome != MoveStatus::arrived;
        if (!falls_short && std::ranges::none_of(boxes, [&](const Bounds& box) { return touches(one, box); })) continue;
        state.start_over(one);
        affected.push_back(id);
    }
    state.use(mesh);
    for (const EntityId id : affected) state.resettle(id);
}

} // namespace troupe::motion

// A crowd on a mesh that changes.
#include "crowd_state.h"
#include "prospects.h"
#include "resettling.h"

namespace troupe::motion {
namespace {

constexpr std::size_t walkers_per_job = 64;
constexpr float worth_a_search = 0.99f; // A new way must promise to cost less than this share of the old.

// Of a trip whose path still holds, and costs `cost`.
bool could_be_better(const Trip& trip, const Body& body, const NavMesh& mesh, const Prospects& prospects, float cost) {
    // A door anywhere can be the way to a goal that had none.
    if (trip.shortfall > 0) return true;
    const auto goal = mesh.locate(trip.order.goal);
    if (!goal || trip.waypoints.empty()) return true;
    if (!trip.is_cut_short && goal->point != trip.waypoints.back().point) return true;
    const float least = prospects.min_cost(flat(mesh.position(body.location)), flat(mesh.position(*goal)));
    return least < worth_a_search * cost;
}

// Returns what is left of the trip's cost, if it keeps its path.
float move_over(Body& body, Trip& trip, const Terrain& before, const Terrain& now) {
    const Location origin = body.location;
    const bool has_stayed = resettle(body, before.mesh, now.mesh);
    trip.is_hopeless = false;
    body.clearing = {};
    body.scouting.waypoint = {};
    if (has_stayed) return carry_trip_over(trip, origin, body, before, now);
    trip.start_over();
    return 0;
}

} // namespace

bool has_limited_links(const NavMesh& mesh) {
    for (std::size_t link = 0; link < mesh.link_count(); ++link) {
        if (mesh.link(static_cast<LinkId>(link)).capacity > 0) return true;
    }
    return false;
}

const NavMesh& Crowd::mesh(ProfileId profile) const { return state_->terrains[static_cast<std::size_t>(profile)].mesh; }

void Crowd::set_mesh(const NavMesh& mesh) {
    State& state = *state_;
    std::pmr::vector<Terrain> terrains = terrains_of(mesh, state.memory);
    std::vector<Prospects> prospects;
    prospects.reserve(state.terrains.size());
    for (std::size_t i = 0; i < state.terrains.size(); ++i) prospects.emplace_back(state.terrains[i], terrains[i]);

    parallel_for(state.scheduler, state.bodies.size(), walkers_per_job, [&](Chunk chunk) {
        for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) {
            Body& body = state.bodies[slot];
            Trip& trip = state.trips[slot];
            const Terrain& now = terrain_of(terrains, body);
            const float cost = move_over(body, trip, terrain_of(state.terrains, body), now);
            const Prospects& own = prospects[static_cast<std::size_t>(body.profile)];
            if (!has_goal(trip.status) || trip.wants_path || !own.has_changed()) continue;
            trip.wants_path = could_be_better(trip, body, now.mesh, own, cost);
        }
    });

    LinkNames names{state.memory};
    for (std::size_t slot = 0; slot < state.bodies.size(); ++slot) {
        if (state.bodies[slot].is_on_link) state.passages[slot].link = names.enrol(mesh, state.link_name(slot));
    }
    state.link_names = std::move(names);
    state.link_entries.clear();
    state.link_exits.clear();
    state.crouching = crouching_profile(mesh);
    state.note_bearing();
    state.has_queues = has_limited_links(mesh);
    if (!state.has_queues) {
        for (Passage& passage : state.passages) passage.leave_queue();
    }
    state.terrains = std::move(terrains);
    state.planner.restart(this->mesh());
}

bool Crowd::set_profile(EntityId id, ProfileId profile) {
    if (!contains(id)) return false;
    if (static_cast<std::size_t>(profile) >= state_->terrains.size()) return false;
    Body& body = state_->bodies[state_->slots.find(id)];
    body.def.profile = profile;
    state_->note_bearing();
    if (profile != body.profile) state_->trips[state_->slots.find(id)].is_hopeless = false;
    return true;
}

// Not in set_profile() and its like, for it can move a body at which others are looking.
void Crowd::State::take_up_bearings() {
    if (!has_bearings.exchange(false)) return;
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        Body& body = bodies[slot];
        if (body.has_focus) follow_focus(slot);
        if (body.stance != body.wanted_stance) change_stance(body);
        if (body.has_focus || body.stance != body.wanted_stance) note_bearing();
        const bool is_crouching = body.stance == Stance::crouch && body.def.profile == ProfileId::standard;
        const ProfileId wanted = is_crouching ? crouching : body.def.profile;
        if (wanted == body.profile) continue;
        const Terrain& before = terrain_of(terrains, body);
        body.profile = wanted;
        move_over(body, trips[slot], before, terrain_of(terrains, body));
        trips[slot].wants_path = has_goal(trips[slot].status);
        trips[slot].wants_lane = false;
    }
}

} // namespace troupe::motion

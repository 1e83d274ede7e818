#include "camera.h"

#include "happenings.h"
#include "surroundings.h"

#include <bit>
#include <chrono>
#include <numeric>

namespace troupe::inspect {
namespace {

constexpr std::size_t max_states = 4096;

double seconds_now() {
    return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

// To a thousandth or so, with zeros in the last bits, which compress well.
float rounded(float value) { return std::round(value * 1024) / 1024; }

Vec3 position_in(const Frame& frame, std::size_t slot) {
    const float* const pose = &frame.poses[slot * Pose::size];
    return {pose[0], pose[1], pose[2]};
}

std::vector<Member> members_of(World& world, std::span<const AgentId> agents) {
    std::vector<Member> members;
    for (const AgentId agent : agents) {
        const AgentView view = world.agent(agent).value_or(AgentView{});
        const Steering body = Probe{world}.steering(agent);
        const sense::SensesDef& senses = *world.perception().senses(agent);
        members.push_back({std::string{view.name}, std::string{view.faction}, body.radius, body.height,
                           senses.sight_range, senses.field_of_view, view.flies});
        for (const Trait& trait : world.traits(agent))
            members.back().traits.push_back({.name = trait.name, .value = trait.value.text()});
    }
    return members;
}

std::optional<Vec3> first_in_highest_detail(World& world) {
    std::optional<Vec3> place;
    Detail highest = Detail::dormant;
    Probe{world}.for_each_agent([&](AgentId, Vec3 position, Detail detail) {
        if (place && detail >= highest) return;
        place = position;
        highest = detail;
    });
    return place;
}

} // namespace

void Camera::prepare(World& world) const {
    Probe probe{world};
    probe.time_next_step(seconds_now);
    for (const EntityId entity : chosen_) probe.trace_next_step(entity);
}

Shared<Frame> Camera::take(World& world, const play::Game* rules, const Interest& asked) {
    const Frame& before = *last_;
    // A load can give the same ids to others.
    const bool is_census_due = !before.cast || world.tick() != before.tick + 1 || world.tick() >= next_census_;
    const Interest interest{asked.agents, focus_of(world, asked, is_census_due), asked.watched};
    const bool is_aimed_anew = viewfinder_.aim(world, interest, is_census_due);
    if (is_aimed_anew) names_.learn(world);
    if (is_census_due) next_census_ = world.tick() + ticks_between_censuses(world);
    const std::span<const AgentId> cast = viewfinder_.cast();
    const std::span<const EntityId> objects = viewfinder_.objects();
    std::vector<std::string> flows;
    for (const EntityId flow : world.flows()) flows.emplace_back(world.name(flow));
    Frame frame{.tick = world.tick(),
                .date = date_of(world),
                .mesh_version = world.navmesh().fingerprint(),
                .mesh = world.navmesh(),
                .cast = is_aimed_anew ? shared(members_of(world, cast), before.cast) : before.cast,
                .left_out = static_cast<std::uint32_t>(world.agents().size() - cast.size()),
                .things = shared(things_of(world), before.things),
                .blades = shared(blades_of(world), before.blades),
                .afflictions = shared(afflictions_of(world), before.afflictions),
                .shapes = shared(shapes_of(world), before.shapes),
                .flows = shared(std::move(flows), before.flows),
                .standing = shared(standing_of(world, rules, before.standing.get(), viewfinder_.has_everybody()),
                                   before.standing),
                .player = shared(player_of(world), before.player),
                .census = is_census_due ? shared(census_of(world), before.census) : before.census,
                .fixtures = is_aimed_anew ? shared(fixtures_of(world, objects), before.fixtures) : before.fixtures,
                .usage = shared(usage_of(world, objects, cast), before.usage),
                .open_doors = shared(open_doors_of(world, objects), before.open_doors),
                .happenings = happenings_of(world, names_, viewfinder_),
                .phase_times = Probe{world}.phase_times()};
    add_poses(world, frame);
    choose(world, frame, interest);
    const Mind blank;
    for (const EntityId entity : chosen_) {
        const std::string_view name = world.name(entity);
        const Mind* const earlier = before.find_mind(name);
        frame.minds.push_back(minds_.read(world, entity, names_, earlier != nullptr ? *earlier : blank,
                                          std::ranges::count(interest.watched, name) > 0));
    }
    std::ranges::sort(frame.minds, {}, &Mind::name);
    return last_ = std::make_shared<const Frame>(std::move(frame));
}

std::optional<Vec3> Camera::focus_of(World& world, const Interest& interest, bool is_census_due) {
    if (interest.focus) return interest.focus;
    if (const auto player = world.agent(world.find(play::player_name))) return player->position + world.origin();
    if (is_census_due && Probe{world}.def().detail) busy_place_ = first_in_highest_detail(world);
    return busy_place_;
}

void Camera::add_poses(World& world, Frame& frame) {
    if (state_numbers_.size() > max_states) state_numbers_.clear();
    const std::size_t known_states = state_numbers_.size();
    const combat::Combat& combat = world.combat();
    frame.poses.reserve(viewfinder_.cast().size() * Pose::size);
    for (const AgentId agent : viewfinder_.cast()) {
        const AgentView view = world.agent(agent).value_or(AgentView{});
        auto state = state_numbers_.find(view.state);
        if (state == state_numbers_.end()) state = state_numbers_.emplace(view.state, state_numbers_.size()).first;
        Pose pose{view.position + world.origin(), flat(view.velocity), flat(view.facing)};
        pose.state = static_cast<float>(state->second);
        if (view.stance != motion::Stance::stand) pose.stature = Probe{world}.steering(agent).stature;
        if (const std::optional<combat::FighterView> fighter = combat.fighter(agent)) {
            pose.jump = fighter->jump_height;
            // Whoever lives has some.
            pose.health = combat.body(agent) ? std::max(fighter->health / fighter->max_health, 0.001f) : 0;
            if (fighter->weapon != nullptr)
                pose.weapon = static_cast<float>(fighter->weapon - combat.rules().weapons.data());
        }
        for (const float number : std::bit_cast<std::array<float, Pose::size>>(pose))
            frame.poses.push_back(rounded(number));
    }
    frame.states = last_->states;
    if (frame.states && state_numbers_.size() == known_states) return;
    std::vector<std::string> states(state_numbers_.size());
    for (const auto& [state, number] : state_numbers_) states[number] = state;
    frame.states = shared(std::move(states));
}

void Camera::choose(const World& world, const Frame& frame, const Interest& interest) {
    std::vector<std::size_t> slots(frame.cast->size());
    std::iota(slots.begin(), slots.end(), 0);
    const std::optional<Vec3>& focus = interest.focus;
    const std::size_t count = std::min(interest.agents, slots.size());
    if (focus) {
        std::ranges::nth_element(slots, slots.begin() + static_cast<std::ptrdiff_t>(count), {},
                                 [&](std::size_t slot) { return length_squared(position_in(frame, slot) - *focus); });
    }
    chosen_.assign(world.flows().begin(), world.flows().end());
    for (const std::size_t slot : std::span{slots}.first(count)) chosen_.push_back(viewfinder_.cast()[slot]);
    for (const std::string& name : interest.watched) {
        const EntityId entity = world.find_entity(name);
        if (entity && std::ranges::count(chosen_, entity) == 0) chosen_.push_back(entity);
    }
}

} // namespace troupe::inspect

// Settling what agents have done to the world and to each other.
#include "world_state.h"

namespace troupe {
namespace {

using Kind = nodes::Act::Kind;

// The last word on a link holds, and one that changes nothing makes no edit.
void note_switch(std::vector<LinkSwitch>& switches, const NavMesh& mesh, std::string_view name, bool open) {
    std::erase_if(switches, [&](const LinkSwitch& earlier) { return earlier.link == name; });
    const LinkId link = mesh.find_link(name);
    if (link != LinkId::none && mesh.link(link).open != open) switches.push_back({std::string{name}, open});
}

nodes::Turns::Key scope_of(const nodes::Act& act, const sense::Perception& perception) {
    return nodes::Turns::key(act.text.text(), perception.faction(act.agent));
}

bool is_among(nodes::Audience audience, const sense::Perception& perception, AgentId sender, AgentId other) {
    const sense::Attitude attitude = perception.attitude(sender, other);
    switch (audience) {
    case nodes::Audience::faction: return perception.faction(other) == perception.faction(sender);
    case nodes::Audience::friends: return attitude == sense::Attitude::friendly;
    case nodes::Audience::enemies: return attitude == sense::Attitude::hostile;
    case nodes::Audience::all:
    case nodes::Audience::level: break;
    }
    return true;
}

} // namespace

void World::State::settle_acts() {
    acts.drain([&](const nodes::Act& act) { settle(act); });
    work_doors();
    switch_links();
}

void World::State::settle(const nodes::Act& act) {
    switch (act.kind) {
    case Kind::noise:
        if (const sense::Noise noise{movers.pose(act.agent).position, act.range, act.agent};
            !movers.travels(act.agent) || is_heard_by_any(noise))
            perception.make_noise(noise);
        break;
    case Kind::state:
        if (std::pmr::string& state = roles[agents.find(act.agent)].state; state != act.text.text()) {
            state = act.text.text();
            announce(act);
        }
        break;
    case Kind::log:
    case Kind::notice:
    case Kind::fault:
    case Kind::start_task:
    case Kind::abort_task: announce(act); break;
    case Kind::message: post(act.other, {act.text, act.agent, act.value}); break;
    case Kind::broadcast: broadcast(act); break;
    case Kind::open_link:
    case Kind::close_link: note_switch(switches, latest_mesh(), act.text.text(), act.kind == Kind::open_link); break;
    case Kind::lead:
    case Kind::join:
    case Kind::leave:
    case Kind::disband: settle_formation(act); break;
    case Kind::ask_turn: turns.ask(scope_of(act, perception), act.agent, act.number); break;
    case Kind::forget: perception.forget_all(act.agent); break;
    case Kind::grudge: hold_grudge(act.agent, act.other, clock.now + clock.ticks(act.range)); break;
    case Kind::close_eyes: perception.close_eyes(act.agent); break;
    case Kind::open_eyes: perception.open_eyes(act.agent); break;
    case Kind::end_turn: turns.end(scope_of(act, perception), act.agent); break;
    case Kind::announce:
        events.announcements.add(
            {act.agent, std::string{act.text.text()}, brain::to_value(act.value), std::string{act.details.text()}},
            is_stepping);
        break;
    case Kind::lock_detail: lock_detail(act.agent, act.range); break;
    case Kind::relate: static_cast<void>(relate(act.subject, act.text.text(), act.other, act.range)); break;
    case Kind::unrelate:
        if (society.relations.remove(act.subject, society::symbol_of(act.text.text()), act.other)) wake(act.subject);
        break;
    case Kind::claim:
    case Kind::release:
    case Kind::open_door: settle_claim(act); break;
    case Kind::commit:
    case Kind::shout:
    case Kind::report:
    case Kind::dismiss: settle_hearsay(act); break;
    case Kind::teleport: teleport(act); break;
    case Kind::revive: revive(act.other, act.range, act.agent); break;
    case Kind::vanish: bury(act.agent); break;
    case Kind::take_role:
    case Kind::claim_spot:
    case Kind::share_out: settle_squad(act); break;
    }
}

void World::State::teleport(const nodes::Act& act) {
    const Vec3 from = movers.pose(act.agent).position;
    if (!movers.teleport(act.agent, act.value.as<Vec3>(), lift(act.facing))) return;
    show_pose(act.agent);
    if (is_stepping) events.teleports.push_back({act.agent, from, movers.pose(act.agent).position});
}

void World::announce(AgentId agent, std::string_view type, const brain::Value& value, std::string_view label) {
    if (state_->is_locked) return;
    state_->events.announcements.add({agent, std::string{type}, value, std::string{label}}, state_->is_stepping);
}

void World::State::announce(const nodes::Act& act) {
    if (!is_stepping) return late_news.push_back(act);
    const std::string_view text = act.text.text();
    switch (act.kind) {
    case Kind::state: events.states.push_back({act.agent, text}); break;
    case Kind::log: events.logs.push_back({act.agent, text}); break;
    case Kind::notice: events.notices.push_back({act.agent, text}); break;
    case Kind::fault:
        events.faults.push_back({act.agent, act.details.text(), static_cast<int>(act.number), text});
        break;
    case Kind::start_task: events.tasks.push_back({act.agent, act.number, text, act.details.text()}); break;
    default: events.task_aborts.push_back({act.agent, act.number}); break;
    }
}

bool World::State::post(AgentId recipient, const brain::Message& message) {
    bool is_taken = false;
    const auto offer = [&](brain::Brains& minds) {
        const std::uint32_t slot = minds.slots().find(recipient);
        if (slot == SlotMap::none || !minds.listens(slot)) return;
        lend(recipient,
             [&](const brain::Environment& lent) { is_taken = minds.post(recipient, message, lent) || is_taken; });
    };
    offer(brains_of(recipient));
    for (std::size_t lane = 0; agents.contains(recipient) && lane < role_of(recipient).resident.claims.size(); ++lane)
        offer(society.objects.lane(lane));
    if (is_taken) wake(recipient);
    return is_taken;
}

bool World::State::post_to_level(const brain::Message& message) {
    return std::ranges::count_if(level.flows.slots().ids(), [&](EntityId flow) { return post(flow, message); }) > 0;
}

void World::State::broadcast(const nodes::Act& act) {
    if (act.audience == nodes::Audience::level) {
        post_to_level({act.text, act.agent, act.value});
        return;
    }
    const Vec3 source = movers.pose(act.agent).position;
    const std::size_t first = hearers.size();
    for_each_agent_near(source, act.range, [&](AgentId other, Vec3 position) {
        if (other != act.agent && is_among(act.audience, perception, act.agent, other) &&
            distance(source, position) <= act.range)
            hearers.push_back(other);
    });
    std::ranges::sort(std::span{hearers}.subspan(first));
    for (std::size_t i = first; i < hearers.size(); ++i) post(hearers[i], {act.text, act.agent, act.value});
    hearers.resize(first);
}

void World::State::lend(AgentId agent, FunctionRef<void(const brain::Environment&)> use) {
    if (!agents.contains(agent)) return lend_flow(agent, nullptr, use);
    const std::size_t first = asides.size();
    Role& role = roles[agents.find(agent)];
    const nodes::Actor::Stage lent = stage(asides);
    nodes::Actor actor = role.actor(lent, agent);
    const ScopedFlag lock{is_locked, true};
    use(environment(agent, role, actor));
    // Settling one can lend again, which adds to the list and cuts it back.
    for (std::size_t act = first; act < asides.size(); ++act) settle(nodes::Act{asides[act]});
    asides.resize(first);
}

} // namespace troupe

// Smart objects in a world: claims, doors, and the host's dealings with them.
#include "world_state.h"

namespace troupe {
namespace {

using society::Claim;
using Kind = nodes::Act::Kind;

constexpr float usual_door = 0.7f; // Half its width, in metres.
constexpr float door_height = 2.2f;

} // namespace

void World::State::tell_of(SocialEvent::Type type, AgentId agent, const Claim& claim) {
    const society::Object* const object = society.objects.find(claim.object);
    if (!claim.is_counted || object == nullptr) return;
    events.social.add({type, agent, claim.object, society.objects.behavior(*object, claim.behavior)->name},
                      is_stepping);
}

void World::State::settle_claim(const nodes::Act& act) {
    society::Objects& objects = society.objects;
    auto& claims = role_of(act.agent).resident.claims;
    if (act.number >= claims.size()) return;
    Claim& claim = claims[act.number];
    if (act.kind == Kind::release && claim.phase == Claim::Phase::ended) return release(act.agent, act.number);
    if (act.kind == Kind::open_door) {
        objects.open(claim);
        if (movers.crowd().contains(act.agent)) movers.crowd().hold_on_link(act.agent, false);
    }
    if (act.kind != Kind::claim || claim.phase != Claim::Phase::asked) return;
    const Vec3 here = movers.pose(act.agent).position;
    // Another can have been quicker in this very tick.
    if (!objects.is_free(claim.object, claim.behavior)) claim.object = objects.choose(act.other, claim.behavior, here);
    claim.phase = Claim::Phase::refused;
    if (claim.object) objects.grant(claim, act.number, act.agent, here, brain::to_value(act.value));
    tell_of(SocialEvent::Type::claimed, act.agent, claim);
}

void World::State::release(AgentId agent, std::size_t lane) {
    auto& claims = role_of(agent).resident.claims;
    tell_of(SocialEvent::Type::released, agent, claims[lane]);
    lend(agent, [&](const brain::Environment& lent) {
        lent.host.get<nodes::Actor>()->lane = static_cast<std::uint8_t>(lane);
        society.objects.lane(lane).remove(agent, lent);
        society.objects.release(claims[lane]);
    });
    while (!claims.empty() && claims.back().phase == Claim::Phase::none) claims.pop_back();
}

void World::State::release_all(AgentId agent, bool spares_the_paused) {
    const auto& claims = role_of(agent).resident.claims;
    for (std::size_t lane = claims.size(); lane-- > 0;) {
        if (lane < claims.size() && !(spares_the_paused && claims[lane].is_paused)) release(agent, lane);
    }
    std::erase_if(crossers, [&](const Crosser& one) { return one.agent == agent; });
    if (movers.crowd().contains(agent)) movers.crowd().hold_on_link(agent, false);
}

void World::State::meet_doors() {
    if (society.objects.doors().empty()) return;
    constexpr society::Symbol cross = society::symbol_of(society::crossing);
    for (const auto& [agent, link] : movers.crowd().events().link_entries) {
        const EntityId door = society.objects.door_on(link);
        society::Resident& resident = role_of(agent).resident;
        const auto lane = society.objects.is_free(door, cross) ? resident.ask(door, cross, clock.now) : std::nullopt;
        if (!lane) continue;
        settle_claim({.kind = Kind::claim, .agent = agent, .number = static_cast<std::uint32_t>(*lane)});
        movers.crowd().hold_on_link(agent, true);
        crossers.push_back({agent, static_cast<std::uint8_t>(*lane)});
    }
}

void World::State::work_doors() {
    std::erase_if(crossers, [&](const Crosser& one) {
        brain::Brains& trees = society.objects.lane(one.lane);
        const auto& claims = role_of(one.agent).resident.claims;
        brain::Status status = brain::Status::success;
        if (claims[one.lane].phase == Claim::Phase::granted) {
            lend(one.agent, [&](const brain::Environment& lent) {
                lent.host.get<nodes::Actor>()->lane = one.lane;
                brain::Environment untraced = lent;
                untraced.trace = nullptr;
                status = trees.tick(trees.slots().find(one.agent), untraced);
            });
        }
        if (status == brain::Status::running) return false;
        if (!claims[one.lane].is_opening) {
            movers.crowd().hold_on_link(one.agent, false);
            if (status == brain::Status::failure) static_cast<void>(movers.crowd().abort_link(one.agent));
        }
        release(one.agent, one.lane);
        return true;
    });
}

void World::State::hang_doors() {
    std::vector<Solids::Panel> leaves;
    for (const auto& [link, id] : society.objects.doors()) {
        const society::Object& door = *society.objects.find(id);
        const Vec3 half = lift(right_of(door.facing)) * (door.radius > 0 ? door.radius : usual_door);
        leaves.push_back({door.position - half, door.position + half, door_height, id});
    }
    solids.hang(std::move(leaves), society.objects);
    are_doors_hung = true;
}

Result<EntityId> World::add_object(const society::ObjectDef& def) {
    if (state_->is_locked) return locked();
    State& state = *state_;
    if (const auto sound = state.society.objects.check(def); !sound) return sound.error();
    const EntityId area = find_entity(def.inside);
    if (!def.inside.empty() && state.society.objects.find(area) == nullptr)
        return Error{"there is no smart area '" + def.inside + "'"};
    society::ObjectDef in_level = def;
    in_level.position = def.position + origin();
    if (!def.link.empty()) {
        const LinkId id = state.latest_mesh().find_link(def.link);
        if (id == LinkId::none) return Error{"there is no link '" + def.link + "'"};
        const LinkDef& link = state.latest_mesh().link(id);
        in_level.position = (link.from + link.to) * 0.5f;
        in_level.facing = link.to - link.from;
        state.are_doors_hung = false;
    }
    auto id = state.entities.create(def.name);
    if (!id) return id;
    state.society.objects.add(*id, in_level);
    if (area) state.society.relations.set(*id, society::inside, area);
    return id;
}

void World::State::remove_object(EntityId id) {
    const society::Object* const object = society.objects.find(id);
    if (object == nullptr) return;
    const bool is_in_use = object->users != society::Object{}.users;
    for (std::size_t slot = 0; is_in_use && slot < roles.size(); ++slot) {
        for (Claim& claim : roles[slot].resident.claims) {
            if (claim.object != id || claim.phase != Claim::Phase::granted) continue;
            tell_of(SocialEvent::Type::released, agents.ids()[slot], claim);
            claim.phase = Claim::Phase::revoked;
            wake(agents.ids()[slot]);
        }
    }
    const std::size_t doors = society.objects.doors().size();
    society.objects.remove(id);
    are_doors_hung = are_doors_hung && doors == society.objects.doors().size();
}

std::span<const EntityId> World::objects() const { return state_->society.objects.ids(); }

std::vector<ClaimView> World::claims(AgentId agent) const {
    std::vector<ClaimView> all;
    if (!state_->agents.contains(agent)) return all;
    const society::Objects& objects = state_->society.objects;
    const auto& by_lane = state_->role_of(agent).resident.claims;
    std::vector<Claim> own{by_lane.begin(), by_lane.end()};
    std::ranges::sort(own, {}, [](const Claim& claim) { return std::pair{claim.since, claim.ticket}; });
    for (const Claim& claim : own) {
        if (claim.phase != Claim::Phase::granted) continue;
        all.push_back({claim.object, objects.behavior(*objects.find(claim.object), claim.behavior)->name,
                       objects.spot_of(claim).position - origin(), claim.is_occupying});
    }
    return all;
}

} // namespace troupe

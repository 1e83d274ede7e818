#include "life_reader.h"

#include <troupe/world/probe.h>

namespace troupe::inspect {
namespace {

constexpr std::size_t max_ties_each_way = 100;

void add_ties(const World& world, EntityId entity, Life& life) {
    const society::Relations& relations = world.society().relations;
    for (const bool is_incoming : {false, true}) {
        const std::size_t most = life.ties.size() + max_ties_each_way;
        relations.for_each(entity, {.is_backwards = is_incoming}, [&](EntityId other, const society::Relation& one) {
            ++life.tie_count;
            if (life.ties.size() == most) return;
            life.ties.push_back(
                {std::string{relations.name(one.name)}, std::string{world.name(other)}, one.value, is_incoming});
        });
    }
}

void add_day(World& world, AgentId agent, Life& life) {
    const society::Resident& resident = *Probe{world}.resident(agent);
    const society::RoutineDef* const routine = world.society().find_routine(resident.routine);
    if (routine == nullptr) return;
    life.routine = routine->name;
    const society::Appointment* const current = world.appointment(agent);
    for (const society::Appointment& one : routine->day) {
        life.day.push_back({one.at + resident.lateness * routine->spread / 60, one.activity,
                            one.place.empty() ? "" : std::string{world.name(world.related(agent, one.place))}, one.days,
                            &one == current});
    }
}

void add_beliefs(const World& world, AgentId agent, const Names& names, Life& life) {
    const society::Knowledge& knowledge = world.society().knowledge;
    for (const society::Information& known : knowledge.known_by(agent)) {
        const society::Incident* const incident = knowledge.incident(known.incident);
        if (incident == nullptr) continue;
        life.beliefs.push_back({.deed = knowledge.deeds()[incident->deed].name,
                                .doer = names.of(world, incident->doer),
                                .victim = names.of(world, incident->victim),
                                .suspect = names.of(world, known.suspect),
                                .source = known.source,
                                .teller = names.of(world, known.teller),
                                .tick = incident->tick,
                                .has_shouted = known.has_shouted,
                                .has_reported = known.has_reported,
                                .is_dismissed = known.is_dismissed});
    }
}

} // namespace

Life life_of(World& world, EntityId entity, const Names& names) {
    Life life;
    add_ties(world, entity, life);
    if (const std::optional<AgentView> view = world.agent(entity)) {
        life.detail = view->detail;
        add_day(world, entity, life);
        add_beliefs(world, entity, names, life);
    }
    return life;
}

std::vector<Loan> loans_of(World& world, AgentId agent, FunctionRef<std::string(const brain::Tree&)> name_tree) {
    const society::Objects& objects = world.society().objects;
    const auto& claims = Probe{world}.resident(agent)->claims;
    std::vector<std::size_t> lanes;
    for (std::size_t lane = 0; lane < claims.size(); ++lane) {
        if (claims[lane].phase == society::Claim::Phase::granted) lanes.push_back(lane);
    }
    std::ranges::sort(lanes, {}, [&](std::size_t lane) { return std::pair{claims[lane].since, claims[lane].ticket}; });
    std::vector<Loan> loans;
    for (const std::size_t lane : lanes) {
        const society::Claim& claim = claims[lane];
        const brain::Tree tree = objects.lane(lane).tree(agent);
        Loan loan{.object = std::string{world.name(claim.object)},
                  .behavior = objects.behavior(*objects.find(claim.object), claim.behavior)->name,
                  .place = claim.place == society::Claim::no_place ? -1 : claim.place,
                  .spot = objects.spot_of(claim).position,
                  .since = claim.since,
                  .is_occupying = claim.is_occupying,
                  .is_paused = claim.is_paused,
                  .tree = name_tree(tree)};
        for (std::uint32_t node = 0; node < tree.node_count(); ++node) {
            if (objects.lane(lane).is_running(agent, node)) loan.running.push_back(node);
        }
        loans.push_back(std::move(loan));
    }
    return loans;
}

} // namespace troupe::inspect

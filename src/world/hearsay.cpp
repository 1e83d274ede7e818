// How word of deeds gets about: from the senses, and from one agent to another.
#include "world_state.h"

namespace troupe {
namespace {

using society::Information;
using society::Source;
using Kind = nodes::Act::Kind;
using Type = SocialEvent::Type;

constexpr float in_the_act = 1; // Seconds after a deed in which its doer is seen to do it.

} // namespace

void World::State::commit(const society::DeedDef& deed, AgentId doer, AgentId victim) {
    if (!agents.contains(victim)) victim = {};
    const Vec3 place = movers.pose(victim ? victim : doer).position;
    const std::uint32_t incident = society.knowledge.commit(deed, doer, victim, place, clock).number;
    events.social.add({Type::committed, doer, victim, deed.name}, is_stepping);
    // Senses work only in full detail.
    lock_detail(doer, 2 * in_the_act);
    if (victim) inform(victim, {.incident = incident, .source = Source::suffered});
    if (deed.noise > 0) perception.make_noise({place, deed.noise, {}, society.knowledge.voice({incident}, clock)});
}

void World::State::note_harm(const combat::Hit& hit, society::Occasion occasion) {
    if (!agents.contains(hit.by) || hit.by == hit.agent ||
        perception.attitude(hit.by, hit.agent) == sense::Attitude::hostile)
        return;
    for (const society::DeedDef& deed : society.knowledge.deeds()) {
        if (deed.on == occasion) commit(deed, hit.by, hit.agent);
    }
}

void World::State::inform(AgentId agent, const Information& word) {
    Information news = word;
    // One who is wrongly blamed knows better.
    if (news.suspect == agent) news.suspect = {};
    const society::Incident* const incident = society.knowledge.incident(news.incident);
    if (incident == nullptr || agent == incident->doer || !society.knowledge.learn(agent, news)) return;
    events.social.add(
        {Type::learnt, agent, news.suspect, society.knowledge.deeds()[incident->deed].name, 0, news.source},
        is_stepping);
    wake(agent);
    post(agent, {"OnInformed", news.suspect, brain::to_cell(incident->place)});
}

void World::State::gather_hearsay() {
    society::Knowledge& knowledge = society.knowledge;
    if (knowledge.incidents().empty()) return;
    knowledge.forget(clock, [&](AgentId agent) { wake(agent); });
    for (const sense::Percept& heard : perception.percepts().heard) {
        if (const Information* const news = knowledge.meant_by(heard.meaning))
            inform(heard.observer, Information{*news});
    }
    for (std::size_t i = 0; i < knowledge.incidents().size(); ++i) {
        const society::Incident incident = knowledge.incidents()[i];
        const society::DeedDef& deed = knowledge.deeds()[incident.deed];
        if (clock.now - incident.tick > clock.ticks(std::max(deed.evidence, in_the_act))) continue;
        for (const std::span<const AgentId> members : {movers.crowd().members(), movers.flock().members()}) {
            for (const AgentId witness : members) look_into(incident, witness);
        }
    }
}

// One who comes later blames whichever stranger it finds there, and so can be wrong.
void World::State::look_into(const society::Incident& incident, AgentId witness) {
    const sense::Contact* const doer = perception.contact(witness, incident.doer);
    if (doer != nullptr && doer->visible && clock.now - incident.tick <= clock.ticks(in_the_act))
        return inform(witness, {incident.number, incident.doer, Source::seen});
    const Information* const known = society.knowledge.find(witness, incident.number);
    if (known == nullptr || known->suspect || known->is_dismissed) return;
    AgentId nearest;
    float least = society.knowledge.deeds()[incident.deed].scene;
    for (const sense::Contact& contact : perception.contacts(witness)) {
        const float metres = distance(contact.position, incident.place);
        if (!contact.visible || contact.attitude == sense::Attitude::friendly || contact.target == incident.victim ||
            metres >= least)
            continue;
        least = metres;
        nearest = contact.target;
    }
    if (nearest) inform(witness, {incident.number, nearest, Source::inferred});
}

void World::State::settle_hearsay(const nodes::Act& act) {
    society::Knowledge& knowledge = society.knowledge;
    if (act.kind == Kind::commit) return commit(*knowledge.find_deed(act.text.text()), act.agent, act.other);
    Information* const own = knowledge.find(act.agent, act.number);
    if (own == nullptr) return;
    wake(act.agent);
    own->is_dismissed = own->is_dismissed || act.kind == Kind::dismiss;
    own->has_shouted = own->has_shouted || act.kind == Kind::shout;
    own->has_reported = own->has_reported || act.kind == Kind::report;
    const Information word{own->incident, own->suspect, Source::told, act.agent};
    const society::DeedDef& deed = knowledge.deeds()[knowledge.incident(word.incident)->deed];
    if (act.kind == Kind::shout) {
        events.social.add({Type::shouted, act.agent, word.suspect, deed.name}, is_stepping);
        perception.make_noise({movers.pose(act.agent).position, act.range, act.agent, knowledge.voice(word, clock)});
    }
    if (act.kind != Kind::report || !agents.contains(act.other)) return;
    events.social.add({Type::reported, act.agent, act.other, deed.name}, is_stepping);
    inform(act.other, word);
    const EntityId community = society.relations.target(act.other, society::symbol_of(society::guards));
    if (!community || !entities.alive(word.suspect) || !knowledge.judge(word.incident, community)) return;
    const float before =
        society.relations.value(community, society::symbol_of(society::reputation), word.suspect).value_or(0);
    society.relations.set(community, society::reputation, word.suspect, before + deed.reputation);
    events.social.add({Type::reputation, word.suspect, community, deed.name, deed.reputation}, is_stepping);
}

Result<void> World::commit(std::string_view deed, AgentId doer, AgentId victim) {
    if (state_->is_locked) return locked();
    const society::DeedDef* const def = state_->society.knowledge.find_deed(deed);
    if (def == nullptr) return Error{"there is no deed '" + std::string{deed} + "'"};
    if (!state_->agents.contains(doer) || (victim && !state_->agents.contains(victim))) return stale_id();
    state_->commit(*def, doer, victim);
    return {};
}

float World::reputation(EntityId community, AgentId agent) const {
    return state_->society.relations.value(community, society::symbol_of(society::reputation), agent).value_or(0);
}

} // namespace troupe

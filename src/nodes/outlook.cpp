#include <troupe/core/inline_vector.h>
#include <troupe/nodes/actor.h>
#include <troupe/nodes/detail/outlook.h>

#include <algorithm>

namespace troupe::nodes {
namespace {

void for_each_enemy(const Actor& actor, FunctionRef<void(AgentId)> visit) {
    for (const sense::Contact& contact : actor.stage().perception.contacts(actor.id())) {
        if (contact.attitude == sense::Attitude::hostile) visit(contact.target);
    }
}

/// As many as a context holds, the nearest first.
void for_each_friend(const Actor& actor, FunctionRef<void(AgentId)> visit) {
    const Actor::Stage& stage = actor.stage();
    const Vec3 here = actor.pose().position;
    InlineVector<std::pair<float, AgentId>, query::max_spots> nearest;
    stage.things.for_each_agent(here, [&](AgentId other) {
        if (other == actor.id() || actor.attitude(other) != sense::Attitude::friendly || stage.combat.is_corpse(other))
            return;
        const std::pair one{length_squared(stage.movers.pose(other).position - here), other};
        if (!nearest.full()) {
            nearest.push_back(one);
        } else if (one < *nearest.begin()) {
            std::ranges::pop_heap(nearest);
            *(nearest.end() - 1) = one;
        } else {
            return;
        }
        std::ranges::push_heap(nearest);
    });
    std::ranges::sort_heap(nearest);
    for (const auto& [metres, other] : nearest) visit(other);
}

} // namespace

bool is_tagged(std::string_view name, std::string_view tag) {
    return name.starts_with(tag) && (name.size() == tag.size() || std::string_view{"_-. 0123456789"}.find(
                                                                      name[tag.size()]) != std::string_view::npos);
}

const NavMesh& Outlook::mesh() const { return actor_.navmesh(); }
const Collision& Outlook::collision() const { return actor_.stage().collision; }

PathFinder& Outlook::finder() const {
    if (!std::exchange(has_turned_finder_, true)) actor_.stage().finder.use(mesh());
    return actor_.stage().finder;
}

// It knows how a friend faces. Of others, it takes the way that they were going, or else that they face it.
void Outlook::add_place(const brain::Place& place, FunctionRef<void(const query::Spot&)> add) const {
    const std::optional<Vec3> position = actor_.whereabouts(place);
    if (!position) return;
    const sense::Contact* const contact = actor_.contact(place.agent);
    Vec3 facing = normalized(actor_.pose().position - *position, query::Spot{}.facing);
    if (contact != nullptr) facing = normalized(contact->velocity, facing);
    if (contact == nullptr && place.agent) facing = actor_.stage().movers.pose(place.agent).facing;
    add({*position, facing, place.agent});
}

void Outlook::resolve(std::string_view context, FunctionRef<void(const query::Spot&)> add) const {
    const Actor::Stage& stage = actor_.stage();
    const std::string_view name = context.substr(context.find(':') + 1);
    const auto add_agent = [&](AgentId agent) {
        if (actor_.is_alive(agent) && !stage.combat.is_corpse(agent)) add_place({.agent = agent}, add);
    };
    if (context == "self") {
        add({actor_.pose().position, actor_.pose().facing, actor_.id()});
    } else if (const std::optional<brain::Place> place = places_(context)) {
        add_place(*place, add);
    } else if (context == "target") {
        add_agent(actor_.attended() != nullptr ? actor_.attended()->target : AgentId{});
    } else if (context == "leader") {
        add_agent(actor_.leader());
    } else if (context == "player" || context.starts_with("agent:")) {
        add_agent(stage.things.find(name));
    } else if (context == "enemies") {
        for_each_enemy(actor_, add_agent);
    } else if (context == "friends") {
        for_each_friend(actor_, add_agent);
    } else if (context == "squad" || context == "claimed") {
        stage.squads.for_each_mate(actor_.id(), [&](AgentId mate, const society::Squads::Member& member) {
            if (context == "squad") add_agent(mate);
            if (context == "claimed" && member.spot) add({*member.spot});
        });
    } else if (context.starts_with("marker:")) {
        for (const Marker& marker : mesh().markers()) {
            if (is_tagged(marker.name, name)) add({marker.position, marker.facing});
        }
    }
}

void Outlook::for_each_object(std::string_view tag, FunctionRef<void(const query::Point&)> visit) const {
    actor_.stage().things.for_each_object(actor_.id(), tag, visit);
    for (const Marker& marker : mesh().markers()) {
        if (is_tagged(marker.name, tag)) visit({marker.position});
    }
}

bool Outlook::has_tag(const query::Point& point, std::string_view tag) const {
    return actor_.stage().things.has_tag(point, tag);
}

float Outlook::health_of(const query::Point& point) const { return actor_.combat().health_share(point.entity); }

} // namespace troupe::nodes

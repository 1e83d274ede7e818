// Searching and changing the relations between things, and following a routine.
#include "families.h"

#include <troupe/brain/setup.h>

#include <sstream>

namespace troupe::nodes {
namespace {

using brain::Name;
using society::Symbol;
using society::symbol_of;

enum class Pick : std::uint8_t { first, nearest, random, greatest };

constexpr std::array<std::string_view, 4> enum_names(Pick /*pick*/) {
    return {"first", "nearest", "random", "greatest"};
}

/// Null if the port's key is unset.
EntityId given_or_self(const Context& c, const In<EntityId>& port) {
    return port.given() ? c.get(port).value_or(EntityId{}) : c.self();
}

struct FindRelated {
    In<EntityId> from;
    std::string along;
    int depth = 1;
    In<EntityId> target;
    std::string kind;
    In<Name> offers;
    In<float> at_least;
    Pick pick = Pick::first;
    Out<EntityId> found;
    Out<float> value;

    std::vector<society::Way> ways;

    void fields(auto& f) {
        f("from", from, brain::Optional{}, Help{"Where the search starts; by default at the agent"});
        f("along", along, brain::Required{}, Help{"The names of the relations to follow: '~home' backwards, '*' any"});
        f("depth", depth, Range{1, 64}, Help{"The most steps. It looks no deeper than the first match"});
        f("target", target, brain::Optional{}, Help{"Only this one matches"});
        f("kind", kind, brain::RefersTo{"kind"}, Help{"Only smart objects of this kind, or agents of this faction"});
        f("offers", offers, brain::Optional{}, brain::RefersTo{"behavior"},
          Help{"Only those with a free place for this behaviour"});
        f("at_least", at_least, brain::Optional{}, Help{"Only those whose last relation has this value, or more"});
        f("pick", pick, Help{"Among several: 'greatest' goes by that value"});
        f("found", found, Help{"Unset if it fails"});
        f("value", value, Help{"Of the last relation on the way"});
    }

    void prepare(brain::Setup& setup) {
        std::ranges::replace(along, ',', ' ');
        std::istringstream words{along};
        for (std::string word; words >> word;) {
            const std::string_view name = std::string_view{word}.substr(word.starts_with('~') ? 1 : 0);
            if (name.empty()) setup.error(setup.line(), "'~' stands right before a name, as in '~home'");
            ways.push_back({name == "*" ? Symbol::none : symbol_of(name), word.starts_with('~')});
        }
    }

    bool check(Context& c) const {
        const Actor* const actor = Actor::of(c);
        const EntityId start = given_or_self(c, from);
        society::Relation best;
        float highest = -infinity;
        const auto consider = [&](EntityId id, const society::Relation& relation) {
            if (!matches(c, *actor, id, relation.value)) return false;
            if (const float score = score_of(c, *actor, id, relation.value); score > highest || !best.to) {
                highest = score;
                best = {.to = id, .value = relation.value};
            }
            return true;
        };
        if (actor != nullptr && start) actor->stage().society.relations.search(start, ways, depth, consider);
        c.set(found, best.to);
        best.to ? c.set(value, best.value) : c.unset(value);
        return static_cast<bool>(best.to);
    }

private:
    bool matches(const Context& c, const Actor& actor, EntityId id, float amount) const {
        const society::Objects& objects = actor.stage().society.objects;
        const sense::Perception& senses = actor.stage().perception;
        if ((target.given() && c.get(target) != id) || amount < c.get(at_least).value_or(-infinity)) return false;
        if (offers.given() && !objects.is_free(id, symbol_of(c.get(offers).value_or(Name{}).text()))) return false;
        if (kind.empty()) return true;
        const society::Object* const object = objects.find(id);
        return object != nullptr ? object->kind == symbol_of(kind) : senses.factions().name(senses.faction(id)) == kind;
    }

    float score_of(const Context& c, const Actor& actor, EntityId id, float amount) const {
        if (pick == Pick::random) return c.random().unit();
        if (pick != Pick::nearest) return pick == Pick::greatest ? amount : 0;
        const std::optional<Vec3> place = actor.whereabouts(Place{.agent = id});
        return place ? -distance(*place, actor.pose().position) : -infinity;
    }
};

template <Act::Kind Change>
struct ChangeRelation {
    static constexpr bool adds = Change == Act::Kind::relate;

    In<Name> relation;
    In<EntityId> from;
    In<EntityId> to;
    In<float> value{0.0f};

    void fields(auto& f) {
        f("relation", relation, Help{"Its name"});
        f("from", from, brain::Optional{}, Help{"By default the agent"});
        if constexpr (adds) {
            f("to", to, Help{"An agent or any other thing"});
            f("value", value, Range{-1e30f, 1e30f}, Help{"A number that goes with it"});
        } else {
            f("to", to, brain::Optional{}, Help{"By default all of that name"});
        }
    }

    Status tick(Context& c) const {
        Actor* const actor = Actor::of(c);
        const Act act{.kind = Change,
                      .other = c.get(to).value_or(EntityId{}),
                      .subject = given_or_self(c, from),
                      .range = c.get(value).value_or(0),
                      .text = c.get(relation).value_or(Name{})};
        if (actor == nullptr || !act.subject || act.text.text().empty() || (to.given() && !act.other))
            return Status::failure;
        actor->tell(act);
        return Status::success;
    }
};

struct Routine {
    Out<Name> activity;
    Out<EntityId> place;

    static constexpr brain::ServiceTiming timing{.interval = 0};

    void fields(auto& f) {
        f("activity", activity, Help{"What its routine has the agent do now; unset if it has none"});
        f("place", place, Help{"Where the appointment's relation leads"});
    }

    void update(Context& c) const {
        Actor* const actor = Actor::of(c);
        if (actor == nullptr) return;
        const society::Society& society = actor->stage().society;
        const society::Appointment* const now = society.engagement_of(actor->resident(), c.clock()).appointment;
        if (now == nullptr) return c.unset(activity), c.unset(place);
        if (c.get(activity).value_or(Name{}).text() != now->activity) c.set(activity, c.keep(now->activity));
        c.set(place, society.relations.target(c.self(), symbol_of(now->place)));
    }

    static Tick next_event(Context& c) {
        Actor* const actor = Actor::of(c);
        if (actor == nullptr) return never;
        const society::Society& society = actor->stage().society;
        const society::Engagement now = society.engagement_of(actor->resident(), c.clock());
        return now.appointment != nullptr ? society.calendar.tick_at(now.ends, c.clock()) : never;
    }
};

struct IsTime {
    In<float> from;
    In<float> to;

    void fields(auto& f) {
        f("from", from, Range{0.0f, 24.0f}, Help{"An hour"});
        f("to", to, Range{0.0f, 24.0f}, Help{"A later one, or one of the next day"});
    }

    bool check(Context& c) const {
        const Actor* const actor = Actor::of(c);
        const auto [begin, end] = std::pair{c.get(from), c.get(to)};
        if (actor == nullptr || !begin || !end) return false;
        const double hour = std::fmod(actor->stage().society.calendar.hours(c.clock()), 24);
        return *begin <= *end ? hour >= *begin && hour < *end : hour >= *begin || hour < *end;
    }
};

} // namespace

void add_relation_nodes(brain::Registry& registry) {
    registry.add<FindRelated>("FindRelated", "Searches the relations between things, by name, by target and by depth.");
    registry.add<ChangeRelation<Act::Kind::relate>>("Relate",
                                                    "Adds a relation or changes its value, from the next tick on.");
    registry.add<ChangeRelation<Act::Kind::unrelate>>("Unrelate", "Removes a relation, from the next tick on.");
    registry.add<Routine>("Routine", "Keeps keys up to date with the agent's daily routine.");
    registry.add<IsTime>("IsTime", "Whether the time of day lies between two hours.");
}

} // namespace troupe::nodes

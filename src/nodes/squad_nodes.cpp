// Nodes through which a squad shares out roles, places and targets. What they ask for is settled once all have thought.
#include "families.h"

#include <troupe/brain/setup.h>

#include <sstream>

namespace troupe::nodes {
namespace {

using brain::Name;
using Member = society::Squads::Member;

const Member* member_of(const Actor* actor) {
    return actor != nullptr ? actor->stage().squads.find(actor->id()) : nullptr;
}

int squad_size(const Actor& actor) {
    int count = 1;
    actor.stage().squads.for_each_mate(actor.id(), [&](AgentId, const Member&) { ++count; });
    return count;
}

struct Squad {
    static constexpr brain::ServiceTiming timing{.interval = 0.25f};

    Out<EntityId> leader;
    Out<int> size;

    void fields(auto& f) {
        f("leader", leader, Help{"Unset while it has none"});
        f("size", size, Help{"How many of it live, the agent among them"});
    }
    void update(Context& c) const {
        const Actor* actor = Actor::of(c);
        if (actor == nullptr) return;
        c.set(leader, actor->stage().squads.leader(actor->id()));
        c.set(size, squad_size(*actor));
    }
};

struct IsSquadSize {
    In<int> at_least;
    In<int> at_most;

    void fields(auto& f) {
        f("at_least", at_least, brain::Optional{}, Help{"By default there is no lower limit"});
        f("at_most", at_most, brain::Optional{}, Help{"By default there is no upper limit"});
    }
    bool check(Context& c) const {
        const Actor* actor = Actor::of(c);
        if (actor == nullptr) return false;
        const int size = squad_size(*actor);
        return size >= c.get(at_least).value_or(size) && size <= c.get(at_most).value_or(size);
    }
};

struct TakeRole {
    static constexpr brain::ServiceTiming timing{.interval = 0};
    static constexpr std::size_t max_roles = 64;

    std::string listed;
    brain::Expression when;
    Out<Name> role;
    std::vector<std::string> roles;

    void fields(auto& f) {
        f("roles", listed, brain::Required{}, Help{"Their names, the most needed first, each once for every holder"});
        f("when", when, brain::Optional{}, Help{"It holds one only while this does"});
        f("role", role, brain::Required{}, Help{"Gets the one that it holds; unset if all are taken"});
    }
    void prepare(brain::Setup& setup) {
        std::string spaced = listed;
        std::ranges::replace_if(spaced, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
        std::istringstream words{spaced};
        for (std::string word; words >> word;) roles.push_back(word);
        if (roles.empty() || roles.size() > max_roles) setup.error(setup.line(), "TakeRole needs from 1 to 64 roles");
    }
    void update(Context& c) const {
        Actor* actor = Actor::of(c);
        const Member* const own = member_of(actor);
        const bool is_able = !when.given() || c.holds(when);
        const bool has_one = own != nullptr && is_able && own->role < roles.size();
        has_one ? c.set(role, Name::borrowed(roles[own->role].c_str())) : c.unset(role);
        if (own != nullptr && (is_able ? own->role != 0 : own->role != society::Squads::no_role))
            actor->tell(
                {.kind = Act::Kind::take_role, .number = is_able ? static_cast<std::uint32_t>(roles.size()) : 0});
    }
    void halt(Context& c) const {
        c.unset(role);
        if (Actor* actor = Actor::of(c)) actor->tell({.kind = Act::Kind::take_role});
    }
};

struct ClaimSpot {
    In<Vec3> spot;
    In<float> radius{1.5f};
    struct State {
        std::optional<Tick> asked;

        void fields(auto& f) { f("asked", asked); }
    };

    void fields(auto& f) {
        f("spot", spot, Help{"A point, such as a query's"});
        f("radius", radius, any_distance, Help{"Metres within which no mate may have one"});
    }
    Status decorate(Context& c, State& s, brain::Child child) const {
        Actor* actor = Actor::of(c);
        const Member* const own = member_of(actor);
        if (own == nullptr) return child.tick();
        if (!s.asked) {
            actor->tell({.kind = Act::Kind::claim_spot,
                         .range = c.get(radius).value_or(0),
                         .value = c.get(spot) ? brain::to_cell(*c.get(spot)) : brain::Cell{}});
            s.asked = c.now();
        }
        if (s.asked == c.now()) return Status::running;
        const Status status = own->spot ? child.tick() : Status::failure;
        if (status != Status::running) halt(c);
        return status;
    }
    static Tick next_event(Context& c, State& s) { return s.asked == c.now() ? c.now() + 1 : never; }
    static void halt(Context& c) {
        if (Actor* actor = Actor::of(c)) actor->tell({.kind = Act::Kind::claim_spot});
    }
};

struct ShareTargets {
    static constexpr brain::ServiceTiming timing{.interval = 0};

    std::string tag;
    In<float> every{1.0f};
    Out<EntityId> target;
    struct State {
        Tick next = 0;

        void fields(auto& f) { f("next", next); }
    };

    void fields(auto& f) {
        f("tag", tag, Help{"Only enemies of this faction, or whose names begin so; by default any"});
        f("every", every, Range{0.0f, 1e6f}, Help{"Seconds between choices"});
        f("target", target, brain::Required{}, Help{"Gets its share; unset if it has no such enemy in mind"});
    }
    void update(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        const Member* const own = member_of(actor);
        const bool is_known = own != nullptr && actor->contact(own->quarry) != nullptr;
        c.set(target, is_known ? own->quarry : AgentId{});
        const bool has_lost_it = own != nullptr && own->quarry && !is_known;
        if (own == nullptr || (c.now() < s.next && !has_lost_it)) return;
        s.next = c.now() + c.ticks(c.get(every).value_or(0));
        actor->tell({.kind = Act::Kind::share_out, .number = 1, .text = Name::borrowed(tag.c_str())});
    }
    static void halt(Context& c) {
        if (Actor* actor = Actor::of(c)) actor->tell({.kind = Act::Kind::share_out});
    }
};

} // namespace

void add_squad_nodes(brain::Registry& registry) {
    registry.add<Squad>("Squad", "Keeps keys up to date with the agent's squad.");
    registry.add<IsSquadSize>("IsSquadSize", "Whether so many of the agent's squad live, the agent among them.");
    registry.add<TakeRole>("TakeRole",
                           "Holds the first role that no mate has, and moves up when an earlier one falls free.");
    registry.add<ClaimSpot>(
        "ClaimSpot", "Fails if a mate has a spot near it; else holds it, and runs its child from the next tick on.");
    registry.add<ShareTargets>("ShareTargets",
                               "Picks, of the enemies in mind, the one that the fewest mates are after.");
}

} // namespace troupe::nodes

// What an agent knows of deeds, and how it passes that on. All but Commit concern the gravest that it has in mind.
#include "families.h"

namespace troupe::nodes {
namespace {

using brain::Name;

const society::Information* foremost(const Context& c) {
    const Actor* const actor = Actor::of(c);
    return actor != nullptr ? actor->stage().society.knowledge.foremost(c.self()) : nullptr;
}

/// Fails if the agent knows of nothing.
Status act_on_foremost(const Context& c, Act act) {
    const society::Information* const news = foremost(c);
    if (news == nullptr) return Status::failure;
    act.number = news->incident;
    Actor::of(c)->tell(act);
    return Status::success;
}

struct Recall {
    Out<Name> deed;
    Out<Vec3> scene;
    Out<EntityId> suspect;
    Out<Name> source;
    Out<bool> shouted;
    Out<bool> reported;

    static constexpr brain::ServiceTiming timing{.interval = 0};
    struct State {
        bool is_blank = false; ///< It has unset its keys.

        void fields(auto& f) { f("is_blank", is_blank); }
    };

    void fields(auto& f) {
        f("deed", deed, Help{"The name of the gravest deed that it has in mind; all keys are unset if there is none"});
        f("scene", scene, Help{"Where it happened"});
        f("suspect", suspect, Help{"Who it believes did it; unset if it does not know"});
        f("source", source, Help{"How it knows: seen, inferred, told, heard or suffered"});
        f("shouted", shouted, Help{"Whether it has shouted what it now knows"});
        f("reported", reported, Help{"Whether it has reported that"});
    }

    void update(Context& c, State& s) const {
        const society::Information* const news = foremost(c);
        if (std::exchange(s.is_blank, news == nullptr) && news == nullptr) return;
        if (news == nullptr) {
            std::apply([&](const auto&... port) { (c.unset(port), ...); },
                       std::tie(deed, scene, suspect, source, shouted, reported));
            return;
        }
        const society::Knowledge& knowledge = Actor::of(c)->stage().society.knowledge;
        const society::Incident& incident = *knowledge.incident(news->incident);
        const std::string& name = knowledge.deeds()[incident.deed].name;
        if (c.get(deed).value_or(Name{}).text() != name) c.set(deed, c.keep(name));
        c.set(scene, incident.place);
        c.set(suspect, news->suspect);
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are literals.
        c.set(source, Name::borrowed(name_of(news->source).data()));
        c.set(shouted, news->has_shouted);
        c.set(reported, news->has_reported);
    }
    static Tick next_event(Context& /*c*/) { return never; }
};

struct Shout {
    In<float> range{30.0f};

    void fields(auto& f) { f("range", range, any_distance, Help{"Metres at which it is heard in the open"}); }
    Status tick(Context& c) const {
        return act_on_foremost(c, {.kind = Act::Kind::shout, .range = c.get(range).value_or(0)});
    }
};

struct ReportTo {
    In<EntityId> to;
    In<float> range{4.0f};

    void fields(auto& f) {
        f("to", to, brain::Optional{}, Help{"An agent; by default itself, as a guard who has seen it"});
        f("range", range, any_distance, Help{"Metres within which that one must be"});
    }
    Status tick(Context& c) const {
        const Actor* const actor = Actor::of(c);
        const EntityId other = to.given() ? c.get(to).value_or(EntityId{}) : c.self();
        if (actor == nullptr || !actor->is_alive(other) ||
            distance(actor->stage().movers.pose(other).position, actor->pose().position) > c.get(range).value_or(0))
            return Status::failure;
        return act_on_foremost(c, {.kind = Act::Kind::report, .other = other});
    }
};

struct Dismiss {
    static Status tick(Context& c) { return act_on_foremost(c, {.kind = Act::Kind::dismiss}); }
};

struct Commit {
    In<Name> deed;
    In<EntityId> victim;

    void fields(auto& f) {
        f("deed", deed, brain::RefersTo{"deed"}, Help{"Its name"});
        f("victim", victim, brain::Optional{}, Help{"An agent"});
    }
    Status tick(Context& c) const {
        Actor* const actor = Actor::of(c);
        const Name name = c.get(deed).value_or(Name{});
        if (actor == nullptr || actor->stage().society.knowledge.find_deed(name.text()) == nullptr)
            return Status::failure;
        actor->tell({.kind = Act::Kind::commit, .other = c.get(victim).value_or(EntityId{}), .text = name});
        return Status::success;
    }
};

} // namespace

void add_knowledge_nodes(brain::Registry& registry) {
    registry.add<Recall>("Recall", "Keeps keys up to date with what the agent knows of deeds.");
    registry.add<Shout>("Shout", "Tells that to all who hear it. Fails if it knows of nothing.");
    registry.add<ReportTo>(
        "Report", "Tells it to one who is near. If that guards a community, the suspect's reputation changes.");
    registry.add<Dismiss>("Dismiss", "Stops caring about it, until it learns who did it.");
    registry.add<Commit>("Commit", "Does a deed where the agent stands, for others to see and hear.");
}

} // namespace troupe::nodes

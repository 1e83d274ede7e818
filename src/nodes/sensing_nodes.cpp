// Services and conditions that tell the tree what the agent knows.
#include "families.h"

#include <troupe/query/detail/reach.h>

namespace troupe::nodes {
namespace {

struct Perceive {
    bool by_sound = true;
    Out<EntityId> target;
    Out<bool> visible;
    Out<Vec3> position;
    Out<float> distance;
    Out<Vec3> noise;

    Out<Vec3> predicted;
    In<float> prediction{1.0f};
    Out<float> awareness;
    Out<Vec3> suspect;

    static constexpr brain::ServiceTiming timing{.interval = 0};

    void fields(auto& f) {
        f("target", target, Help{"The hostile that has the agent's attention; unset once it is forgotten"});
        f("by_sound", by_sound, Help{"Whether one that it has only heard or smelt can be the target"});
        f("visible", visible, Help{"Whether the target is in view"});
        f("position", position, Help{"The target's last known place"});
        f("distance", distance, Help{"Metres to that place"});
        f("noise", noise, Help{"Where the last noise was; unset once it is forgotten"});

        f("predicted", predicted, Help{"Where the target would be after 'prediction', on the navmesh"});
        f("prediction", prediction, Range{0.0f, 60.0f}, Help{"Seconds from the last known place"});
        f("awareness", awareness, Help{"From 0 to 1: of a target in view, or else of whoever it is making out"});
        f("suspect", suspect, Help{"Where that one was glimpsed"});
    }

    void update(Context& c) const {
        const Actor* actor = Actor::of(c);
        if (actor == nullptr) return;
        const sense::Contact* contact = actor->attended();
        if (contact != nullptr && !by_sound && !contact->is_identified) contact = nullptr;
        c.set(visible, contact != nullptr && contact->visible);

        const sense::Suspicion* suspicion = actor->suspicion();
        c.set(awareness, contact != nullptr && contact->visible ? 1 : suspicion != nullptr ? suspicion->awareness : 0);
        suspicion != nullptr ? c.set(suspect, suspicion->position) : c.unset(suspect);
        if (contact != nullptr) {
            if (predicted.given()) c.set(predicted, actor->predict(*contact, c.get(prediction).value_or(0)));
            c.set(target, contact->target);
            c.set(position, contact->position);
            c.set(distance, length(contact->position - actor->pose().position));
        } else {
            c.unset(target);
            c.unset(predicted);
            c.unset(position);
            c.unset(distance);
        }
        const sense::HeardNoise* heard = actor->last_noise();
        heard != nullptr ? c.set(noise, heard->position) : c.unset(noise);
    }
    static Tick next_event(Context& /*c*/) { return never; }
};

struct CanSee {
    In<EntityId> target;

    void fields(auto& f) { f("target", target, Help{"An agent"}); }

    bool check(Context& c) const {
        const Actor* actor = Actor::of(c);
        const sense::Contact* contact = actor != nullptr ? actor->contact(c.get(target).value_or(EntityId{})) : nullptr;
        return contact != nullptr && contact->visible;
    }
};

struct IsAt {
    In<Place> target;
    In<float> radius{1.0f};

    void fields(auto& f) {
        f("target", target, Help{"A point or an agent"});
        f("radius", radius, any_distance, Help{"Metres, in a straight line"});
    }

    bool check(Context& c) const {
        const Actor* actor = Actor::of(c);
        const std::optional<Vec3> point = actor != nullptr ? actor->whereabouts(c.get(target)) : std::nullopt;
        const auto is_near = [&](Vec3 place) {
            return distance(place, actor->pose().position) <= c.get(radius).value_or(0);
        };
        return point && (is_near(*point) || is_near(actor->place_for(*point)));
    }
};

struct Measure {
    In<Place> target;
    Out<float> metres;
    Out<bool> visible;

    void fields(auto& f) {
        f("target", target, Help{"A point or an agent"});
        f("distance", metres, Help{"Gets the metres to where it is known to be; unset if it is not"});
        f("visible", visible, Help{"Gets whether it is an agent in view"});
    }
    void update(Context& c) const {
        const Actor* actor = Actor::of(c);
        if (actor == nullptr) return;
        const std::optional<Place> place = c.get(target);
        const std::optional<Vec3> point = actor->whereabouts(place);
        const sense::Contact* const contact = place ? actor->contact(place->agent) : nullptr;
        point ? c.set(metres, distance(*point, actor->pose().position)) : c.unset(metres);
        c.set(visible, contact != nullptr && contact->visible);
    }
};

struct Forget {
    static Status tick(Context& c) {
        if (Actor* actor = Actor::of(c)) actor->forget_all();
        return Status::success;
    }
};

struct CloseEyes {
    struct State {
        bool are_closed = false;

        void fields(auto& f) { f("are_closed", are_closed); }
    };

    static Status decorate(Context& c, State& s, brain::Child child) {
        const Status status = child.tick();
        set_closed(c, s, status == Status::running);
        return status;
    }
    static void halt(Context& c, State& s) { set_closed(c, s, false); }
    static void pause(Context& c, State& s) { set_closed(c, s, false); }
    static Tick next_event(Context& /*c*/) { return never; }

private:
    static void set_closed(const Context& c, State& s, bool are_closed) {
        Actor* const actor = Actor::of(c);
        if (actor != nullptr && std::exchange(s.are_closed, are_closed) != are_closed)
            actor->tell({.kind = are_closed ? Act::Kind::close_eyes : Act::Kind::open_eyes});
    }
};

struct HoldGrudge {
    In<EntityId> against;
    In<float> seconds{60.0f};

    void fields(auto& f) {
        f("against", against, Help{"An agent"});
        f("seconds", seconds, Range{0.0f, 1e9f}, Help{"How long"});
    }
    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        const std::optional<EntityId> other = c.get(against);
        if (actor == nullptr || !other) return Status::failure;
        actor->hold_grudge(*other, c.get(seconds).value_or(0));
        return Status::success;
    }
};

struct CanReach {
    In<Place> target;

    void fields(auto& f) { f("target", target, Help{"A point or an agent"}); }
    bool check(Context& c) const {
        const Actor* actor = Actor::of(c);
        const std::optional<Vec3> point = actor != nullptr ? actor->whereabouts(c.get(target)) : std::nullopt;
        if (!point) return false;
        if (actor->flying() != nullptr) {
            const FlightVolume& air = actor->flight_volume();
            return air.island(actor->pose().position) == air.island(actor->place_for(*point));
        }
        const NavMesh& mesh = actor->navmesh();
        const std::optional<Location> here = actor->location();
        const std::optional<Location> there = mesh.locate(*point);
        return here && there && query::detail::can_reach(mesh, *here, *there, [&]() -> PathFinder& {
                   actor->stage().finder.use(mesh);
                   return actor->stage().finder;
               });
    }
};

} // namespace

void add_sensing_nodes(brain::Registry& registry) {
    registry.add<Perceive>("Perceive", "Keeps keys up to date with what the agent sees, hears and remembers.");
    registry.add<Measure>("Measure", "Keeps keys up to date with how far a place is, and whether it is in view.");
    registry.add<CanSee>("CanSee", "Whether an agent is in view.");
    registry.add<CanReach>("CanReach", "Whether the agent can get to a place, even if it cannot come back.");
    registry.add<CloseEyes>("CloseEyes", "While its child runs, the agent sees nothing. It still hears.");
    registry.add<Forget>("Forget", "Empties the agent's memory of others and of noises.");
    registry.add<HoldGrudge>("HoldGrudge", "Makes another agent an enemy, whatever their factions.");
    registry.add<IsAt>("IsAt", "Whether the agent is near a place.");
}

} // namespace troupe::nodes

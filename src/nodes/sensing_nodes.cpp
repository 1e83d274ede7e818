// Services and conditions that tell the tree what the agent knows.
#include "families.h"

namespace troupe::nodes {
namespace {

struct Perceive {
    Out<EntityId> target;
    Out<bool> visible;
    Out<Vec3> position;
    Out<float> distance;
    Out<Vec3> noise;

    static constexpr brain::ServiceTiming timing{.interval = 0};

    void fields(auto& f) {
        f("target", target, Help{"The hostile that has the agent's attention; unset once it is forgotten"});
        f("visible", visible, Help{"Whether the target is in view"});
        f("position", position, Help{"The target's last known place"});
        f("distance", distance, Help{"Metres to that place"});
        f("noise", noise, Help{"Where the last noise was; unset once it is forgotten"});
    }

    void update(Context& c) const {
        const Actor* actor = Actor::of(c);
        if (actor == nullptr) return;
        const sense::Contact* contact = actor->attended();
        c.set(visible, contact != nullptr && contact->visible);
        if (contact != nullptr) {
            c.set(target, contact->target);
            c.set(position, contact->position);
            c.set(distance, length(contact->position - actor->pose().position));
        } else {
            c.unset(target);
            c.unset(position);
            c.unset(distance);
        }
        const sense::HeardNoise* heard = actor->last_noise();
        heard != nullptr ? c.set(noise, heard->position) : c.unset(noise);
    }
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
        return here && there && mesh.island(*here) == mesh.island(*there);
    }
};

} // namespace

void add_sensing_nodes(brain::Registry& registry) {
    registry.add<Perceive>("Perceive", "Keeps keys up to date with what the agent sees, hears and remembers.");
    registry.add<CanSee>("CanSee", "Whether an agent is in view.");
    registry.add<CanReach>("CanReach", "Whether a place is on the agent's island, from which it can also come back.");
    registry.add<IsAt>("IsAt", "Whether the agent is near a place.");
}

} // namespace troupe::nodes

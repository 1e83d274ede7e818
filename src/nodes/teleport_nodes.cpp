// Nodes that put the agent somewhere else at once.
#include "families.h"

namespace troupe::nodes {
namespace {

struct Teleport {
    In<Vec3> to;
    In<Place> facing;

    void fields(auto& f) {
        f("to", to, Help{"A point, such as a query's"});
        f("facing", facing, brain::Optional{}, Help{"A point or an agent that it then faces"});
    }
    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        const std::optional<Vec3> point = c.get(to);
        if (actor == nullptr || !point) return Status::failure;
        if (actor->flying() != nullptr ? !actor->flight_volume().locate(*point) : !actor->navmesh().locate(*point))
            return Status::failure;
        actor->teleport(*point, normalized(flat(actor->whereabouts(c.get(facing)).value_or(*point) - *point)));
        return Status::success;
    }
};

struct DodgeShots {
    static constexpr brain::ServiceTiming timing{.interval = 0};

    In<float> chance{1.0f};
    In<float> metres{2.0f};

    void fields(auto& f) {
        f("chance", chance, Range{0.0f, 1.0f}, Help{"For each tick in which such shots are fired"});
        f("distance", metres, Range{0.0f, 100.0f}, Help{"Metres"});
    }
    void update(Context& c) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return;
        const std::span<const combat::Threat> threats = actor->combat().events().threats;
        const auto threat = std::ranges::find(threats, actor->id(), &combat::Threat::agent);
        if (threat == threats.end() || !c.random().chance(c.get(chance).value_or(0))) return;
        const Vec3 right = lift(right_of(normalized(flat(threat->direction), flat(actor->pose().facing))));
        const Vec3 up = normalized(cross(right, threat->direction));
        const std::array ways{right, -right, up, -up};
        std::optional<Vec3> chosen;
        std::uint32_t open = 0;
        for (const Vec3 way : std::span{ways}.first(actor->flying() != nullptr ? 4 : 2)) {
            const std::optional<Vec3> end = landing(*actor, actor->pose().position + way * c.get(metres).value_or(0));
            if (end && c.random().below(++open) == 0) chosen = end;
        }
        if (chosen) actor->teleport(*chosen);
    }
    static Tick next_event(Context& /*c*/) { return never; }

private:
    /// None unless the whole way there is clear.
    static std::optional<Vec3> landing(const Actor& actor, Vec3 point) {
        if (actor.flying() != nullptr)
            return actor.flight_volume().is_clear(actor.pose().position, point) ? std::optional{point} : std::nullopt;
        const std::optional<Location> here = actor.location();
        if (!here || !actor.pose().link.empty()) return std::nullopt;
        const WalkHit walk = actor.navmesh().ray_cast(*here, point);
        return walk.blocked ? std::nullopt : std::optional{actor.navmesh().position(walk.end)};
    }
};

} // namespace

void add_teleport_nodes(brain::Registry& registry) {
    registry.add<Teleport>("Teleport",
                           "Puts the agent at a point at once. Fails if there is no ground, or air, near it.");
    registry.add<DodgeShots>("DodgeShots",
                             "Blinks aside when an enemy's projectile is fired on a path that meets the agent.");
}

} // namespace troupe::nodes

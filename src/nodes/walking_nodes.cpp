// Actions that take the agent somewhere.
#include "air_places.h"
#include "families.h"

namespace troupe::nodes {
namespace {

// What all of them share: a speed, and stopping when aborted or paused.
struct Walk {
    In<float> speed;
    motion::Gait gait = motion::Gait::sprint;

    void speed_field(auto& f) {
        f("speed", speed, brain::Optional{}, Range{0.0f, 100.0f},
          Help{"Metres a second; by default the agent's top speed"});
        f("gait", gait, Help{"One of the agent's named speeds, which 'speed' cannot exceed"});
    }
    void head_for(const Context& c, Actor& actor, motion::MoveOrder order) const {
        order.speed = c.get(speed).value_or(infinity);
        order.gait = gait;
        actor.move_to(order);
    }
    Status walk_on(const Context& c, Actor& actor) const {
        actor.set_speed(c.get(speed).value_or(infinity), gait);
        return actor.follow_move();
    }
    static void halt(Context& c) {
        if (Actor* actor = Actor::of(c)) actor->stop();
    }
    static void pause(Context& c) { halt(c); }
    // The end of a walk wakes it.
    static Tick next_event(Context& /*c*/) { return never; }
};

struct MoveTo : Walk {
    static constexpr float min_gap = 0.2f; // Avoidance keeps bodies from coming much nearer.

    In<Place> target;
    In<float> tolerance{0.3f};
    In<float> variation{0.0f};
    In<Vec3> facing;
    bool stay_put = false;
    Out<brain::Name> outcome;
    bool is_direct = false;

    struct State {
        std::optional<Vec3> goal;
        float slack = 0;

        void fields(auto& f) {
            f("goal", goal);
            f("slack", slack);
        }
    };

    void fields(auto& f) {
        f("target", target, Help{"A point or an agent, which is followed if it moves"});
        speed_field(f);
        f("tolerance", tolerance, any_distance,
          Help{"Metres from the point, or between the two bodies, at which it has arrived"});
        f("variation", variation, any_distance, Help{"Up to this many metres are added to the tolerance, at random"});
        f("facing", facing, brain::Optional{}, Help{"A direction that it must also face to have arrived"});
        f("stay_put", stay_put, Help{"Once there, a walker makes room for nobody until it is moved or stopped"});
        f("outcome", outcome,
          Help{"How it ended: arrived, dead_end, out_of_budget, not_loaded, stuck, stopped or no_target"});
    }

    void start(Context& c, State& s) const {
        if (const float most = c.get(variation).value_or(0); most > 0) s.slack = c.random().between(0, most);
    }
    static void resume(Context& /*c*/, State& s) { s.goal.reset(); }
    Tick next_event(Context& c, State& s) const {
        const Actor* actor = Actor::of(c);
        if (actor == nullptr) return never;
        const std::optional<Place> place = c.get(target);
        if (place && actor->is_alive(place->agent)) return std::min(c.next_poll(), c.now() + c.ticks(1));
        // A later branch can have written its key in this very tick.
        const std::optional<Vec3> goal = actor->whereabouts(place);
        const bool is_as_it_was =
            goal && (goal == s.goal || !has_strayed(s, *goal, distance(actor->pose().position, *goal)));
        return is_as_it_was ? never : c.now() + 1;
    }

    Status tick(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        const std::optional<Place> place = c.get(target);
        const std::optional<Vec3> goal = actor->whereabouts(place);
        if (!place || !goal || (is_direct && !actor->is_in_plain_reach(*goal))) {
            if (s.goal) actor->stop();
            c.set(outcome, goal ? brain::Name{"dead_end"} : brain::Name{"no_target"});
            return Status::failure;
        }
        const float gap = std::max(c.get(tolerance).value_or(0) + s.slack, place->agent ? min_gap : 0);
        const float near_enough = gap + actor->touching_distance(place->agent);
        const float away = distance(actor->pose().position, actor->place_for(*goal));
        if (!s.goal && !facing.given() && !stay_put && away <= near_enough && actor->is_in_plain_reach(*goal)) {
            c.set(outcome, "arrived");
            return Status::success;
        }
        if (!s.goal || has_strayed(s, *goal, away)) {
            s.goal = goal;
            head_for(c, *actor,
                     {.goal = *goal,
                      .tolerance = near_enough,
                      .facing = c.get(facing).value_or(Vec3{}),
                      .stay_put = stay_put});
        }
        const bool was_stuck = actor->is_stuck();
        const Status status = walk_on(c, *actor);
        status == Status::running ? c.unset(outcome) : c.set(outcome, ending(actor->move_status(), was_stuck));
        return status;
    }

private:
    /// A far target can stray further before the way to it changes.
    static bool has_strayed(const State& s, Vec3 goal, float away) {
        return s.goal && distance(*s.goal, goal) > std::max(0.25f, 0.1f * away);
    }
    static brain::Name ending(motion::MoveStatus status, bool was_stuck) {
        if (was_stuck) return "stuck";
        if (status == motion::MoveStatus::idle) return "stopped";
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are literals.
        return brain::Name::borrowed(name_of(status).data());
    }
};

enum class Rounds : std::uint8_t { loop, back_and_forth, once };

constexpr std::array<std::string_view, 3> enum_names(Rounds /*unused*/) { return {"loop", "back_and_forth", "once"}; }

struct FollowRoute : Walk {
    Rounds mode = Rounds::loop;
    In<float> pause{0.0f};
    In<float> tolerance{0.5f};
    bool from_nearest = false;

    // So that a guard goes on from where a chase interrupted it.
    static constexpr bool keeps_state = true;
    struct State {
        std::uint32_t leg = 0;
        std::uint32_t failures = 0; // In a row.
        bool is_walking = false;
        Tick rest_until = 0;
        void fields(auto& f) {
            f("leg", leg);
            f("failures", failures);
            f("is_walking", is_walking);
            f("rest_until", rest_until);
        }
    };

    void fields(auto& f) {
        f("mode", mode, Help{"What follows the last waypoint; only 'once' succeeds"});
        speed_field(f);
        f("pause", pause, Range{0.0f, 1e6f}, Help{"Seconds to stand at each waypoint"});
        f("tolerance", tolerance, any_distance, Help{"Metres from a waypoint at which it is reached"});
        f("from_nearest", from_nearest, Help{"Begins at the nearest waypoint, instead of where it left off"});
    }

    void start(Context& c, State& s) const {
        s = {.leg = s.leg};
        const Actor* actor = Actor::of(c);
        if (!from_nearest || actor == nullptr) return;
        const std::span<const Vec3> route = actor->route();
        const auto away = [&](Vec3 waypoint) { return distance(waypoint, actor->pose().position); };
        s.leg = static_cast<std::uint32_t>(std::ranges::min_element(route, {}, away) - route.begin());
    }
    static void resume(Context& /*c*/, State& s) { s.is_walking = false; }
    static Tick next_event(Context& c, State& s) {
        return s.is_walking ? never : s.rest_until > c.now() ? s.rest_until : c.next_poll();
    }

    Status tick(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr || actor->route().empty()) return Status::failure;
        const auto count = static_cast<std::uint32_t>(actor->route().size());
        const std::uint32_t legs = mode == Rounds::back_and_forth ? std::max(2 * count - 2, 1U) : count;
        s.leg %= legs;
        if (s.is_walking) {
            const Status status = walk_on(c, *actor);
            if (status == Status::running) return status;
            s.is_walking = false;
            s.leg = (s.leg + 1) % legs;
            s.failures = status == Status::failure ? s.failures + 1 : 0;
            s.rest_until = c.now() + c.ticks(c.get(pause).value_or(0));
            if (s.failures >= legs) return Status::failure;
            if (mode == Rounds::once && s.leg == 0) return Status::success;
        }
        // A route of one waypoint is a post: there is nothing to do while the agent stands at it.
        const Vec3 waypoint = actor->route()[s.leg < count ? s.leg : legs - s.leg];
        const float near_enough = c.get(tolerance).value_or(0);
        const bool is_at_post =
            count == 1 && mode != Rounds::once &&
            length(flat(actor->place_for(waypoint) - actor->pose().position)) <= near_enough + 0.1f &&
            actor->move_status() == motion::MoveStatus::arrived;
        if (c.now() < s.rest_until || is_at_post) return Status::running;
        s.is_walking = true;
        head_for(c, *actor, {.goal = waypoint, .tolerance = near_enough});
        return Status::running;
    }
};

// One walk to a place that is chosen on entry.
struct Outing : Walk {
    static constexpr float tolerance = 0.5f;

    struct State {
        std::optional<Vec3> goal;
        void fields(auto& f) { f("goal", goal); }
    };

    void set_out(const Context& c, State& s, Actor& actor, Vec3 goal) const {
        s.goal = goal;
        head_for(c, actor, {.goal = goal, .tolerance = tolerance});
    }

    void resume(Context& c, State& s) const {
        if (Actor* actor = Actor::of(c); actor != nullptr && s.goal) set_out(c, s, *actor, *s.goal);
    }
    Status tick(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        return actor != nullptr && s.goal ? walk_on(c, *actor) : Status::failure;
    }
};

struct Wander : Outing {
    In<Place> around;
    In<float> radius{10.0f};

    void fields(auto& f) {
        f("around", around, brain::Optional{}, Help{"The middle of the area; by default where the agent stands"});
        f("radius", radius, any_distance, Help{"Metres"});
        speed_field(f);
    }

    void start(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return;
        const std::optional<Vec3> middle = around.given() ? actor->whereabouts(c.get(around)) : actor->pose().position;
        if (const auto goal = middle ? pick(c, *actor, *middle) : std::nullopt) set_out(c, s, *actor, *goal);
    }

private:
    std::optional<Vec3> pick(Context& c, const Actor& actor, Vec3 middle) const {
        const float metres = c.get(radius).value_or(0);
        if (const motion::Flying* flying = actor.flying()) {
            const Vec3 centre = actor.place_for(middle);
            if (!actor.flight_volume().is_clear(centre)) return std::nullopt;
            return random_air_near(actor.flight_volume(), *flying, centre, metres, c.random());
        }
        const NavMesh& mesh = actor.navmesh();
        const std::optional<Location> centre = around.given() ? mesh.locate(middle) : actor.location();
        if (!centre) return std::nullopt;
        return mesh.position(mesh.random_location_near(*centre, metres, c.random()));
    }
};

struct Flee : Outing {
    In<Place> from;
    In<float> distance{15.0f};

    void fields(auto& f) {
        f("from", from, Help{"A point or an agent"});
        f("distance", distance, any_distance, Help{"About how many metres to run"});
        speed_field(f);
    }

    void start(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        const std::optional<Vec3> threat = actor != nullptr ? actor->whereabouts(c.get(from)) : std::nullopt;
        if (!threat) return;
        const Vec3 refuge = find_refuge(*actor, *threat, c.get(distance).value_or(0), c.random());
        const bool is_cornered = length(actor->place_for(refuge) - actor->pose().position) <= 2 * tolerance;
        if (!is_cornered) set_out(c, s, *actor, refuge);
    }

private:
    static constexpr int attempts = 16;
    static constexpr int dashes = 3;

    struct Escape {
        Location end;
        float score = -infinity;
    };

    static Vec3 find_refuge(const Actor& actor, Vec3 threat, float metres, Random& random) {
        if (const motion::Flying* flying = actor.flying())
            return air_away_from(actor.flight_volume(), *flying, actor.pose().position, threat, metres, random);
        const std::optional<Location> here = actor.location();
        if (!here) return actor.pose().position;
        const NavMesh& mesh = actor.navmesh();
        const auto reach = static_cast<float>(metres / mesh.lattice().unit);
        const LatticePoint danger = mesh.lattice().to_lattice(threat);
        Escape best;
        for (int attempt = 0; attempt < attempts; ++attempt) {
            const Escape escape = try_escape(mesh, *here, danger, reach, random);
            if (escape.score > best.score) best = escape;
        }
        return mesh.position(best.end);
    }

    // A few straight dashes find places round corners that are known to be near on foot, with no search. The best end
    // far from the danger and out of its view, and do not pass close by it.
    static Escape try_escape(const NavMesh& mesh, Location place, LatticePoint danger, float reach, Random& random) {
        float closest = length(place.point - danger);
        Vec2 heading = normalized(place.point - danger);
        for (int dash = 0; dash < dashes; ++dash) {
            heading = normalized(heading * 0.8f + random.direction());
            const Vec2 aim = heading * (reach * 1.5f / dashes);
            const Vec2 run = aim * (0.85f * mesh.ray_cast(place, place.point + aim).fraction);
            const Vec2 to_danger = danger - place.point;
            closest =
                std::min(closest, length(to_danger - heading * std::clamp(dot(to_danger, heading), 0.0f, length(run))));
            place = mesh.ray_cast(place, place.point + run).end;
        }
        const float cover = mesh.ray_cast(place, danger).blocked ? 0.3f * reach : 0;
        return {place, length(place.point - danger) + 2 * closest + cover};
    }
};

struct Stop {
    bool wait = false;

    void fields(auto& f) { f("wait", wait, Help{"Whether to run until the agent has come to rest"}); }

    Status tick(Context& c) const {
        constexpr float resting_speed = 0.05f;
        Walk::halt(c);
        const Actor* actor = Actor::of(c);
        const bool waits = wait && actor != nullptr && !c.is_simplified();
        return waits && length(actor->pose().velocity) > resting_speed ? Status::running : Status::success;
    }
};

struct SetStance {
    motion::Stance stance = motion::Stance::stand;

    void fields(auto& f) { f("stance", stance, Help{"How the agent holds itself from now on"}); }

    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        return actor != nullptr && actor->set_stance(stance) ? Status::success : Status::failure;
    }
};

} // namespace

void add_walking_nodes(brain::Registry& registry) {
    registry.add<MoveTo>("MoveTo", "Walks to a place. Fails if it is unknown or cannot be reached.");
    MoveTo direct;
    direct.is_direct = true;
    registry.add("MoveDirectly", "A MoveTo that fails instead of going round anything.", direct);
    registry.add<FollowRoute>("FollowRoute", "Walks the agent's route, skipping waypoints that it cannot reach.");
    registry.add<Stop>("Stop", "Drops any order to move, such as one from the host.");
    registry.add<SetStance>("SetStance", "Crouches, or stands up as soon as there is room.");
    registry.add<Wander>("Wander", "Walks to a random place nearby.");
    registry.add<Flee>("Flee", "Runs to a place away from a threat, out of its view if it can. Fails if cornered.");
}

} // namespace troupe::nodes

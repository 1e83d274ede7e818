// Actions that turn the agent.
#include "families.h"

namespace troupe::nodes {
namespace {

struct Turn {
    static void halt(Context& c) {
        if (Actor* actor = Actor::of(c)) actor->face({});
    }
    static void pause(Context& c) { halt(c); }
};

struct Face : Turn {
    In<Place> target;
    In<float> tolerance{2.0f};

    void fields(auto& f) {
        f("target", target, Help{"A point or an agent"});
        f("tolerance", tolerance, Range{0.0f, 180.0f},
          Help{"Degrees within which it faces it; less than 2 counts as 2"});
    }

    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        const std::optional<Vec3> point = actor->whereabouts(c.get(target));
        const motion::Pose pose = actor->pose();
        const Vec2 direction = point ? normalized(flat(*point - pose.position), flat(pose.facing)) : flat(pose.facing);
        if (dot(direction, flat(pose.facing)) < least_cosine(c)) {
            actor->face(lift(direction));
            return c.is_simplified() ? Status::success : Status::running;
        }
        actor->face({});
        return point ? Status::success : Status::failure;
    }

private:
    float least_cosine(const Context& c) const {
        constexpr float cosine_of_two_degrees = 0.9994f;
        const float degrees = c.get(tolerance).value_or(0);
        return degrees > 2 ? unit_vector(radians(degrees)).x : cosine_of_two_degrees;
    }
};

struct Gaze {
    static void halt(Context& c) {
        if (Actor* actor = Actor::of(c)) actor->set_focus(std::nullopt);
    }
    static void pause(Context& c) { halt(c); }
};

struct KeepFacing : Gaze {
    In<Place> target;

    void fields(auto& f) { f("target", target, Help{"A point or an agent"}); }

    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        const std::optional<Vec3> point = actor->whereabouts(c.get(target));
        actor->set_focus(point);
        return point ? Status::running : Status::failure;
    }
};

struct KeepFacingFellow : Gaze {
    static constexpr float seconds_between_choices = 0.5f;

    struct State {
        AgentId fellow{};
        Tick next_choice = 0;

        void fields(auto& f) {
            f("fellow", fellow);
            f("next_choice", next_choice);
        }
    };

    static Status tick(Context& c, State& s) {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        if (c.now() >= s.next_choice) s = {nearest_fellow(*actor), c.now() + c.ticks(seconds_between_choices)};
        actor->set_focus(s.fellow ? actor->whereabouts(Place{.agent = s.fellow}) : std::nullopt);
        return Status::running;
    }

private:
    static AgentId nearest_fellow(const Actor& actor) {
        const sense::Perception& senses = actor.perception();
        const Vec3 here = actor.pose().position;
        std::pair nearest{infinity, AgentId{}};
        actor.stage().things.for_each_agent(here, [&](AgentId other) {
            if (other == actor.id() || senses.faction(other) != senses.faction(actor.id()) ||
                actor.combat().is_corpse(other))
                return;
            if (const std::optional<Vec3> place = actor.whereabouts(Place{.agent = other}))
                nearest = std::min(nearest, std::pair{length_squared(*place - here), other});
        });
        return nearest.second;
    }
};

struct LookAround : Turn {
    In<float> seconds{3.0f};
    In<float> angle{90.0f};

    struct State {
        Tick began = 0;
        Vec2 ahead;
        void fields(auto& f) {
            f("began", began);
            f("ahead", ahead);
        }
    };

    void fields(auto& f) {
        f("seconds", seconds, Range{0.0f, 1e6f}, Help{"How long the whole sweep takes"});
        f("angle", angle, Range{0.0f, 180.0f}, Help{"Degrees to each side"});
    }

    Tick next_event(Context& c, State& s) const { return s.began + c.ticks(c.get(seconds).value_or(0)); }
    static void start(Context& c, State& s) {
        if (const Actor* actor = Actor::of(c)) s = {c.now(), flat(actor->pose().facing)};
    }

    Status tick(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        const auto duration = static_cast<double>(c.ticks(c.get(seconds).value_or(0)));
        const double elapsed = static_cast<double>(c.now()) - static_cast<double>(s.began);
        if (elapsed >= duration) {
            actor->face({});
            return Status::success;
        }
        if (c.is_simplified()) return Status::running;
        const float swing = unit_vector(2 * pi * static_cast<float>((elapsed + 1) / std::max(duration, 1.0))).z;
        actor->face(lift(rotated(s.ahead, unit_vector(swing * radians(c.get(angle).value_or(0))))));
        return Status::running;
    }
};

} // namespace

void add_turning_nodes(brain::Registry& registry) {
    registry.add<Face>("Face", "Turns towards a place. Fails if it is unknown.");
    registry.add<KeepFacing>("KeepFacing", "Faces a place while other nodes walk. Fails once it is unknown.");
    registry.add<KeepFacingFellow>("KeepFacingFellow", "Faces whoever of its faction is nearest, if any. Never ends.");
    registry.add<LookAround>("LookAround", "Looks to the right, to the left, and ahead again.");
}

} // namespace troupe::nodes

// Nodes through which the agent makes itself known, to other agents or to the host.
#include "families.h"

namespace troupe::nodes {
namespace {

struct MakeNoise {
    In<float> range{10.0f};

    void fields(auto& f) { f("range", range, any_distance, Help{"Metres at which it is heard in the open"}); }

    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        actor->make_noise(c.get(range).value_or(0));
        return Status::success;
    }
};

struct Footsteps {
    In<float> range{4.0f};

    static constexpr brain::ServiceTiming timing{.interval = 0.4f};

    void fields(auto& f) {
        f("range", range, any_distance,
          Help{"Metres at which a walk of 1.4 m/s is heard; twice as fast is twice as far"});
    }

    void update(Context& c) const {
        constexpr float walking_speed = 1.4f;
        constexpr float shuffling_speed = 0.1f;
        Actor* actor = Actor::of(c);
        const float speed = actor != nullptr && !c.is_simplified() ? length(actor->pose().velocity) : 0;
        if (speed > shuffling_speed) actor->make_noise(c.get(range).value_or(0) * speed / walking_speed);
    }
    static Tick next_event(Context& /*c*/) { return never; }
};

struct Broadcast {
    In<brain::Name> message;
    Audience to = Audience::friends;
    In<float> range;
    brain::AnyIn value;

    void fields(auto& f) {
        f("message", message, Help{"Its topic"});
        f("to", to, Help{"Who gets it, as the agent regards them; 'level' is the flow graphs"});
        f("range", range, brain::Optional{}, any_distance, Help{"Metres, through walls; by default any"});
        f("value", value, brain::Optional{}, Help{"Anything that goes with it"});
    }

    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        const std::optional<brain::Name> topic = c.get(message);
        if (actor == nullptr || !topic) return Status::failure;
        actor->broadcast({.topic = *topic, .value = c.get(value)}, to, c.get(range).value_or(infinity));
        return Status::success;
    }
};

struct Announce {
    std::string type;
    brain::AnyIn value;
    std::string label;

    void fields(auto& f) {
        f("type", type, brain::Required{}, Help{"Such as 'sat'"});
        f("value", value, brain::Optional{}, Help{"Anything that goes with it"});
        f("as", label, Help{"What that is called in logs; by default value"});
    }

    Status tick(Context& c) const {
        if (Actor* actor = Actor::of(c))
            actor->tell({.kind = Act::Kind::announce,
                         .text = brain::Name::borrowed(type.c_str()),
                         .details = brain::Name::borrowed(label.c_str()),
                         .value = c.get(value)});
        return Status::success;
    }
};

} // namespace

void add_telling_nodes(brain::Registry& registry) {
    registry.add<MakeNoise>("MakeNoise", "Makes one noise where the agent stands.");
    registry.add<Footsteps>("Footsteps", "Makes noises while the agent moves.");
    registry.add<Broadcast>("Broadcast", "Sends a message to many other agents.");
    registry.add<Announce>("Announce", "Gives the host an event of the game's own.");
}

} // namespace troupe::nodes

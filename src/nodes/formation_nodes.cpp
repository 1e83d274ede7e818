// Actions that lead a formation, or keep a place in one.
#include "families.h"

namespace troupe::nodes {
namespace {

struct LeadFormation {
    motion::Shape shape = motion::FormationDef{}.shape;
    In<float> spacing;

    void fields(auto& f) {
        f("shape", shape, Help{"'custom' takes the places that the scenario or the host gave"});
        f("spacing", spacing, brain::Optional{}, motion::FormationDef::any_spacing,
          Help{"Metres between neighbours; by default as it was"});
    }

    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        return actor != nullptr && actor->lead(shape, c.get(spacing)) ? Status::success : Status::failure;
    }
};

struct KeepFormation {
    In<AgentId> leader;

    struct State {
        bool has_asked = false;
        bool has_joined = false;
        AgentId named;
        void fields(auto& f) {
            f("has_asked", has_asked);
            f("has_joined", has_joined);
            f("named", named);
        }
    };

    void fields(auto& f) { f("leader", leader, Help{"The agent to follow"}); }

    Status tick(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        const AgentId named = c.get(leader).value_or(AgentId{});
        if ((!s.has_asked || named != s.named) && actor->join(named)) {
            s = {.has_asked = true, .named = named};
            return Status::running;
        }
        // That can be the heir of the one who was named.
        if (actor->leader()) {
            s.has_joined = true;
            return Status::running;
        }
        const bool has_taken_over = s.has_joined && !actor->is_alive(s.named) && actor->formation() != nullptr;
        return has_taken_over ? Status::success : Status::failure;
    }
    static void halt(Context& c) {
        if (Actor* actor = Actor::of(c)) actor->leave();
    }
    static void pause(Context& c) { halt(c); }
    static void resume(Context& /*c*/, State& s) { s.has_asked = false; }
    static Tick next_event(Context& c, State& s) { return s.has_joined ? c.next_poll() : c.now() + 1; }
};

struct Disband {
    static Status tick(Context& c) {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        actor->disband();
        return Status::success;
    }
};

} // namespace

void add_formation_nodes(brain::Registry& registry) {
    registry.add<LeadFormation>("LeadFormation", "Sets the shape in which others follow the agent from now on.");
    registry.add<KeepFormation>("KeepFormation", "Keeps a place in a leader's formation. Succeeds if it takes over.");
    registry.add<Disband>("Disband", "Dismisses the agent's followers.");
}

} // namespace troupe::nodes

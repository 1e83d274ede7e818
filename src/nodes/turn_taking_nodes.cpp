// The decorator that keeps all but a few agents out of a branch.
#include "families.h"

namespace troupe::nodes {
namespace {

struct LimitUsers {
    std::string scope;
    In<std::uint32_t> users{1U};
    struct State {
        std::optional<Tick> asked;

        void fields(auto& f) { f("asked", asked); }
    };

    void fields(auto& f) {
        f("scope", scope, brain::Required{}, Help{"Any name; all LimitUsers with it count together"});
        f("users", users, Help{"How many of one faction can be in the scope at once"});
    }
    Status decorate(Context& c, State& s, brain::Child child) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return child.tick();
        if (!s.asked) {
            const std::uint32_t most = c.get(users).value_or(0);
            if (actor->users(name()) - (actor->has_turn(name()) ? 1 : 0) >= most) return Status::failure;
            actor->ask_turn(name(), most);
            s.asked = c.now();
        }
        if (s.asked == c.now()) return Status::running;
        const Status status = actor->has_turn(name()) ? child.tick() : Status::failure;
        if (status != Status::running) halt(c);
        return status;
    }
    static Tick next_event(Context& c, State& s) { return s.asked == c.now() ? c.now() + 1 : never; }
    void halt(Context& c) const {
        if (Actor* actor = Actor::of(c)) actor->end_turn(name());
    }

    brain::Name name() const { return brain::Name::borrowed(scope.c_str()); }
};

} // namespace

void add_turn_taking_nodes(brain::Registry& registry) {
    registry.add<LimitUsers>("LimitUsers",
                             "Fails if too many others are in its scope; else runs its child from the next tick on.");
}

} // namespace troupe::nodes

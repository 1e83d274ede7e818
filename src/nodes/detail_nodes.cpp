// The decorator that forbids simplification.
#include "families.h"

namespace troupe::nodes {
namespace {

struct FullDetail {
    /// Seconds. The lock is renewed as it runs, and so cannot outlast the node by more, however that ends.
    static constexpr float lease = 2;

    struct State {
        std::optional<Tick> renewed;

        void fields(auto& f) { f("renewed", renewed); }
    };

    static Status decorate(Context& c, State& s, brain::Child child) {
        Actor* const actor = Actor::of(c);
        if (actor == nullptr || (s.renewed && c.now() < *s.renewed + c.ticks(lease / 2))) return child.tick();
        s.renewed = c.now();
        actor->tell({.kind = Act::Kind::lock_detail, .range = lease});
        return c.is_simplified() ? Status::running : child.tick();
    }
};

} // namespace

void add_detail_nodes(brain::Registry& registry) {
    registry.add<FullDetail>("FullDetail", "Brings the agent to full detail, and keeps it there while its child runs.");
}

} // namespace troupe::nodes

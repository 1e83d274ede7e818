// Nodes that make moves, and watch those of others.
#include "families.h"

namespace troupe::nodes {
namespace {

using brain::Name;

constexpr brain::RefersTo kind_of_move{"kind of move"};

struct Perform {
    In<Name> move;
    In<Vec3> way;
    bool chains = false;
    struct State {
        std::optional<std::uint32_t> before; ///< How many moves it had begun when it asked.

        void fields(auto& f) { f("before", before); }
    };

    void fields(auto& f) {
        f("move", move, kind_of_move, Help{"Its kind, such as attack"});
        f("way", way, brain::Optional{}, Help{"For a steered move: to the right, up and ahead, as the agent faces"});
        f("chains", chains, Help{"Succeeds as the recovery begins, so that another Perform can make a combo"});
    }
    Status tick(Context& c, State& s) const {
        const Actor* actor = Actor::of(c);
        const auto view = actor != nullptr ? actor->combat().melee(actor->id()) : std::nullopt;
        if (!view) return Status::failure;
        if (!s.before) {
            s.before = view->number;
            const Vec2 ahead = flat(actor->pose().facing);
            const Vec3 own = c.get(way).value_or(Vec3{});
            return actor->combat().perform(actor->id(), c.get(move).value_or(Name{}).text(),
                                           right_of(ahead) * own.x + ahead * own.z)
                       ? Status::running
                       : Status::failure;
        }
        if (view->number == *s.before) return view->is_waiting ? Status::running : Status::failure;
        if (view->number != *s.before + 1 || (view->doing && view->doing->is_inflicted)) return Status::failure;
        const bool is_done = !view->doing || (chains && view->doing->phase == combat::MovePhase::recovery);
        return is_done ? Status::success : Status::running;
    }
    // A move that has begun is a commitment.
    static void halt(Context& c) {
        if (const Actor* actor = Actor::of(c)) actor->combat().withdraw(actor->id());
    }
    static void pause(Context& c) { halt(c); }
};

struct CanPerform {
    In<Name> move;

    void fields(auto& f) { f("move", move, kind_of_move, Help{"Its kind"}); }
    bool check(Context& c) const {
        const Actor* actor = Actor::of(c);
        return actor != nullptr && actor->combat().can_perform(actor->id(), c.get(move).value_or(Name{}).text());
    }
};

struct WatchMoves {
    static constexpr brain::ServiceTiming timing{.interval = 0};

    In<EntityId> target;
    Out<Name> move;
    Out<Name> phase;
    Out<float> due;

    void fields(auto& f) {
        f("target", target, Help{"An agent"});
        f("move", move, Help{"The kind of move that it is making; unset if none, or if it is out of view"});
        f("phase", phase, Help{"wind_up, active or recovery"});
        f("due", due, Help{"The seconds that are left of its wind-up; otherwise 0"});
    }
    void update(Context& c) const {
        const Actor* actor = Actor::of(c);
        if (actor == nullptr) return;
        const AgentId other = c.get(target).value_or(AgentId{});
        const sense::Contact* const contact = actor->contact(other);
        const bool is_in_view = other == actor->id() || (contact != nullptr && contact->visible);
        const std::optional<combat::Doing> doing = is_in_view ? actor->combat().doing(other) : std::nullopt;
        doing ? c.set(move, c.keep(doing->move->asked_as())) : c.unset(move);
        doing ? c.set(phase, c.keep(name_of(doing->phase))) : c.unset(phase);
        c.set(due,
              doing && doing->phase == combat::MovePhase::wind_up ? (1 - doing->progress) * doing->move->wind_up : 0);
    }
};

} // namespace

void add_melee_nodes(brain::Registry& registry) {
    registry.add<Perform>("Perform",
                          "Makes a move. Fails if that cannot begin within a quarter of a second, or is cut short.");
    registry.add<CanPerform>("CanPerform", "Whether a kind of move would begin at once.");
    registry.add<WatchMoves>("WatchMoves", "Keeps keys up to date with the move that another is seen to make.");
}

} // namespace troupe::nodes

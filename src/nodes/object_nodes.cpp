// Using smart objects, and what an object's own tree can say to its user.
#include "families.h"

namespace troupe::nodes {
namespace {

using society::Claim;
using society::Symbol;

constexpr std::uint8_t no_lane = Actor::no_lane;

/// One claim of one agent, with the tree that came with it.
class Loan {
public:
    Loan(Context& context, Actor& actor, std::uint8_t lane)
        : actor_(actor),
          lane_(lane),

          trees_(actor.stage().society.objects.lane(lane)),
          slot_(trees_.slots().find(actor.id())),
          environment_(context.nested()) {}

    Claim& claim() const { return actor_.resident().claims[lane_]; }
    bool has_tree() const { return slot_ != SlotMap::none; }
    Status tick() {
        return within([&] { return trees_.tick(slot_, environment_); });
    }
    bool wind_down() {
        return !has_tree() || within([&] { return trees_.wind_down(slot_, environment_); });
    }
    Tick next_event() {
        return within([&] { return trees_.next_event(slot_, environment_); });
    }
    void set_paused(bool is_paused) {
        claim().is_paused = is_paused;
        within([&] { return is_paused ? trees_.pause(actor_.id(), environment_) : trees_.resume(actor_.id()); });
    }
    void give_back() {
        if (has_tree()) within([&] { return trees_.halt(slot_, environment_), true; });
        claim().phase = Claim::Phase::ended;
        actor_.tell({.kind = Act::Kind::release, .number = lane_});
    }

private:
    /// Lets the nodes of the object's tree find their claim.
    template <class Run>
    std::invoke_result_t<Run> within(const Run& run) {
        const std::uint8_t outer = std::exchange(actor_.lane, lane_);
        const auto outcome = run();
        actor_.lane = outer;
        return outcome;
    }

    Actor& actor_;
    std::uint8_t lane_;
    brain::Brains& trees_;
    std::uint32_t slot_;
    brain::Environment environment_;
};

struct Borrower {
    static constexpr float exit_timeout = 60; // The object's tree has its own limits.

    In<brain::Name> behavior;
    In<EntityId> object;
    brain::AnyIn value;
    Out<EntityId> used;

    struct State {
        std::uint8_t lane = no_lane;
        std::uint16_t ticket = 0;
        Symbol wanted{};
        EntityId asked{};
        bool is_ending = false;
        bool is_busy = false;            ///< Its child runs.
        Status result = Status::success; ///< Of its child.

        void fields(auto& f) {
            f("lane", lane);
            f("ticket", ticket);
            f("wanted", wanted);
            f("asked", asked);
            f("is_ending", is_ending);
            f("is_busy", is_busy);
            f("result", result);
        }
    };

    void fields(auto& f) {
        f("behavior", behavior, brain::RefersTo{"behavior"},
          Help{"Its name; if that changes, the old one ends and the new begins"});
        f("object", object, brain::Optional{},
          Help{"What to ask; by default the object whose tree this is, or else the area in which the agent stands"});
        f("value", value, brain::Optional{}, Help{"For the key 'value' of the object's tree"});
        f("used", used, Help{"The object that has given it a place"});
    }

    static Status leave(Context& c, State& s) {
        s.is_ending = true;
        return with_loan(c, s, true, [](Loan& loan) { return loan.wind_down(); }) ? Status::success : Status::running;
    }
    static void halt(Context& c, State& s) {
        with_loan(c, s, true, [](Loan& loan) { return loan.give_back(), true; });
    }
    static void pause(Context& c, State& s) {
        with_loan(c, s, true, [](Loan& loan) { return loan.set_paused(true), true; });
    }
    static void resume(Context& c, State& s) {
        with_loan(c, s, true, [](Loan& loan) { return loan.set_paused(false), true; });
    }
    Tick next_event(Context& c, State& s) const {
        // A later branch can have written its keys in this very tick.
        if (!s.is_ending && has_changed(c, s)) return c.now() + 1;
        return with_loan(c, s, c.now() + 1, [&](Loan& loan) {
            // While it is ending, an Occupy that still runs has only waited for the child to leave.
            const bool is_to_go_on =
                !loan.has_tree() || (loan.claim().is_occupying && (loan.claim().is_done || s.is_ending));
            return is_to_go_on ? c.now() + 1 : loan.next_event();
        });
    }

    Status run(Context& c, State& s, const brain::Child* child) const {
        Actor* const actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        const auto go_on = [&](Loan& loan) { return serve(c, s, loan, child); };
        if (const Status status = with_loan(c, s, Status::skipped, go_on); status != Status::skipped) return status;
        if (child != nullptr) child->abort();
        s = {.wanted = wanted(c), .asked = asked(c)};
        return ask(c, s, *actor) ? Status::running : Status::failure;
    }

private:
    Symbol wanted(const Context& c) const { return society::symbol_of(c.get(behavior).value_or(brain::Name{}).text()); }
    EntityId asked(const Context& c) const { return c.get(object).value_or(EntityId{}); }
    bool has_changed(const Context& c, const State& s) const { return wanted(c) != s.wanted || asked(c) != s.asked; }

    template <class Outcome>
    static Outcome with_loan(Context& c, const State& s, Outcome without, const auto& use) {
        Actor* const actor = Actor::of(c);
        if (actor == nullptr || s.lane >= actor->resident().claims.size()) return without;
        Loan loan{c, *actor, s.lane};
        const Claim& claim = loan.claim();
        const bool is_its_own =
            claim.ticket == s.ticket && claim.phase != Claim::Phase::none && claim.phase != Claim::Phase::ended;
        return is_its_own ? use(loan) : without;
    }

    bool ask(Context& c, State& s, Actor& actor) const {
        const society::Objects& objects = actor.stage().society.objects;
        const Vec3 here = actor.pose().position;
        const EntityId first = object.given()             ? s.asked
                               : actor.claim() != nullptr ? actor.claim()->object
                                                          : objects.area_at(here);
        // A place that it has given back in this tick still counts as taken, so then the world chooses afterwards.
        const bool has_just_left = std::ranges::any_of(actor.resident().claims, [](const Claim& one) {
            return one.phase == Claim::Phase::ended && one.is_counted;
        });
        const EntityId chosen = has_just_left ? EntityId{} : objects.choose(first, s.wanted, here);
        if (!chosen && !has_just_left) return false;
        const auto lane = actor.resident().ask(chosen, s.wanted, c.now());
        if (!lane) return c.fault("", 0, "the behaviours of smart objects can nest only six deep"), false;
        s.lane = static_cast<std::uint8_t>(*lane);
        s.ticket = actor.resident().last_ticket;
        actor.tell({.kind = Act::Kind::claim, .other = first, .number = s.lane, .value = c.get(value)});
        return true;
    }

    /// Skipped if it is to ask anew.
    Status serve(Context& c, State& s, Loan& loan, const brain::Child* child) const {
        const Claim claim = loan.claim();
        if (claim.phase == Claim::Phase::asked) return Status::running;
        s.is_ending = s.is_ending || has_changed(c, s) || claim.phase != Claim::Phase::granted || !loan.has_tree();
        if (s.is_ending) {
            // The child leaves first, and however long that takes, this node's next tick comes after it.
            if (std::exchange(s.is_busy, false) && child != nullptr) return child->abort(), Status::running;
            if (!loan.wind_down()) return Status::running;
            const bool was_granted = claim.phase == Claim::Phase::granted;
            loan.give_back();
            return was_granted || has_changed(c, s) ? Status::skipped : Status::failure;
        }
        c.set(used, claim.object);
        const Status status = loan.tick();
        if (child != nullptr) keep_busy(s, loan, *child);
        if (status == Status::running) return status;
        loan.give_back();
        return status == Status::failure ? status : s.result;
    }

    static void keep_busy(State& s, const Loan& loan, const brain::Child& child) {
        const bool has_its_turn = loan.claim().is_occupying && !loan.claim().is_done;
        if (!has_its_turn) child.abort();
        const Status status = has_its_turn ? child.tick() : Status::skipped;
        s.is_busy = status == Status::running;
        if (has_its_turn && !s.is_busy) {
            loan.claim().is_done = true;
            s.result = status == Status::failure ? status : Status::success;
        }
    }
};

struct Use : Borrower {
    Status tick(Context& c, State& s) const { return run(c, s, nullptr); }
};

struct Using : Borrower {
    Status decorate(Context& c, State& s, brain::Child child) const { return run(c, s, &child); }
};

Claim* claim_of(const Context& c) {
    Actor* const actor = Actor::of(c);
    return actor != nullptr ? actor->claim() : nullptr;
}

struct Occupy {
    static Status tick(Context& c) {
        Claim* const claim = claim_of(c);
        if (claim == nullptr) return Status::failure;
        claim->is_occupying = !claim->is_done;
        return claim->is_done ? Status::success : Status::running;
    }
    static void halt(Context& c) {
        if (Claim* const claim = claim_of(c)) claim->is_occupying = false;
    }
    static Tick next_event(Context& /*c*/) { return never; }
};

struct Cross {
    static void start(Context& c) {
        if (claim_of(c) != nullptr) Actor::of(c)->tell({.kind = Act::Kind::open_door, .number = Actor::of(c)->lane});
    }
    static Status tick(Context& c) {
        if (claim_of(c) == nullptr) return Status::failure;
        return Actor::of(c)->pose().link.empty() ? Status::success : Status::running;
    }
};

} // namespace

void add_object_nodes(brain::Registry& registry) {
    registry.add<Use>("Use",
                      "Asks a smart object or area for a behaviour, and runs it. Fails if there is no free place.");
    registry.add<Using>("Using", "A Use that runs its child while the object's tree is in its Occupy.");
    registry.add<Occupy>("Occupy",
                         "In an object's tree: the user is in place. Succeeds when the child of its Using ends.");
    registry.add<Cross>("Cross", "In a door's tree: opens it and lets the user go. Succeeds on the other side.");
}

} // namespace troupe::nodes

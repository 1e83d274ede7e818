// Nodes that aim, fire, use skills and look after weapons. They aim where the agent believes its target to be.
#include "families.h"

namespace troupe::nodes {
namespace {

using brain::Name;

enum class Mode : std::uint8_t { clear, only_target, forced, aim };

constexpr auto enum_names(Mode /*mode*/) {
    return std::array<std::string_view, 4>{"clear", "only_target", "forced", "aim"};
}

struct Gunner {
    enum class Line : std::uint8_t { open, turning, obstructed, no_target, no_weapon };

    In<Place> target;
    Mode mode = Mode::clear;
    In<float> sweep{0.1f};
    In<Name> weapon;

    void aiming_fields(auto& f) {
        f("target", target, brain::Optional{}, Help{"A point or an agent; by default who has the agent's attention"});
        f("mode", mode,
          Help{
              "When it fires: with no solid or friend in the way; with the target first in the way; always; or never"});
        f("sweep", sweep, Range{0.0f, 10.0f}, Help{"Metres: the radius of the ball that tries the line of fire"});
        f("weapon", weapon, brain::Optional{}, brain::RefersTo{"weapon"},
          Help{"By default the best that it has for the distance"});
    }

    Line engage(Context& c, Actor& actor) const {
        constexpr float cosine_of_twenty_degrees = 0.94f;
        const std::optional<Mark> mark = find_mark(c, actor);
        const bool is_hidden = mark && !mark->is_in_view && mode != Mode::forced;
        actor.set_focus(mark && !is_hidden ? std::optional{mark->point} : std::nullopt);
        if (!mark) return Line::no_target;
        if (is_hidden) return Line::obstructed;
        if (mode == Mode::aim) return Line::open;
        combat::Combat& combat = actor.combat();
        const motion::Pose pose = actor.pose();
        const std::optional<Name> wanted = c.get(weapon);
        if (!combat.draw(actor.id(), wanted ? wanted->text()
                                            : combat.best_weapon(actor.id(), distance(pose.position, mark->point))))
            return Line::no_weapon;
        const std::optional<Vec3> direction = direction_to(c, actor, *mark);
        if (!direction) return Line::obstructed;
        if (dot(normalized(flat(mark->point - pose.position), flat(pose.facing)), flat(pose.facing)) <
            cosine_of_twenty_degrees)
            return Line::turning;
        return combat.fire(actor.id(), *direction) ? Line::open : Line::no_weapon;
    }

    static void halt(Context& c) {
        if (Actor* actor = Actor::of(c)) actor->set_focus(std::nullopt);
    }
    static void pause(Context& c) { halt(c); }

private:
    struct Mark {
        Vec3 point;
        Vec3 velocity{};
        AgentId agent{};
        bool is_in_view = true;
    };

    std::optional<Mark> find_mark(const Context& c, const Actor& actor) const {
        const sense::Contact* const attended = actor.attended();
        const std::optional<Place> place = target.given()        ? c.get(target)
                                           : attended != nullptr ? std::optional{Place{.agent = attended->target}}
                                                                 : std::nullopt;
        const std::optional<combat::Mark> mark = place ? actor.mark(*place, c.clock()) : std::nullopt;
        if (!mark) return std::nullopt;
        const sense::Contact* const contact = actor.contact(place->agent);
        return Mark{mark->point, mark->velocity, place->agent, contact == nullptr || contact->visible};
    }

    std::optional<Vec3> direction_to(const Context& c, const Actor& actor, const Mark& mark) const {
        if (mode == Mode::forced) return actor.combat().aim(actor.id(), mark.point, mark.velocity);
        return actor.combat().clear_shot(
            actor.id(), {mark.point, mark.velocity, mark.agent, c.get(sweep).value_or(0), mode == Mode::only_target},
            actor.stage().collision, [&](AgentId other) { return actor.attitude(other) == sense::Attitude::hostile; });
    }
};

struct Fire : Gunner {
    static constexpr brain::ServiceTiming timing{.interval = 0};

    In<float> jump_every{0.0f};

    void fields(auto& f) {
        aiming_fields(f);
        f("jump_every", jump_every, Range{0.0f, 1e6f},
          Help{"Seconds between jumps while it fires, on average; 0 is never"});
    }
    void update(Context& c) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr || engage(c, *actor) != Line::open) return;
        const float every = c.get(jump_every).value_or(0);
        if (every > 0 && c.random().chance(c.clock().step() / every)) actor->combat().jump(actor->id());
    }
};

struct Shoot : Gunner {
    In<float> seconds{2.0f};
    In<float> patience;
    bool once = false;
    bool whole_burst = false;
    struct State {
        Tick until = 0;
        Tick last_open = 0;
        std::uint32_t pellets = 0;

        void fields(auto& f) {
            f("until", until);
            f("last_open", last_open);
            f("pellets", pellets);
        }
    };

    void fields(auto& f) {
        aiming_fields(f);
        f("seconds", seconds, Range{0.0f, 1e9f}, Help{"How long"});
        f("patience", patience, brain::Optional{}, Range{0.0f, 1e9f},
          Help{"Seconds without a line of fire after which it fails"});
        f("once", once, Help{"Succeeds with its first shot, and fails if the time is up before that"});
        f("whole_burst", whole_burst, Help{"With 'once': succeeds only after as many shots as its weapon's burst has"});
    }
    void start(Context& c, State& s) const {
        s = {c.now() + c.ticks(c.get(seconds).value_or(0)), c.now(), pellets_fired(c)};
    }
    Status tick(Context& c, State& s) const {
        const Status status = go_on(c, s);
        if (status != Status::running) halt(c);
        return status;
    }

private:
    static std::uint32_t pellets_fired(const Context& c) {
        const Actor* actor = Actor::of(c);
        const auto fighter = actor != nullptr ? actor->combat().fighter(actor->id()) : std::nullopt;
        return fighter && fighter->score != nullptr ? fighter->score->pellets : 0;
    }
    std::uint32_t pellets_wanted(const Actor* actor) const {
        const auto fighter = whole_burst && actor != nullptr ? actor->combat().fighter(actor->id()) : std::nullopt;
        if (!fighter || fighter->weapon == nullptr) return 1;
        return static_cast<std::uint32_t>(std::max(fighter->weapon->burst * fighter->weapon->pellets, 1));
    }
    Status go_on(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        if (once && pellets_fired(c) - s.pellets >= pellets_wanted(actor)) return Status::success;
        if (c.now() >= s.until) return once ? Status::failure : Status::success;
        const Line line = actor != nullptr ? engage(c, *actor) : Line::no_weapon;
        if (line != Line::obstructed) s.last_open = c.now();
        const bool gives_up = c.now() - s.last_open > c.ticks(c.get(patience).value_or(infinity));
        return line == Line::no_target || line == Line::no_weapon || gives_up ? Status::failure : Status::running;
    }
};

struct Reload {
    struct State {
        bool has_begun = false;

        void fields(auto& f) { f("has_begun", has_begun); }
    };

    static Status tick(Context& c, State& s) {
        Actor* actor = Actor::of(c);
        if (actor == nullptr || (!std::exchange(s.has_begun, true) && !actor->combat().reload(actor->id())))
            return Status::failure;
        return actor->combat().fighter(actor->id()).value_or(combat::FighterView{}).is_reloading ? Status::running
                                                                                                 : Status::success;
    }
};

struct Draw {
    In<Name> weapon;

    void fields(auto& f) { f("weapon", weapon, brain::RefersTo{"weapon"}, Help{"Its name"}); }
    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        return actor != nullptr && actor->combat().draw(actor->id(), c.get(weapon).value_or(Name{}).text())
                   ? Status::success
                   : Status::failure;
    }
};

struct Jump {
    static Status tick(Context& c) {
        Actor* actor = Actor::of(c);
        return actor != nullptr && actor->combat().jump(actor->id()) ? Status::success : Status::failure;
    }
};

struct Vitals {
    static constexpr brain::ServiceTiming timing{.interval = 0};

    Out<float> health;
    Out<float> loaded;
    Out<Name> weapon;

    void fields(auto& f) {
        f("health", health, Help{"The share of its health that is left"});
        f("loaded", loaded, Help{"The share of its magazine"});
        f("weapon", weapon, Help{"The name of the one in its hands"});
    }
    void update(Context& c) const {
        const Actor* actor = Actor::of(c);
        const auto fighter = actor != nullptr ? actor->combat().fighter(actor->id()) : std::nullopt;
        if (!fighter) return;
        c.set(health, fighter->health / fighter->max_health);
        if (fighter->weapon == nullptr) return;
        const int magazine = fighter->weapon->magazine;
        c.set(loaded, magazine > 0 ? static_cast<float>(fighter->loaded) / static_cast<float>(magazine) : 1);
        c.set(weapon, Name::borrowed(fighter->weapon->name.c_str()));
    }
};

struct Cast {
    In<Name> skill;
    In<Place> target;

    void fields(auto& f) {
        f("skill", skill, brain::Optional{}, brain::RefersTo{"skill"}, Help{"Its name; by default the agent's first"});
        f("target", target, brain::Optional{}, Help{"A point or an agent; an aura needs none"});
    }
    Status tick(Context& c) const {
        const Actor* actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        const std::optional<Place> place = c.get(target);
        const std::optional<combat::Mark> mark = place ? actor->mark(*place, c.clock()) : std::nullopt;
        const std::string_view name = c.get(skill).value_or(Name{}).text();
        const auto is_in_line = [&] {
            const combat::Body body = actor->combat().body(actor->id()).value_or(combat::Body{});
            return !actor->stage().collision.cast_one({body.muzzle(), mark->point}).blocked();
        };
        const bool is_ready = actor->combat().ready_skill(actor->id(), name) != nullptr;
        return is_ready && (mark ? is_in_line() : !target.given()) && actor->combat().cast(actor->id(), name, mark)
                   ? Status::success
                   : Status::failure;
    }
};

struct CanCast {
    In<Name> skill;

    void fields(auto& f) {
        f("skill", skill, brain::Optional{}, brain::RefersTo{"skill"}, Help{"Its name; by default the agent's first"});
    }
    bool check(Context& c) const {
        const Actor* actor = Actor::of(c);
        return actor != nullptr &&
               actor->combat().ready_skill(actor->id(), c.get(skill).value_or(Name{}).text()) != nullptr;
    }
};

struct Revive {
    In<EntityId> target;
    In<float> health{1.0f};

    void fields(auto& f) {
        f("target", target, Help{"A corpse"});
        f("health", health, Range{0.001f, 1.0f}, Help{"The share with which it rises"});
    }
    Status tick(Context& c) const {
        Actor* actor = Actor::of(c);
        const AgentId corpse = c.get(target).value_or(AgentId{});
        if (actor == nullptr || !actor->combat().is_corpse(corpse)) return Status::failure;
        actor->tell({.kind = Act::Kind::revive, .other = corpse, .range = c.get(health).value_or(1)});
        return Status::success;
    }
};

struct Vanish {
    static Status tick(Context& c) {
        if (Actor* actor = Actor::of(c)) actor->tell({.kind = Act::Kind::vanish});
        return Status::success;
    }
};

} // namespace

void add_combat_nodes(brain::Registry& registry) {
    registry.add<Fire>("Fire", "Faces a target in view and fires at it, while its branch does anything else.");
    registry.add<Shoot>("Shoot", "Fires at a target for a while. Fails with no target, or nothing to fire.");
    registry.add<Reload>("Reload", "Fills the magazine. Fails if that is full, or there is nothing to fill it with.");
    registry.add<Draw>("Draw", "Takes a weapon that the agent carries into its hands.");
    registry.add<Jump>("Jump", "Begins a jump, which lifts the body that shots meet.");
    registry.add<Cast>("Cast",
                       "Uses a skill. Fails if that is not ready, or the target is out of range or behind a solid.");
    registry.add<CanCast>("CanCast", "Whether a skill is ready.");
    registry.add<Revive>("Revive", "Brings a corpse back to life, from any distance.");
    registry.add<Vanish>("Vanish", "Takes the agent, or its corpse, out of the world. One that respawns does so.");
    registry.add<Vitals>("Vitals", "Keeps keys up to date with the agent's health and weapon.");
}

} // namespace troupe::nodes

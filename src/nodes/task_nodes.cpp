// Actions that the host performs.
#include "families.h"

#include <troupe/brain/setup.h>

namespace troupe::nodes {
namespace {

using brain::Name;

struct Request {
    In<Name> subject{};
    In<float> seconds{1.0f};
    bool wait = true;
    Name action{};

    struct State {
        TaskId task = 0;
        Tick until = 0;
        void fields(auto& f) {
            f("task", task);
            f("until", until);
        }
    };

    void timing_fields(auto& f) {
        f("seconds", seconds, Range{0.0f, 1e9f}, Help{"How long it lasts for an agent whose tasks no host performs"});
        f("wait", wait, Help{"Whether to run until it ends, instead of succeeding at once"});
    }

    void start(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        const std::optional<Name> text = c.get(subject);
        if (actor != nullptr && text)
            s = {actor->start_task(action, *text), c.now() + c.ticks(c.get(seconds).value_or(0))};
    }
    Status tick(Context& c, State& s) const {
        Actor* actor = Actor::of(c);
        if (actor == nullptr) return Status::failure;
        Status status = actor->task_status(s.task);
        if (status == Status::running && (!wait || (!actor->has_performer() && c.now() >= s.until)))
            status = Status::success;
        if (status != Status::running) actor->forget_task(s.task);
        return status;
    }
    static void halt(Context& c, State& s) {
        if (Actor* actor = Actor::of(c)) actor->abort_task(s.task);
    }
    // One that the host has ended just before is not played again.
    static void pause(Context& c, State& s) {
        Actor* actor = Actor::of(c);
        if (actor != nullptr && actor->task_status(s.task) == Status::running)
            actor->abort_task(std::exchange(s.task, 0));
    }
    void resume(Context& c, State& s) const {
        if (s.task == 0) start(c, s);
    }
    static Tick next_event(Context& c, State& s) {
        const Actor* actor = Actor::of(c);
        return actor != nullptr && actor->has_performer() ? never : s.until;
    }
};

struct PlayAnimation : Request {
    PlayAnimation() : Request{.action = "animation"} {}
    void fields(auto& f) {
        f("animation", subject, Help{"Its name, for the host"});
        timing_fields(f);
    }
};

struct PlaySound : Request {
    PlaySound() : Request{.action = "sound"} {}
    void fields(auto& f) {
        f("sound", subject, Help{"Its name, for the host"});
        timing_fields(f);
    }
};

struct HostAction : Request {
    std::string kind;

    HostAction() : Request{.subject = Name{""}, .seconds = 0.0f} {}
    void fields(auto& f) {
        f("action", kind, brain::Required{}, Help{"What the host is to do"});
        f("details", subject, Help{"Any text that goes with it"});
        timing_fields(f);
    }
    void prepare(brain::Setup& setup) { action = setup.keep(kind); }
};

} // namespace

void add_task_nodes(brain::Registry& registry) {
    registry.add<PlayAnimation>("PlayAnimation", "Asks the host to play an animation, and ends when that does.");
    registry.add<PlaySound>("PlaySound", "Asks the host to play a sound, which no agent hears.");
    registry.add<HostAction>("HostAction", "Asks the host to do anything else.");
}

} // namespace troupe::nodes

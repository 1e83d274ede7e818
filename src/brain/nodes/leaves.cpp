// The actions that need no world.
#include "builtin.h"

namespace troupe::brain::detail {
namespace {

template <Status Outcome>
struct Always {
    static Status tick(Context& /*context*/) { return Outcome; }
    static Tick next_event(Context& /*context*/) { return never; }
};

struct Timer {
    Tick until = -1; ///< Negative if the duration's key was unset.

    void fields(auto& f) { f("until", until); }
    Status status(const Context& context) const {
        if (until < 0) return Status::failure;
        return context.now() < until ? Status::running : Status::success;
    }
};

struct Sleep {
    using State = Timer;

    In<int> msec{};

    void fields(auto& f) { f("msec", msec, any_milliseconds, Help{"Milliseconds"}); }
    void start(Context& context, State& state) const {
        if (const auto duration = context.get(msec))
            state.until = context.now() + milliseconds_to_ticks(context, *duration);
    }
    static Status tick(Context& context, State& state) { return state.status(context); }
    static Tick next_event(Context& /*context*/, State& state) { return state.until; }
};

struct Wait {
    using State = Timer;

    In<float> seconds{};
    In<float> deviation{0.0f};

    void fields(auto& f) {
        f("seconds", seconds, any_seconds, Help{"How long"});
        f("deviation", deviation, any_seconds, Help{"Seconds by which it varies at random, either way"});
    }
    void start(Context& context, State& state) const {
        if (const auto duration = context.get(seconds))
            state.until = context.now() + varied_ticks(context, *duration, context.get(deviation).value_or(0));
    }
    static Status tick(Context& context, State& state) { return state.status(context); }
    static Tick next_event(Context& /*context*/, State& state) { return state.until; }
};

struct SetBlackboard {
    AnyOut output_key{};
    AnyIn value{};

    void fields(auto& f) {
        f("output_key", output_key, Help{"The key to write"});
        f("value", value, Help{"A literal, or a key to copy; it fails if that is unset"});
    }
    Status tick(Context& context) const {
        const Cell cell = context.get(value);
        return cell.type != Type::unset && context.set(output_key, cell) ? Status::success : Status::failure;
    }
};

struct UnsetBlackboard {
    AnyPort<Direction::key> key{};

    void fields(auto& f) { f("key", key, Help{"The key to unset"}); }
    Status tick(Context& context) const {
        Runner::of(context).write(key.binding, {});
        return Status::success;
    }
};

/// Hands a text to the host.
template <void (Outlet::*Channel)(Name)>
Status tell(const Context& context, const In<Name>& port) {
    const std::optional<Name> text = context.get(port);
    if (text) (context.outlet().*Channel)(*text);
    return text ? Status::success : Status::failure;
}

struct SetState {
    In<Name> state;

    void fields(auto& f) { f("state", state, Help{"Any name, such as 'patrol'"}); }
    Status tick(Context& context) const { return tell<&Outlet::set_state>(context, state); }
};

struct Log {
    In<Name> message;

    void fields(auto& f) { f("message", message, Help{"The text"}); }
    Status tick(Context& context) const { return tell<&Outlet::log>(context, message); }
};

} // namespace

void add_leaves(Registry& registry) {
    registry.add<Always<Status::success>>("AlwaysSuccess", "Succeeds");
    registry.add<Always<Status::failure>>("AlwaysFailure", "Fails");
    registry.add<Always<Status::running>>("AlwaysRunning", "Runs until it is aborted");
    registry.add<Wait>("Wait", "Succeeds after some seconds");
    registry.add<Sleep>("Sleep", "Succeeds after some milliseconds");
    registry.add<SetBlackboard>("SetBlackboard", "Writes a key");
    registry.add<UnsetBlackboard>("UnsetBlackboard", "Unsets a key");
    registry.add<SetState>("SetState", "Names what the agent is doing; a change is a 'state' event");
    registry.add<Log>("Log", "Gives the host a 'log' event");
}

} // namespace troupe::brain::detail

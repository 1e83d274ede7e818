// The actions that need no world.
#include "builtin.h"

namespace troupe::brain::detail {
namespace {

template <Status Outcome>
struct Always {
    static Status tick(Context& /*context*/) { return Outcome; }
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
};

struct SetBlackboard {
    AnyPort<Direction::out> output_key{};
    AnyPort<Direction::in> value{};

    void fields(auto& f) {
        f("output_key", output_key, Help{"The key to write"});
        f("value", value, Help{"A literal, or a key to copy; it fails if that is unset"});
    }
    Status tick(Context& context) const {
        Runner& runner = Runner::of(context);
        const Cell cell = runner.read(value.binding);
        return cell.type != Type::unset && runner.write(output_key.binding, cell) ? Status::success : Status::failure;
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

} // namespace

void add_leaves(Registry& registry) {
    registry.add<Always<Status::success>>("AlwaysSuccess", "Succeeds");
    registry.add<Always<Status::failure>>("AlwaysFailure", "Fails");
    registry.add<Wait>("Wait", "Succeeds after some seconds");
    registry.add<Sleep>("Sleep", "Succeeds after some milliseconds");
    registry.add<SetBlackboard>("SetBlackboard", "Writes a key");
    registry.add<UnsetBlackboard>("UnsetBlackboard", "Unsets a key");
}

} // namespace troupe::brain::detail

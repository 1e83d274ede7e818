// The nodes that send and read messages.
#include "messages.h"

namespace troupe::brain::detail {
namespace {

struct Send {
    In<Name> message{};
    In<EntityId> to{};
    AnyIn value{};

    void fields(auto& f) {
        f("message", message, Help{"Its topic"});
        f("to", to, Optional{}, Help{"Who gets it, in the next tick; by default the agent itself, at once"});
        f("value", value, Optional{}, Help{"Anything that goes with it"});
    }
    Status tick(Context& context) const {
        const std::optional<Name> topic = context.get(message);
        const std::optional<EntityId> recipient = context.get(to);
        if (!topic || (to.given() && !recipient)) return Status::failure;
        const Message letter{.topic = *topic, .sender = context.self(), .value = context.get(value)};
        recipient ? context.outlet().send(*recipient, letter) : context.post(letter);
        return Status::success;
    }
};

struct Receive : Reading {
    static constexpr Structure structure = leaf_structure(Role::receiver);

    bool wait = false;
    In<float> max_age{};

    void fields(auto& f) {
        Reading::fields(f);
        f("wait", wait, Help{"Whether to run until there is one, instead of failing"});
        f("max_age", max_age, Optional{}, any_seconds, Help{"Seconds; older ones are thrown away"});
    }
    Status tick(Context& context) const {
        const Inbox inbox{Runner::of(context).brain()};
        const Tick oldest = context.now() - context.ticks(context.get(max_age).value_or(infinity));
        for (Letter& letter : inbox.letters()) {
            if (letter.topic != topic.index || std::exchange(letter.is_taken, true) || letter.sent < oldest) continue;
            unpack(context, inbox.message(letter));
            return Status::success;
        }
        return wait ? Status::running : Status::failure;
    }
    static Tick next_event(Context& /*context*/) { return never; }
};

struct WaitFor : Reading {
    using State = Listener;

    static void start(Context& context, State& state) { state = context.listen(); }
    Status tick(Context& context, State& state) const {
        const std::optional<Message> message = context.hear(state, topic);
        if (message) unpack(context, *message);
        return message ? Status::success : Status::running;
    }
    static Tick next_event(Context& /*context*/) { return never; }
};

} // namespace

void add_messages(Registry& registry) {
    registry.add<Send>("Send", "Sends a message to another agent, or to itself");
    add_known_leaf<Receive>(registry, "Receive", "Takes the oldest unread message on a topic out of the inbox");
    registry.add<WaitFor>("WaitFor", "Succeeds when a new message on a topic arrives");
    add_part<Reaction>(registry, "On", "Stands beside a tree's root, and sets keys when a message arrives");
}

} // namespace troupe::brain::detail

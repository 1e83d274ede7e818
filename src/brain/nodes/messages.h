// The node that acts on a message as it arrives.
#pragma once

#include "builtin.h"

namespace troupe::brain::detail {

/// The ports through which a node takes in a message.
struct Reading {
    Topic topic{};
    AnyOut value{};
    Out<EntityId> sender{};

    void fields(auto& f) {
        f("message", topic, Help{"Its topic"});
        f("value", value, Optional{}, Help{"Gets the message's value; is unset if that is of another type"});
        f("sender", sender, Help{"Gets who sent it"});
    }
    void unpack(Context& context, const Message& message) const {
        if (!context.set(value, message.value)) context.set(value, {});
        context.set(sender, message.sender);
    }
};

struct Reaction : Reading {
    static constexpr Structure structure = leaf_structure(Role::reaction);

    Expression code{};

    void fields(auto& f) {
        Reading::fields(f);
        f("do", code, Optional{}, Help{"Runs afterwards"});
    }
    void react(Context& context, const Message& message) const {
        unpack(context, message);
        context.evaluate(code);
    }
};

} // namespace troupe::brain::detail

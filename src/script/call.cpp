#include "call.h"

#include <algorithm>

namespace troupe::script {

using Kind = Deed::Kind;

const Slot* Call::find(std::string_view name) const {
    const auto found = std::ranges::find(surface.slots, name, &Slot::name);
    return found != surface.slots.end() ? &*found : nullptr;
}

brain::Cell Call::read(const Slot& slot) const {
    const auto written = std::ranges::find(deeds_, &slot, &Deed::slot);
    if (written != deeds_.end()) return written->value;
    return context.get(slot.port);
}

bool Call::add(const Deed& deed) {
    if (deed.slot != nullptr) std::erase_if(deeds_, [&](const Deed& earlier) { return earlier.slot == deed.slot; });
    deeds_.push_back(deed);
    return deeds_.size() <= max_deeds;
}

bool Call::has_set_off() const { return std::ranges::count(deeds_, Kind::move, &Deed::kind) > 0; }

void Call::commit() const {
    context.random() = random;
    nodes::Actor* const actor = nodes::Actor::of(context);
    for (const Deed& deed : deeds_) {
        const brain::Message message{deed.text, context.self(), deed.value};
        switch (deed.kind) {
        case Kind::write: context.set(deed.slot->port, deed.value); break;
        case Kind::log: context.outlet().log(deed.text); break;
        case Kind::state: context.outlet().set_state(deed.text); break;
        case Kind::send:
            deed.other == context.self() ? context.post(message) : context.outlet().send(deed.other, message);
            break;
        default:
            if (actor != nullptr) act(deed, *actor);
        }
    }
}

void Call::act(const Deed& deed, nodes::Actor& actor) const {
    switch (deed.kind) {
    case Kind::broadcast: actor.broadcast({deed.text, context.self(), deed.value}, deed.audience, deed.amount); break;
    case Kind::tell_host: actor.forget_task(actor.start_task(deed.text, deed.value.as<brain::Name>())); break;
    case Kind::noise: actor.make_noise(deed.amount); break;
    case Kind::move: actor.move_to({.goal = deed.value.as<Vec3>(), .speed = deed.amount, .tolerance = 0.3f}); break;
    case Kind::face: actor.face(deed.value.as<Vec3>()); break;
    default: actor.stop(); break;
    }
}

} // namespace troupe::script

#include "run/watch.h"

#include "io/console.h"

#include <fmt/core.h>

namespace troupe::cli {
namespace {

constexpr std::size_t max_lines = 10; // Of one kind, in one tick.

} // namespace

void Watch::follow() {
    const Events events = world_->events();
    for (const auto& [kind, list] :
         {std::pair{"is in", events.states}, {"logs", events.logs}, {"shows", events.notices}}) {
        for (const TextEvent& event : list.first(std::min(list.size(), max_lines)))
            print_aside(fmt::format("{:8.2f} s  {} {} '{}'\n", world_->time(), printable(world_->name(event.agent)),
                                    kind, printable(event.text)));
    }
    metronome_.wait(world_->tick_rate());
    reloader_.follow();
}

} // namespace troupe::cli

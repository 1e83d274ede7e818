// The closing words of a run.
#pragma once

#include "run/tally.h"

#include <troupe/play/game.h>

#include <string>

namespace troupe::cli {

/// The living, and the fighters who have died.
std::size_t cast_size(const World& world);

struct Summary {
    const World* world = nullptr;
    const Tally* tally = nullptr;
    const TickTimes* times = nullptr;
    std::vector<play::Figure> figures{};
    std::optional<Description> described{}; ///< An agent's whole state, with its name.

    std::string as_json() const;
    std::string for_people() const;
};

} // namespace troupe::cli

// What the page's menu offers.
#pragma once

#include "options.h"

#include <troupe/inspect/inspector.h>

#include <games/games.h>

namespace troupe::cli {

/// One entry of the menu, with the options of each of its modes.
struct Entry {
    inspect::Offer offer;
    std::vector<MatchOptions> modes{};
    std::vector<games::Mode> difficulties{};

    MatchOptions options_of(const inspect::Choice& choice) const {
        MatchOptions options = modes[choice.mode];
        if (!difficulties.empty())
            std::ranges::copy(difficulties[choice.difficulty].overrides, std::back_inserter(options.overrides));
        return options;
    }

    void add(std::string_view mode, MatchOptions options) {
        offer.modes.emplace_back(mode);
        modes.push_back(std::move(options));
    }
};

/// `game` is empty for a scenario that is none.
Entry entry_of(const MatchOptions& options, std::string_view game);

} // namespace troupe::cli

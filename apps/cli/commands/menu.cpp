#include "commands/menu.h"

#include "commands/match.h"

namespace troupe::cli {

Entry entry_of(const MatchOptions& options, std::string_view game) {
    const games::Listing listing = games::listing_of(game);
    Entry entry{{title_of(options), std::string{listing.summary}}};
    entry.difficulties = listing.difficulties;
    for (const games::Mode& difficulty : listing.difficulties) entry.offer.difficulties.emplace_back(difficulty.name);
    for (const games::Mode& mode : listing.modes) {
        MatchOptions chosen = options;
        chosen.overrides.insert(chosen.overrides.end(), mode.overrides.begin(), mode.overrides.end());
        chosen.load.clear();
        entry.add(mode.name, std::move(chosen));
    }
    if (!entry.modes.empty()) return entry;
    entry.offer.summary = "Your scenario. Watch it, walk about unnoticed, or come as everybody's enemy.";
    for (const auto& [name, visitor] :
         {std::pair{"Watch", Visitor::none}, {"Walk about", Visitor::neutral}, {"Intrude", Visitor::hostile}}) {
        entry.add(name, options);
        entry.modes.back().visitor = visitor;
    }
    return entry;
}

} // namespace troupe::cli

#include "sizes.h"

#include "survey.h"

namespace troupe::bake {

std::vector<OtherSize> other_sizes(const BakeDef& def) {
    std::vector<OtherSize> sizes;
    for (const ProfileDef& profile : def.profiles) {
        const AgentSize agent = def.agent.of(profile);
        const auto has_it = [&](const OtherSize& size) { return size.def.agent == agent; };
        if (agent == def.agent || std::ranges::any_of(sizes, has_it)) continue;
        BakeDef& own = sizes.emplace_back(OtherSize{profile.name, def}).def;
        own.agent = agent;
        own.cell = lay_cells(def, {}).cell;
        own.cover = false;
        // One who is lower than a crouch has no low ground.
        if (own.crouch_height >= agent.height) own.crouch_height.reset();
    }
    return sizes;
}

} // namespace troupe::bake

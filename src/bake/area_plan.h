// The areas of a bake, gathered from its def, from names in the level, and from the built-in conventions.
#pragma once

#include <troupe/bake/bake.h>

#include <optional>
#include <span>
#include <vector>

namespace troupe::bake {

struct AreaVolume {
    Volume volume{};
    AreaId area = AreaId::ground;
};

/// What a material makes of the ground. Of two in one place, the higher rank wins; 0 marks nothing.
struct Paint {
    std::uint8_t rank = 0;
    AreaId area = AreaId::ground;
};

struct AreaPlan {
    std::vector<AreaDef> defs{};       ///< The first is "ground".
    std::vector<AreaVolume> volumes{}; ///< A later one wins.
    std::vector<Paint> paints{};       ///< For each of the level's materials; empty if none marks anything.

    std::optional<AreaId> find(std::string_view name) const;
};

/// `drawn` are the level's `nav_area` volumes.
AreaPlan plan_areas(const Level& level, std::span<const Volume> drawn, const BakeDef& def, Report& report);

/// The def's profiles, and the built-in ones for which the tiles have ground.
std::vector<ProfileDef> profiles_for(const AreaPlan& plan, const BakeDef& def, std::span<const TileDef> tiles);

} // namespace troupe::bake

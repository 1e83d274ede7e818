// What the land is made of. The scenario's areas and the page's colours go by these names.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace troupe::games::village {

enum class Material : std::uint8_t {
    grass,
    meadow,
    forest,
    rock,
    sand,
    field,
    road,
    plank,
    stone,
    plaster,
    timber,
    thatch,
    floor,
    threshold,
    bark,
    leaves,
    linen,
    iron,
    cloth,
    ember
};

constexpr std::array<std::string_view, 20> enum_names(Material /*material*/) {
    return {"grass",  "meadow", "forest", "rock",      "sand", "field",  "road",  "plank", "stone", "plaster",
            "timber", "thatch", "floor",  "threshold", "bark", "leaves", "linen", "iron",  "cloth", "ember"};
}

} // namespace troupe::games::village

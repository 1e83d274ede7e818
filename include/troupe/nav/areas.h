// Kinds of ground, and what each kind of agent pays to cross them.
#pragma once

#include <troupe/core/fields.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// An index in a mesh's areas. Edits only add areas, so it holds in every later version.
enum class AreaId : std::uint8_t { ground = 0 };
/// An index in a mesh's profiles, which likewise holds in every later version.
enum class ProfileId : std::uint8_t { standard = 0 };

inline constexpr std::size_t max_areas = 64;
inline constexpr std::size_t max_profiles = 16;
inline constexpr Range any_cost{0.01f, 1000.0f};

/// A kind of ground or of link. Every mesh has the area "ground".
struct AreaDef {
    std::string name{};
    float cost = 1;
    bool closed = false;

    bool operator==(const AreaDef&) const = default;
    void fields(auto& f) {
        f("name", name);
        f("cost", cost, any_cost, Help{"What a metre of it counts as; below 1 it attracts paths"});
        f("closed", closed, Help{"Only a profile that gives it a cost may enter it"});
    }
};

struct AreaCost {
    std::string area{};
    float cost = 1;

    bool operator==(const AreaCost&) const = default;
    void fields(auto& f) {
        f("area", area);
        f("cost", cost, any_cost, Help{"What a metre of it counts as"});
    }
};

/// How one kind of agent differs from the areas' own costs. Every mesh has the profile "standard".
struct ProfileDef {
    std::string name{};
    std::vector<AreaCost> costs{}; ///< A cost also opens an area that is closed.
    std::vector<std::string> closed{};
    /// Either of these gives it a navmesh of its own within the mesh, which has to be baked with it.
    std::optional<float> radius{};
    std::optional<float> height{};

    bool operator==(const ProfileDef&) const = default;
    void fields(auto& f) {
        f("name", name);
        f("costs", costs, Help{"Areas that cost it something else, or that are open to it alone"});
        f("closed", closed, Help{"Areas that it may not enter"});
        f("radius", radius, Range{0.01f, 50.0f}, Help{"Metres that it keeps from walls, if not the navmesh's"});
        f("height", height, Range{0.05f, 100.0f}, Help{"Metres of headroom that it needs, if not the navmesh's"});
    }
};

} // namespace troupe

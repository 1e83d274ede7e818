// One version of a navmesh. Its larger parts are shared pointers, so that two versions share all that does not differ.
#pragma once

#include "indexed.h"
#include "mesh.h"

#include <troupe/nav/detail/carve.h>

#include <memory>
#include <string_view>
#include <vector>

namespace troupe::nav {

/// What is known of a place in the grid without a look at its tile.
struct TileSlot {
    std::uint64_t source_hash = 0;        ///< Of the tile as it was given; 0 if it is bare.
    std::uint64_t shape_hash = 0;         ///< Of the tile as it is now, cut and joined.
    AreaSet areas = 0;                    ///< Of its own polygons.
    std::shared_ptr<const TileDef> uncut; ///< The tile as it was given, while obstacles lie on it.
    Bounds bounds;
    std::uint32_t bytes = 0;
    std::uint16_t polygons = 0;
    bool is_loaded = true;
};

struct Link {
    /// An end has no polygon where it found no ground.
    struct Crossing {
        Location from;
        Location to;
        float length = 0;         ///< Metres that it counts as.
        bool awaits_tile = false; ///< An end lies on a tile that is not loaded.
    };

    LinkDef def;
    std::uint64_t hash = 0;
    AreaId area = AreaId::ground;
    std::array<Block, 2> tiles; ///< In which its two ends look for ground.
    std::vector<Crossing> crossings;
};

struct Obstacle {
    ObstacleDef def;
    std::uint64_t hash = 0;
    Footprint footprint;
    Block tiles;
};

/// Sorted by name.
template <class Feature>
using Features = std::vector<std::shared_ptr<const Feature>>;

inline constexpr auto name_of_feature = [](const auto& feature) { return std::string_view{feature->def.name}; };

/// The index of a feature, if there is one of that name.
template <class Feature>
std::optional<std::size_t> find_feature(const Features<Feature>& features, std::string_view name) {
    const auto found = std::ranges::lower_bound(features, name, {}, name_of_feature);
    if (found == features.end() || (*found)->def.name != name) return std::nullopt;
    return found - features.begin();
}

inline float easting_of(const CoverPoint& point) { return point.position.x; }
inline std::string_view name_of_marker(const Marker& marker) { return marker.name; }
using Cover = Indexed<CoverPoint, easting_of>;
using Markers = Indexed<Marker, name_of_marker>;

/// What an edit changes, and all else follows from.
struct Contents {
    TileGrid grid;
    Lattice lattice;
    AgentSize agent;
    std::vector<std::shared_ptr<const Tile>> tiles; ///< Row after row; null where there is no ground.
    std::vector<TileSlot> slots;

    std::vector<AreaDef> areas{{.name = "ground"}};
    std::vector<ProfileDef> profiles{{.name = "standard"}};
    Features<Link> links;
    Features<Obstacle> obstacles;
    std::shared_ptr<const Cover> cover = std::make_shared<const Cover>();
    std::uint64_t cover_hash = 0;
    std::shared_ptr<const Markers> markers = std::make_shared<const Markers>();
    std::shared_ptr<const Geometry> geometry;
    std::uint8_t size = 0; ///< Its number among the mesh's sizes of agent.

    /// With every area open.
    Surface surface() const { return {grid, tiles, 0, lattice, agent}; }
    /// Equal for meshes whose tiles fit each other.
    std::uint64_t layout_hash() const;
    TileDef source_of(std::uint32_t tile) const;
    bool is_loaded(LatticePoint point) const;
};

/// The parts and touches of all tiles side by side, so that labelling islands after an edit need not visit each tile.
struct Topology {
    std::vector<std::uint32_t> first_part{0}; ///< For each tile, and one more.
    std::vector<std::uint32_t> first_touch{0};
    std::vector<Part> parts;
    std::vector<Touch> touches;

    std::span<const Part> parts_of(std::uint32_t tile) const {
        return std::span{parts}.subspan(first_part[tile], first_part[tile + 1] - first_part[tile]);
    }
    std::span<const Touch> touches_of(std::uint32_t tile) const {
        return std::span{touches}.subspan(first_touch[tile], first_touch[tile + 1] - first_touch[tile]);
    }
};

struct Version;

/// The ground for one size of agent.
struct Ground : Contents {
    Topology topology;
    const Version* whole = nullptr;
};

/// Its meshes refer to it, so it stays where it was made.
struct Version {
    /// Takes from `earlier`, which may be null, the cells of the hierarchies that are the same.
    Version(std::vector<Contents> contents, const Version* earlier, Scheduler* scheduler);
    Version(const Version&) = delete;
    Version& operator=(const Version&) = delete;
    ~Version() = default;

    /// Equal for meshes whose tiles fit each other.
    std::uint64_t layout_hash() const;

    std::vector<Ground>
        grounds; ///< For each size of agent, the mesh's own first. Only their tiles and links' ends differ.
    std::vector<Mesh> meshes;     ///< For each profile.
    std::optional<Mesh> all_open; ///< Only if the standard profile has closed areas.
    std::uint64_t fingerprint = 0;
};

/// One more value in a hash. The order matters.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    const std::uint64_t stirred = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9 + value + 0x9e3779b97f4a7c15;
    return (stirred ^ stirred >> 32) * 0x94d049bb133111eb;
}

} // namespace troupe::nav

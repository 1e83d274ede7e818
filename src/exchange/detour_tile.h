// The bytes of Detour's files, and one tile of them. The layouts are those that DetourNavMesh.h documents.
#pragma once

#include "loose_mesh.h"

#include <troupe/core/bytes.h>

#include <bit>

namespace troupe::exchange {

constexpr std::uint32_t magic_of(std::string_view letters) {
    std::uint32_t magic = 0;
    for (const char letter : letters) magic = magic << 8U | static_cast<std::uint8_t>(letter);
    return magic;
}

inline constexpr std::uint32_t tile_magic = magic_of("DNAV");

/// Numbers at offsets, in either byte order. Beyond the end they are zero.
struct Numbers {
    ByteView bytes{};
    bool big_endian = false;

    std::uint32_t whole(std::size_t offset, std::size_t size) const {
        if (offset > bytes.size() || size > bytes.size() - offset) return 0;
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < size; ++i) {
            value = value << 8U | std::to_integer<std::uint32_t>(bytes[offset + (big_endian ? i : size - 1 - i)]);
        }
        return value;
    }
    std::uint32_t u8(std::size_t offset) const { return whole(offset, 1); }
    std::uint32_t u16(std::size_t offset) const { return whole(offset, 2); }
    std::uint32_t u32(std::size_t offset) const { return whole(offset, 4); }
    float real(std::size_t offset) const { return std::bit_cast<float>(u32(offset)); }
    Vec3 point(std::size_t offset) const { return {real(offset), real(offset + 4), real(offset + 8)}; }
};

/// What a polygon or an off-mesh connection is marked with.
struct DetourMarks {
    std::uint8_t area = 0; ///< Below 64.
    bool has_flags = false;
};

struct DetourConnection {
    LinkDef link{}; ///< With no name or area yet.
    std::uint32_t user_id = 0;
    DetourMarks marks{};
};

struct DetourTile {
    /// Column, row and layer.
    std::array<std::uint32_t, 3> place{};
    AgentSize agent{};
    float cell = 0; ///< The side of the voxels that it was built from; 0 if it does not say.
    /// Neighbours are indices in this list. An off-mesh connection is a polygon with no corners.
    std::vector<LoosePolygon> polygons{};
    std::vector<DetourMarks> marks{}; ///< For each polygon.
    std::vector<DetourConnection> connections{};
};

/// What to tell of data that starts as Detour's does, but is laid out otherwise.
inline constexpr std::string_view foreign_layout =
    "the file is damaged, or is from a changed Detour such as Unreal Engine's, which Troupe does not read: export the "
    "level's geometry and bake that";

/// `data` is exactly one tile.
Result<DetourTile> read_detour_tile(Numbers data);

} // namespace troupe::exchange

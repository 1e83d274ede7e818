// The air in which a flyer fits, and paths through it.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/math.h>
#include <troupe/core/result.h>
#include <troupe/nav/flight_def.h>
#include <troupe/nav/path.h>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>

namespace troupe {

namespace nav::flight {
struct Space;
}

/// The outcome of flying in a straight line.
struct FlightHit {
    Vec3 end{}; ///< The target, or a clear point just before the obstacle; the start, if that is not clear.
    bool blocked = false;
    float fraction = 1; ///< Of the way from the start to the target, at `end`.
    Vec3 normal{};      ///< Of the cell that was met, so along an axis; zero if none was, or the start is not clear.
};

struct FlightStats {
    std::size_t boxes = 0; ///< Of free air.
    std::size_t islands = 0;
    double volume = 0;      ///< Cubic metres of free air.
    std::size_t memory = 0; ///< Bytes when loaded.
    Bounds bounds{};        ///< Nothing outside is clear.
};

/// Where the centre of a spherical body may be. Every point and ray stands for that whole body.
/// Immutable, cheap to copy, and safe to use from any number of threads. No query allocates, except for an error.
class FlightVolume {
public:
    /// A volume with no air.
    FlightVolume();

    /// Checks the tree, links the boxes and labels the islands.
    static Result<FlightVolume> build(const FlightVolumeDef& def);
    /// From the bytes of a `.fly` file.
    static Result<FlightVolume> load(ByteView file);
    /// Reads a `.fly` file.
    static Result<FlightVolume> open(std::string_view path);
    /// Whether a file begins like a `.fly` file. It may still be damaged.
    static bool recognizes(ByteView file);
    /// The bytes of a `.fly` file: always the same for the same volume.
    Bytes save() const;

    bool empty() const { return stats().boxes == 0; }
    const FlightStats& stats() const;
    /// Of the body, in metres.
    float radius() const;
    /// Metres a cell.
    float cell() const;
    /// Differs between volumes whose air differs.
    std::uint64_t fingerprint() const;
    /// Every box of free air, with its island, for drawing and tools.
    void for_each_box(FunctionRef<void(const Bounds& box, std::uint32_t island)> visit) const;

    /// How far a point may lie from free air and still snap to it, in metres.
    float reach() const { return snap_reach + radius(); }
    /// The point itself if it is clear, else a clear one close by, within `reach` metres. The air over a floor wins
    /// over the air under it.
    std::optional<Vec3> locate(Vec3 point, float reach) const;
    std::optional<Vec3> locate(Vec3 point) const { return locate(point, reach()); }
    /// Like locate(), with an error that tells where the nearest air is.
    Result<Vec3> snap(Vec3 point) const;

    /// Whether the body is known to fit at a point. Within two cells of touching something, the answer may be no.
    bool is_clear(Vec3 point) const { return is_clear(point, point); }
    /// Whether it fits all along a straight line.
    bool is_clear(Vec3 from, Vec3 to) const;
    /// Sweeps the body towards a point, until it meets an obstacle or the volume's bounds.
    FlightHit ray_cast(Vec3 from, Vec3 to) const;

    /// The island that a point snaps to. Places are connected exactly if they share one. Islands are numbered by
    /// volume, from 0 for the largest.
    std::optional<std::uint32_t> island(Vec3 point) const;
    /// Cubic metres; 0 if there is no such island.
    double island_volume(std::uint32_t island) const;

private:
    friend class FlightPathFinder;
    explicit FlightVolume(std::shared_ptr<const nav::flight::Space> space) : space_(std::move(space)) {}

    std::shared_ptr<const nav::flight::Space> space_;
};

/// The span belongs to the FlightPathFinder, and is valid until its next search.
struct FlightPath {
    PathStatus status = PathStatus::off_mesh; ///< `off_mesh` if an end is beyond the volume's reach().
    std::span<const Vec3> points{}; ///< From the start to the end. The line between any two in a row is clear.
    std::uint32_t work = 0;         ///< Boxes that the search visited.

    /// Metres along the points.
    float length() const;
};

/// The scratch memory of searches in one volume. Use one for each thread. It allocates only when a search is larger
/// than any before it.
class FlightPathFinder {
public:
    explicit FlightPathFinder(FlightVolume volume,
                              std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    FlightPathFinder(FlightPathFinder&&) noexcept;
    FlightPathFinder& operator=(FlightPathFinder&&) noexcept;
    ~FlightPathFinder();

    /// Snaps both ends to free air, and finds a short way between them, with corners rounded where there is room.
    FlightPath find(Vec3 from, Vec3 to);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe

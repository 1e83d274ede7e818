// Finds the places along walls where the level stops shots, by casting level rays at it from the ground up.
#include "cover.h"

#include <array>

namespace troupe::bake {
namespace {

constexpr float usual_spacing = 1.5f; ///< Metres between points, unless the agent is too wide for that.
constexpr int rungs = 16;             ///< Rays over the agent's height. Those up to half of it must all be stopped.
constexpr float min_alignment = 0.8f; ///< The cosine of the sharpest bend within one stretch of cover.

/// Metres within which a shot must be stopped.
float depth_of(const Grid& grid) { return stride_of(grid) + std::max(grid.agent.height / 3, stride_of(grid)); }
float side_step(const Grid& grid) { return 3 * stride_of(grid); }

class CoverFinder {
public:
    CoverFinder(const Scenery& scenery, const NavMesh& mesh, const Grid& grid)
        : scenery_(scenery),
          mesh_(mesh),
          grid_(grid),
          spacing_(std::max(usual_spacing, 3 * grid.agent.radius)),
          rung_(grid.agent.height / rungs) {}

    void follow(const Rim& rim) {
        const std::span stations{rim.stations};
        for (std::size_t first = 0; first < stations.size();) {
            std::size_t end = first;
            while (end < stations.size() &&
                   (end == first || dot(stations[end].outward, stations[end - 1].outward) > min_alignment) &&
                   is_covered(stations[end])) {
                ++end;
            }
            if (end > first) {
                // Where the cover goes on in the next tile, the two share the space at the border.
                const bool goes_left = !rim.is_loop && first == 0 && !is_open(stations[first], -1);
                const bool goes_right = !rim.is_loop && end == stations.size() && !is_open(stations[end - 1], 1);
                spread(stations.subspan(first, end - first), goes_left, goes_right);
            }
            first = std::max(end, first + 1);
        }
    }

    std::vector<CoverPoint> take() { return std::move(points_); }

private:
    bool stops(Vec3 feet, Vec2 facing, float height, float depth) const {
        const Vec3 muzzle = feet + Vec3{0, height, 0};
        return scenery_.blocks(muzzle, muzzle + lift(facing * depth));
    }

    /// Across the body's width, so that neither a pole nor a slatted fence passes.
    bool stops_all(const Station& station, float height) const {
        constexpr std::array offsets{-0.8f, 0.8f, 0.0f, -0.4f, 0.4f, -0.6f, -0.2f, 0.2f, 0.6f};
        return std::ranges::all_of(offsets, [&](float offset) {
            const Vec3 feet = station.position + lift(right_of(station.outward) * (offset * grid_.agent.radius));
            return stops(feet, station.outward, height, depth_of(grid_));
        });
    }

    bool is_covered(const Station& station) const {
        for (int rung = rungs / 2; rung > 0; --rung) {
            if (!stops_all(station, static_cast<float>(rung) * rung_ - rounding)) return false;
        }
        return true;
    }

    float height_covered(const Station& station) const {
        int rung = rungs / 2;
        while (rung < rungs && stops_all(station, static_cast<float>(rung + 1) * rung_ - rounding)) ++rung;
        if (rung == rungs) return grid_.agent.height;
        float height = static_cast<float>(rung) * rung_;
        for (const float part : {0.5f, 0.25f, 0.125f}) {
            if (stops_all(station, height + part * rung_)) height += part * rung_;
        }
        return height;
    }

    /// `side` is 1 for the right, and -1 for the left. The step leans back a little, to stay off the wall.
    bool is_open(const Station& station, float side) const {
        const Vec2 step = (right_of(station.outward) * side - station.outward * 0.1f) * side_step(grid_);
        const WalkHit walk = mesh_.ray_cast(station.location, station.position + lift(step));
        const float eye = rung_ * rungs / 2 - rounding;
        return !walk.blocked && !stops(mesh_.position(walk.end), station.outward, eye, 2 * depth_of(grid_));
    }

    /// Puts points evenly along a stretch of covered stations, from end to end.
    void spread(std::span<const Station> stretch, bool goes_left, bool goes_right) {
        std::vector<float> along{0};
        for (std::size_t i = 1; i < stretch.size(); ++i)
            along.push_back(along.back() + distance(stretch[i - 1].position, stretch[i].position));
        const float start = goes_left ? spacing_ / 2 : 0;
        const float end = along.back() - (goes_right ? spacing_ / 2 : 0);
        const int gaps = std::max(0, round_down((end - start) / spacing_ + 0.5f));
        for (int i = 0; i <= gaps; ++i) {
            const float alone = goes_left == goes_right ? 0.5f : (goes_left ? 1.0f : 0.0f);
            const float share = gaps > 0 ? static_cast<float>(i) / static_cast<float>(gaps) : alone;
            const auto miss = [&](float place) { return std::abs(place - start - (end - start) * share); };
            const Station& station = stretch[std::ranges::min_element(along, {}, miss) - along.begin()];
            points_.push_back({station.position, lift(station.outward), height_covered(station), is_open(station, -1),
                               is_open(station, 1)});
        }
    }

    const Scenery& scenery_;
    const NavMesh& mesh_;
    const Grid& grid_;
    float spacing_;
    float rung_;
    std::vector<CoverPoint> points_;
};

} // namespace

float cover_reach(const Grid& grid) { return side_step(grid) + 2 * depth_of(grid); }

std::vector<CoverPoint> find_cover(const Scenery& scenery, const NavMesh& mesh, std::span<const Rim> rims,
                                   const Grid& grid) {
    CoverFinder finder{scenery, mesh, grid};
    for (const Rim& rim : rims) finder.follow(rim);
    return finder.take();
}

} // namespace troupe::bake

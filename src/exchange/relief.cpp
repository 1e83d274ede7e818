// From the triangles that give a polygon's true shape to a height patch.
#include "pieces.h"

#include <algorithm>

namespace troupe::exchange {
namespace {

constexpr float tolerance = 0.05f; // Metres.
constexpr int max_divisions = 32;
constexpr float steepest_run_out =
    1.5f; // Of the ground's continuation beyond a triangle, as a thin one's slope is wild.

// A height function made of triangles. Beyond them, the nearest one goes on.
class Surface {
public:
    void add(const Triangle& triangle) {
        const Vec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        if (std::abs(normal.y) > 1e-4f * length(normal)) facets_.push_back({triangle, flat(normal) * (-1 / normal.y)});
    }
    bool empty() const { return facets_.empty(); }

    float height(Vec2 at) const {
        float best_distance = infinity;
        float best = 0;
        for (const Facet& facet : facets_) {
            if (facet.covers(at)) return facet.corners[0].y + dot(at - flat(facet.corners[0]), facet.slope);
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 from = facet.corners[i];
                const Vec3 edge = facet.corners[(i + 1) % 3] - from;
                const float share = dot(at - flat(from), flat(edge)) / length_squared(flat(edge));
                const Vec3 nearest = from + edge * std::clamp(share, 0.0f, 1.0f);
                const Vec2 offset = at - flat(nearest);
                if (!(length_squared(offset) < best_distance)) continue;
                best_distance = length_squared(offset);
                best = nearest.y + dot(offset, clamp_length(facet.slope, steepest_run_out));
            }
        }
        return best;
    }

    // The corners, the middles of the edges and the centres.
    void add_landmarks(std::vector<Vec2>& points) const {
        for (const Facet& facet : facets_) {
            const auto [a, b, c] = facet.corners;
            for (const Vec3 point :
                 {a, b, c, (a + b) * 0.5f, (b + c) * 0.5f, (c + a) * 0.5f, (a + b + c) * (1.0f / 3)}) {
                points.push_back(flat(point));
            }
        }
    }

private:
    struct Facet {
        Triangle corners;
        Vec2 slope;

        bool covers(Vec2 at) const {
            const auto turn = [&](int from, int to) { return cross(flat(corners[from]) - at, flat(corners[to]) - at); };
            const auto [least, most] = std::minmax({turn(0, 1), turn(1, 2), turn(2, 0)});
            return least > 0 || most < 0;
        }
    };

    std::vector<Facet> facets_;
};

// Points are in metres from the low corner of the piece's box, which keeps floats precise.
class Fitter {
public:
    Fitter(const Piece& piece, std::span<const Triangle> relief, const Frame& frame)
        : low_(piece.corners[0].at), high_(low_), unit_(static_cast<float>(frame.unit)) {
        for (const Corner& corner : piece.corners) {
            low_ = {std::min(low_.x, corner.at.x), std::min(low_.z, corner.at.z)};
            high_ = {std::max(high_.x, corner.at.x), std::max(high_.z, corner.at.z)};
        }
        for (Triangle triangle : relief) {
            for (Vec3& corner : triangle) {
                corner.x = static_cast<float>(corner.x - (frame.x + low_.x * frame.unit));
                corner.z = static_cast<float>(corner.z - (frame.z + low_.z * frame.unit));
            }
            ground_.add(triangle);
        }
        const auto point_of = [&](std::size_t i) {
            return lift((piece.corners[i].at - low_) * unit_, piece.corners[i].height);
        };
        for (std::size_t i = 2; i < piece.corners.size(); ++i) fan_.add({point_of(0), point_of(i - 1), point_of(i)});

        std::vector<Vec2> points;
        ground_.add_landmarks(points);
        std::erase_if(points, [&](Vec2 point) {
            constexpr float margin = 1e-3f;
            for (std::size_t i = 0; i < piece.corners.size(); ++i) {
                const Vec2 along = normalized(piece.after(i).at - piece.corners[i].at);
                if (cross(along, point - flat(point_of(i))) < -margin) return true;
            }
            return false;
        });
        fan_.add_landmarks(points);
        for (const Vec2 point : points) probes_.push_back(lift(point, ground_.height(point)));
    }

    std::optional<HeightPatchDef> fit() const {
        if (ground_.empty() || fan_.empty()) return std::nullopt;
        float min_error = error_of([&](Vec2 at) { return fan_.height(at); });
        std::optional<HeightPatchDef> best;
        for (int divisions = 2; divisions <= max_divisions && min_error > tolerance; divisions *= 2) {
            HeightPatchDef patch = sample(divisions);
            const float error = error_of([&](Vec2 at) { return height_in(patch, at); });
            if (error >= min_error) continue;
            min_error = error;
            best = std::move(patch);
        }
        return best;
    }

private:
    float error_of(const auto& height_at) const {
        float error = 0;
        for (const Vec3 probe : probes_) error = std::max(error, std::abs(height_at(flat(probe)) - probe.y));
        return error;
    }

    HeightPatchDef sample(int divisions) const {
        const std::int32_t spacing = std::max(high_.x - low_.x, high_.z - low_.z) / divisions + 1;
        const std::int32_t columns = (high_.x - low_.x) / spacing + 2;
        const std::int32_t rows = (high_.z - low_.z) / spacing + 2;
        std::vector<float> heights;
        for (std::int32_t i = 0; i < columns * rows; ++i) {
            const LatticePoint offset{i % columns * spacing, i / columns * spacing};
            const float height = ground_.height((offset - LatticePoint{}) * unit_);
            heights.push_back(std::clamp<float>(height, -farthest, farthest));
        }
        HeightPatchDef patch{low_, spacing, static_cast<std::uint16_t>(columns), std::ranges::min(heights)};
        for (const float height : heights) {
            const float steps = std::round((height - patch.base) / HeightPatchDef::sample_step);
            patch.samples.push_back(static_cast<std::uint16_t>(std::min(steps, 65535.0f)));
        }
        return patch;
    }

    float height_in(const HeightPatchDef& patch, Vec2 at) const {
        const std::size_t columns = patch.columns;
        const std::size_t rows = patch.samples.size() / columns;
        const Vec2 place = at * (1 / (static_cast<float>(patch.spacing) * unit_));
        const auto column = static_cast<std::size_t>(std::clamp(place.x, 0.0f, static_cast<float>(columns - 2)));
        const auto row = static_cast<std::size_t>(std::clamp(place.z, 0.0f, static_cast<float>(rows - 2)));
        const auto blend = [](float a, float b, float share) { return a + (b - a) * share; };
        const auto in_row = [&](std::size_t r) {
            return blend(patch.samples[r * columns + column], patch.samples[r * columns + column + 1],
                         place.x - static_cast<float>(column));
        };
        return patch.base +
               blend(in_row(row), in_row(row + 1), place.z - static_cast<float>(row)) * HeightPatchDef::sample_step;
    }

    LatticePoint low_;
    LatticePoint high_;
    float unit_;
    Surface ground_;
    Surface fan_;
    std::vector<Vec3> probes_; // Points of the true ground, by which a fit is judged.
};

} // namespace

std::optional<HeightPatchDef> fit_patch(const Piece& piece, std::span<const Triangle> relief, const Frame& frame) {
    return relief.empty() ? std::nullopt : Fitter{piece, relief, frame}.fit();
}

} // namespace troupe::exchange

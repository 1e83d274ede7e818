// Places and the ground under them, each small enough for one cell of a spreadsheet.
#pragma once

#include <troupe/core/math.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {
class NavMesh;
}

namespace troupe::cli {

/// `(x z) (x z)`, to 10 cm. Too many for a cell are thinned evenly.
std::string places_text(std::span<const Vec2> places);
std::optional<std::vector<Vec2>> parse_places(std::string_view text);

/// The walkable ground from above, as a grid of squares.
struct FloorPlan {
    Vec2 corner{};
    float square = 1; ///< Metres a side.
    std::size_t columns = 0;
    std::vector<bool> is_ground{}; ///< Row after row.

    /// Of the islands under some points, so that no roof hides a floor; of all, if the points are on none.
    static FloorPlan of(const NavMesh& mesh, std::span<const Vec3> points);
    static std::optional<FloorPlan> parse(std::string_view text);

    std::size_t rows() const { return columns > 0 ? is_ground.size() / columns : 0; }
    /// The columns, the square and the corner, and then the lengths of gaps and of ground in turn. Empty if it is.
    std::string text() const;
};

} // namespace troupe::cli

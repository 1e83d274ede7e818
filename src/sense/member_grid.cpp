// The counting sort behind MemberGrid.
#include "member_grid.h"

#include <numeric>

namespace troupe::sense {
namespace {

constexpr float cell_metres = 8;

std::uint32_t side_for(std::size_t members) {
    std::uint32_t side = 1;
    while (std::size_t{side} * side < members) side *= 2;
    return side;
}

// Counts from far outside any world, so that truncation rounds down. Safe on any value.
std::uint32_t coordinate_of(float metres) {
    constexpr double offset = 1 << 30;
    const double cells = static_cast<double>(metres / cell_metres) + offset;
    return cells > 0 ? static_cast<std::uint32_t>(std::min(cells, 2 * offset)) : 0;
}

} // namespace

void MemberGrid::reserve(std::size_t members) {
    const std::size_t side = side_for(members);
    make_room(starts_, (side * side) + 1);
    make_room(entries_, members);
}

void MemberGrid::build(std::span<const Body> bodies) {
    side_ = side_for(bodies.size());
    starts_.assign((std::size_t{side_} * side_) + 1, 0);
    entries_.resize(bodies.size());
    for (const Body& body : bodies) ++starts_[cell_of(body.pose.position)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    // Filling each cell from its end turns its end into its start.
    for (auto slot = static_cast<std::uint32_t>(bodies.size()); slot-- > 0;) {
        const Body& body = bodies[slot];
        entries_[--starts_[cell_of(body.pose.position)]] = {body.pose.position, body.faction, slot};
    }
}

MemberGrid::Cells MemberGrid::cells_across(float centre, float radius) const {
    const std::uint32_t first = coordinate_of(centre - radius);
    return {.first = wrap(first), .count = std::min(coordinate_of(centre + radius) - first + 1, side_)};
}

std::uint32_t MemberGrid::cell_of(Vec3 position) const {
    return (wrap(coordinate_of(position.z)) * side_) + wrap(coordinate_of(position.x));
}

} // namespace troupe::sense

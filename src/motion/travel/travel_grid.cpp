#include "travel_grid.h"

#include <troupe/core/detail/growth.h>
#include <troupe/core/entities.h>

#include <algorithm>
#include <utility>

namespace troupe::motion {
namespace {

constexpr float cell_size = 16;
constexpr std::int64_t side = 256;

std::int64_t line_of(float metres) {
    return static_cast<std::int64_t>(std::floor(std::clamp(metres, -1e9f, 1e9f) / cell_size));
}

std::uint32_t cell_at(std::int64_t column, std::int64_t row) {
    return static_cast<std::uint32_t>((row & (side - 1)) * side + (column & (side - 1)));
}

} // namespace

void TravelGrid::file(std::uint32_t index, Vec3 position) {
    firsts_.resize(side * side, none);
    extend_to(links_, index);
    const std::uint32_t cell = cell_at(line_of(position.x), line_of(position.z));
    if (links_[index].cell == cell) return;
    remove(index);
    const std::uint32_t next = std::exchange(firsts_[cell], index);
    links_[index] = {.cell = cell, .next = next};
    if (next != none) links_[next].previous = index;
}

void TravelGrid::remove(std::uint32_t index) {
    if (index >= links_.size() || links_[index].cell == none) return;
    const Link link = std::exchange(links_[index], {});
    (link.previous != none ? links_[link.previous].next : firsts_[link.cell]) = link.next;
    if (link.next != none) links_[link.next].previous = link.previous;
}

void TravelGrid::for_each_near(Vec3 centre, float radius, FunctionRef<void(std::uint32_t)> visit) const {
    if (firsts_.empty()) return;
    const auto lines_across = [reach = radius + slack](float middle) {
        const std::int64_t first = line_of(middle - reach);
        return std::pair{first, std::min(line_of(middle + reach), first + side - 1)};
    };
    const auto [west, east] = lines_across(centre.x);
    const auto [north, south] = lines_across(centre.z);
    for (std::int64_t row = north; row <= south; ++row) {
        for (std::int64_t column = west; column <= east; ++column) {
            for (std::uint32_t index = firsts_[cell_at(column, row)]; index != none; index = links_[index].next)
                visit(index);
        }
    }
}

} // namespace troupe::motion

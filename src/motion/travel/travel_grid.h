// Finds the travellers near a point, without being built anew at every tick.
#pragma once

#include <troupe/core/function_ref.h>
#include <troupe/core/math.h>

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace troupe::motion {

/// Entities by their index, each in the cell where it was last filed. The grid wraps around at its edges.
class TravelGrid {
public:
    /// Metres that one may move before it has to be filed again.
    static constexpr float slack = 12;

    explicit TravelGrid(std::pmr::memory_resource* memory) : firsts_(memory), links_(memory) {}

    void file(std::uint32_t index, Vec3 position);
    void remove(std::uint32_t index);
    /// All who can be within the radius, and some who are not.
    void for_each_near(Vec3 centre, float radius, FunctionRef<void(std::uint32_t index)> visit) const;

private:
    static constexpr std::uint32_t none = ~0U;

    struct Link {
        std::uint32_t cell = none;
        std::uint32_t previous = none;
        std::uint32_t next = none;
    };

    std::pmr::vector<std::uint32_t> firsts_; // By cell. Empty until somebody is filed.
    std::pmr::vector<Link> links_;
};

} // namespace troupe::motion

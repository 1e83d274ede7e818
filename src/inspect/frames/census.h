// Everybody at a glance. It visits every agent, and so is taken only now and then.
#pragma once

#include <troupe/world/world.h>

namespace troupe::inspect {

struct Complaint {
    std::string agent{};
    Trouble trouble{};

    bool operator==(const Complaint&) const = default;
    void fields(auto& f) {
        f("agent", agent);
        f("trouble", trouble);
    }
};

struct Census {
    /// Cells along each side of the map. web/src/link/census.ts has the same.
    static constexpr std::uint32_t side = 512;

    std::vector<Complaint> troubles{};
    std::uint32_t trouble_count = 0; ///< It can be more than are listed.
    // The rest is empty in a world with no levels of detail.
    std::array<std::uint32_t, 3> counts{}; ///< By Detail.
    Vec3 corner{};                         ///< Of the map, which is a square.
    float width = 0;
    /// For each cell with anybody in it, row by row: four times its distance from the last, plus its highest Detail.
    std::vector<std::uint32_t> dots{};

    bool operator==(const Census&) const = default;
    void fields(auto& f) {
        f("troubles", troubles);
        f("trouble_count", trouble_count);
        f("counts", counts);
        f("corner", corner);
        f("width", width);
        f("dots", dots);
    }
};

Census census_of(World& world);
/// A second's, or more in a world of very many.
Tick ticks_between_censuses(const World& world);

} // namespace troupe::inspect

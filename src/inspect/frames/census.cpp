#include "census.h"

#include <troupe/world/probe.h>

namespace troupe::inspect {
namespace {

constexpr std::size_t max_troubles = 50;
constexpr std::size_t agents_a_tick = 1000;
constexpr std::uint8_t nobody = 3;

void add_map(World& world, Census& census) {
    const Bounds bounds = world.navmesh().stats().bounds;
    census.width = std::max({bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z, 1.0f});
    census.corner = (bounds.min + bounds.max) * 0.5f - Vec3{census.width / 2, 0, census.width / 2};
    const auto cell_of = [&](float metres) {
        return static_cast<std::size_t>(std::clamp(metres / census.width * Census::side, 0.0f, Census::side - 1.0f));
    };
    std::vector<std::uint8_t> cells(std::size_t{Census::side} * Census::side, nobody);
    Probe{world}.for_each_agent([&](AgentId, Vec3 position, Detail detail) {
        const auto level = static_cast<std::uint8_t>(detail);
        const Vec3 offset = position - census.corner;
        std::uint8_t& cell = cells[cell_of(offset.z) * Census::side + cell_of(offset.x)];
        cell = std::min(cell, level);
        ++census.counts[level];
    });
    for (std::uint32_t cell = 0, last = 0; cell < cells.size(); ++cell) {
        if (cells[cell] == nobody) continue;
        census.dots.push_back(4 * (cell - last) + cells[cell]);
        last = cell;
    }
}

} // namespace

Census census_of(World& world) {
    Census census;
    for (const auto& [agent, trouble] : world.troubles()) {
        if (census.trouble_count++ < max_troubles) census.troubles.push_back({std::string{world.name(agent)}, trouble});
    }
    if (Probe{world}.def().detail && !world.agents().empty()) add_map(world, census);
    return census;
}

Tick ticks_between_censuses(const World& world) {
    return std::max(static_cast<Tick>(world.tick_rate()), static_cast<Tick>(world.agents().size() / agents_a_tick));
}

} // namespace troupe::inspect

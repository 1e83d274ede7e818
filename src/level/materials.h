// The names of a level's materials, and the triangles that have them.
#pragma once

#include <troupe/core/geometry.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace troupe::level {

class Materials {
public:
    static constexpr std::uint16_t none = 0xffff;

    /// A name's index in the level's materials, to which a new one is added. No name, or one too many, gives `none`.
    std::uint16_t number(std::string_view name, Level& level) {
        if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
        if (name.empty() || level.materials.size() == none) return none;
        level.materials.emplace_back(name);
        return numbers_[std::string{name}] = static_cast<std::uint16_t>(level.materials.size() - 1);
    }

    /// Gives a material to the triangles from `first` on.
    static void apply(std::uint16_t material, std::size_t first, Level& level) {
        if (material == none) return;
        level.material_of.resize(first, none);
        level.material_of.resize(level.geometry.triangle_count(), material);
    }

private:
    std::map<std::string, std::uint16_t, std::less<>> numbers_;
};

} // namespace troupe::level

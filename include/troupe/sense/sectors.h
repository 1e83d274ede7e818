// Rooms through which loud noises flood. docs/senses.md has the rules.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/math.h>
#include <troupe/core/result.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace troupe::sense {

/// A box. It adjoins those that it touches.
struct SectorDef {
    std::string name{};
    std::vector<Vec3> corners{};
    bool barrier = false;
    std::string link{};

    void fields(auto& f) {
        f("name", name);
        f("corners", corners, Help{"Two opposite corners"});
        f("barrier", barrier, Help{"Whether sound that comes in goes no further"});
        f("link", link, Help{"Makes it a door, which is a barrier while this link is closed"});
    }
};

class Sectors {
public:
    static constexpr std::uint32_t none = ~0U;
    static constexpr std::size_t max_count = 10'000;

    Sectors() = default;
    /// Each must pass check().
    explicit Sectors(std::span<const SectorDef> defs);
    static Result<void> check(const SectorDef& def);

    bool empty() const { return sectors_.empty(); }
    /// The first that holds a point, give or take half a metre in height; or `none`.
    std::uint32_t at(Vec3 point) const;
    bool is_alone(std::uint32_t sector) const { return sectors_[sector].neighbours.empty(); }
    void set_barrier(std::uint32_t sector, bool is_barrier) { sectors_[sector].is_barrier = is_barrier; }
    /// Finds what a sound in a sector reaches. One that is made in a barrier gets out on all sides.
    void flood(std::uint32_t source);
    /// By the last flood.
    bool is_flooded(std::uint32_t sector) const { return is_flooded_[sector]; }

private:
    struct Sector {
        Bounds box;
        bool is_barrier;
        std::vector<std::uint32_t> neighbours{};
    };

    std::vector<Sector> sectors_;
    std::vector<bool> is_flooded_;
    std::vector<std::uint32_t> front_;
};

} // namespace troupe::sense

// The smart objects of a frame, and who uses them.
#pragma once

#include <troupe/world/world.h>

namespace troupe::inspect {

/// What stays the same while a smart object is there.
struct Fixture {
    std::string name{};
    std::string kind{};
    std::string inside{};
    Vec3 position{};
    Vec3 facing{};
    float radius = 0;
    bool is_door = false;
    std::vector<std::string> behaviors{};
    std::vector<Vec3> places{};

    bool operator==(const Fixture&) const = default;
    void fields(auto& f) {
        f("name", name);
        f("kind", kind);
        f("inside", inside);
        f("position", position);
        f("facing", facing);
        f("radius", radius);
        f("is_door", is_door);
        f("behaviors", behaviors);
        f("places", places);
    }
};

/// Of a fixture that anybody uses. It changes often, and so is all numbers.
struct Usage {
    std::uint32_t fixture = 0;
    std::uint32_t count = 0; ///< Of its users.
    std::uint32_t taken = 0; ///< A bit for each place.
    /// Three numbers for each user who is of the cast: its slot, the behaviour, and the place or else -1.
    std::vector<int> users{};

    bool operator==(const Usage&) const = default;
    void fields(auto& f) {
        f("fixture", fixture);
        f("count", count);
        f("taken", taken);
        f("users", users);
    }
};

/// `objects` are in the order of their ids.
std::vector<Fixture> fixtures_of(const World& world, std::span<const EntityId> objects);
std::vector<Usage> usage_of(World& world, std::span<const EntityId> objects, std::span<const AgentId> cast);
/// As places among `objects`.
std::vector<std::uint32_t> open_doors_of(const World& world, std::span<const EntityId> objects);

} // namespace troupe::inspect

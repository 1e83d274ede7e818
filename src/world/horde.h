// The waves of a world, and what was rolled for those who live.
#pragma once

#include <troupe/core/entities.h>
#include <troupe/world/waves.h>

namespace troupe {

struct Recruit {
    int wave = 0;
    bool is_boss = false;
    spawn::Individual individual{};

    void fields(auto& f) {
        f("wave", wave);
        f("is_boss", is_boss);
        individual.fields(f);
    }
};

struct Horde {
    Horde(std::uint64_t seed, std::pmr::memory_resource* memory)
        : director(Random::stream(seed, "waves").next()), slots(memory), recruits(memory), occupied(memory) {}

    std::optional<spawn::Generator> generator; ///< None with no plan.
    spawn::Director director;
    std::uint32_t risen = 0; ///< In this wave.
    SlotMap slots;
    std::pmr::vector<Recruit> recruits;
    std::pmr::vector<std::pair<Vec3, float>> occupied; ///< Scratch: where agents are, and how far to keep from each.
};

} // namespace troupe

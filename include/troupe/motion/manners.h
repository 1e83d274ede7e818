// Whom a walker makes way for.
#pragma once

#include <troupe/core/fields.h>

#include <cstdint>

namespace troupe::motion {

struct Manners {
    static constexpr int top_priority = 7;
    static constexpr int last_layer = 31;

    int priority = 0;
    int layer = 0;
    std::uint32_t avoids = ~0U;

    bool operator==(const Manners&) const = default;
    void fields(auto& f) {
        f("priority", priority, Range{-top_priority, top_priority}, Help{"The higher dodges less, and goes first"});
        f("layer", layer, Range{0, last_layer}, Help{"The layer in which others see it"});
        f("avoids", avoids, Help{"A bit for each layer whose members it keeps clear of"});
    }
};

} // namespace troupe::motion

// Who may take a link that has a capacity, and where the others wait.
#pragma once

#include "passage.h"

namespace troupe::motion {

/// Queues are drawn up anew at every tick from the tickets that walkers hold. So one that is removed, stopped or sent
/// elsewhere frees its place without telling anybody, and there is nothing here to save.
class LinkQueues {
public:
    struct Walkers {
        std::span<const Body> bodies;
        std::span<Trip> trips;
        std::span<Passage> passages;
        std::span<const Terrain> terrains;
    };

    explicit LinkQueues(std::pmr::memory_resource* memory) : users_(memory) {}

    /// Sets everyone's `Passage::turn`.
    void call(const Walkers& walkers, float step);

private:
    /// One that is on a link with a capacity, or on its way to one.
    struct User {
        LinkId link;
        LatticePoint place;   ///< The same for all, unless it is an edge link.
        std::uint32_t ticket; ///< 0 on the link, and the highest for one that has yet to join.
        float metres;         ///< To the start.
        std::uint32_t slot;
        LatticePoint start;
        bool is_reversed; ///< Tells the two ends apart.
    };

    void enlist(const Walkers& walkers, std::uint32_t slot);
    static void serve(std::span<const User> queue, const Walkers& walkers, float step);

    std::pmr::vector<User> users_;
};

} // namespace troupe::motion

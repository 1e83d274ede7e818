// Where on an unknown level the starter cast can play.
#pragma once

#include "starter/cast.h"

#include <troupe/core/random.h>
#include <troupe/nav/path.h>

namespace troupe::cli {

class Stage {
public:
    /// Takes the largest island that is not a roof over another. The mesh must not be empty.
    explicit Stage(const NavMesh& mesh);

    std::uint32_t island() const { return island_; }
    /// Routes around a random place on the island, as long as the island's size and a minute's walk allow.
    Cast propose(Random& random);

private:
    std::vector<Vec3> spots_around(const Location& centre, Random& random);

    NavMesh mesh_;
    PathFinder finder_;
    std::uint32_t island_;
    float reach_; // Metres from the middle of the action to its edge.
};

} // namespace troupe::cli

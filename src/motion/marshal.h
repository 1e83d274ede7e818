// One tick of one formation.
#pragma once

#include "posts.h"
#include "station_keeping.h"

namespace troupe::motion {

/// Scratch that serves any number of formations, one after the other.
class Marshal {
public:
    explicit Marshal(std::pmr::memory_resource* memory)
        : layout_(memory), spine_(memory), places_(memory), positions_(memory) {}

    /// Steers the followers, works out the leader's pace, and adds those that it stops waiting for to `stragglers`.
    void march(Formation& formation, Crowd& crowd, const Clock& clock, std::pmr::vector<EntityId>& stragglers);

private:
    void begin_anew(Formation& formation, const Crowd& crowd, const Leading& leader);
    void find_places(const Formation& formation);
    void exchange_places(Formation& formation, const Crowd& crowd, bool is_new);
    void steer(Formation& formation, const March& march, std::pmr::vector<EntityId>& stragglers);

    FormationLayout layout_;
    Spine spine_;
    std::pmr::vector<Spine::Spot> places_;
    std::pmr::vector<Vec3> positions_;
};

} // namespace troupe::motion

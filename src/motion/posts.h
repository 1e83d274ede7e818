// From a shape to the places that walls leave of it.
#pragma once

#include "formation_state.h"
#include "spine.h"

namespace troupe::motion {

/// A formation's shape at the size of its members. Scratch, laid out anew at every tick.
class FormationLayout {
public:
    explicit FormationLayout(std::pmr::memory_resource* memory) : places_(memory), outlooks_(memory) {}

    void lay_out(const Formation& formation, const Crowd& crowd);
    FormationExtent extent() const { return extent_; }
    float spacing() const { return spacing_; }
    /// Metres between the centres of two members who pass each other with ease.
    float clearance() const { return clearance_; }

    /// Eases the posts towards the places that the walls allow, or puts them there if the formation has none. Says
    /// whether any moved.
    bool move_posts(Formation& formation, const Spine& spine, float step);
    /// Where a post that has been moved is going to be, by the time that its follower looks ahead.
    Post outlook(std::size_t post) const { return outlooks_[post]; }

private:
    struct Place {
        std::uint32_t post = 0;
        FormationPlace ideal;
        float depth = 0; ///< Metres from the leader that keep it clear of those before it.
    };

    float depth_of(std::size_t rank, std::span<const Post> posts, Range<float> room) const;

    std::pmr::vector<Place> places_; ///< The nearest to the leader first: the order in which they make a file.
    std::pmr::vector<Post> outlooks_;
    FormationExtent extent_;
    float spacing_ = 0;
    float clearance_ = 0;
    float file_gap_ = 0;
    float haste_ = 1; ///< How many times a brisk walk its speed is, at least 1.
};

} // namespace troupe::motion

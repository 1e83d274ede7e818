// Takes a frame of a world after each step.
#pragma once

#include "frame.h"
#include "mind_reader.h"
#include "viewfinder.h"

namespace troupe::inspect {

class Camera {
public:
    /// Before a step: has it trace those whose minds the last frame held.
    void prepare(World& world) const;
    /// It can take the same tick again. `rules` may be null.
    Shared<Frame> take(World& world, const play::Game* rules, const Interest& asked);
    /// Null for an empty tree.
    Shared<TreeSheet> sheet(const brain::Tree& tree) { return minds_.sheet(tree); }
    const Viewfinder& viewfinder() const { return viewfinder_; }

private:
    std::optional<Vec3> focus_of(World& world, const Interest& interest, bool is_census_due);
    void add_poses(World& world, Frame& frame);
    void choose(const World& world, const Frame& frame, const Interest& interest);

    Shared<Frame> last_ = std::make_shared<Frame>();
    Names names_;
    MindReader minds_;
    Viewfinder viewfinder_;
    Tick next_census_ = 0;
    std::optional<Vec3> busy_place_; // Where detail is highest.
    std::vector<EntityId> chosen_;
    std::map<std::string, std::size_t, std::less<>> state_numbers_;
};

} // namespace troupe::inspect

// Takes a frame of a world after each step.
#pragma once

#include "frame.h"
#include "mind_reader.h"

namespace troupe::inspect {

/// Whose minds a frame holds, beside those of the flow graphs.
struct Interest {
    std::size_t agents = 0;
    std::optional<Vec3> focus{};        ///< The nearest to this; with none to the player, or else the first.
    std::vector<std::string> watched{}; ///< These in any case, and with all of their state.
};

class Camera {
public:
    /// Before a step: has it trace those whose minds the last frame held.
    void prepare(World& world) const;
    /// It can take the same tick again. `rules` may be null.
    Shared<Frame> take(World& world, const play::Game* rules, const Interest& interest);
    /// Null for an empty tree.
    Shared<TreeSheet> sheet(const brain::Tree& tree) { return minds_.sheet(tree); }

private:
    Shared<std::vector<Member>> cast_of(World& world);
    void add_poses(World& world, Frame& frame);
    void choose(const World& world, const Frame& frame, const Interest& interest);

    Shared<Frame> last_ = std::make_shared<Frame>();
    Names names_;
    MindReader minds_;
    std::vector<AgentId> cast_;
    std::vector<EntityId> chosen_;
    std::map<std::string, std::size_t, std::less<>> state_numbers_;
};

} // namespace troupe::inspect

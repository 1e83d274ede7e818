// Chooses the agents and the smart objects that frames hold, so that a frame's size does not follow the world's.
#pragma once

#include <troupe/world/world.h>

namespace troupe::inspect {

/// What a frame is about.
struct Interest {
    std::size_t agents = 0;             ///< Whose minds it holds, beside those of the flow graphs.
    std::optional<Vec3> focus{};        ///< The nearest to this; with none to the player, or else the first.
    std::vector<std::string> watched{}; ///< These in any case, and with all of their state.
};

class Viewfinder {
public:
    /// Beside those in full detail and those that are watched, the nearest so many.
    static constexpr std::size_t max_lowered = 200;
    static constexpr std::size_t max_objects = 300;

    /// Chooses anew if it must, or if the world or the interest has changed enough. Returns whether it did.
    bool aim(World& world, const Interest& interest, bool must);
    /// Whether it would now choose others.
    bool has_strayed(std::optional<Vec3> focus) const;

    /// In the world's order.
    std::span<const AgentId> cast() const { return cast_; }
    /// In the order of their ids.
    std::span<const EntityId> objects() const { return objects_; }
    bool has_everybody() const { return cast_.size() == everybody_.size(); }
    bool leaves_out(EntityId agent) const { return agent.index < left_out_.size() && left_out_[agent.index]; }

private:
    void choose_cast(World& world, std::span<const EntityId> watched);
    void choose_objects(const World& world, std::span<const EntityId> watched);

    // What it chose from.
    std::vector<AgentId> everybody_;
    std::vector<EntityId> every_object_;
    std::vector<std::string> watched_;
    Vec3 centre_;

    std::vector<AgentId> cast_;
    std::vector<EntityId> objects_;
    std::vector<bool> left_out_; // By the index of an id.
};

} // namespace troupe::inspect

// What the inspector and recordings both take from their host.
#pragma once

#include <troupe/core/geometry.h>
#include <troupe/play/game.h>

#include <memory>
#include <string>

namespace troupe::inspect {

/// What a page cannot learn from the world. Everything is optional.
struct Presentation {
    std::string title{};
    std::string game{}; ///< The name of a game for which the page has a HUD.
    /// In the level's coordinates. Null: the navmesh's geometry is drawn, or else its ground.
    std::shared_ptr<const Level> level{};
    /// For its figures and its player. It must outlive the recorder, or last until the inspector's next present().
    const play::Game* rules = nullptr;
};

/// A value that a person has typed into a blackboard.
struct KeyEdit {
    std::string entity{}; ///< The name of an agent or a flow graph.
    std::string key{};
    std::string text{}; ///< As brain::parse_value() takes it, or the name of an agent.

    void fields(auto& f) {
        f("entity", entity);
        f("key", key);
        f("text", text);
    }
};

Result<void> apply(World& world, const KeyEdit& edit);

} // namespace troupe::inspect

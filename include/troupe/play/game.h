// A game's rules around a world. All of its state is in the world, so saves and hashes cover it.
#pragma once

#include <troupe/play/player.h>

namespace troupe::play {

/// The name of the player's agent.
inline constexpr std::string_view player_name = "player";

struct Figure {
    std::string name{};
    brain::Value value{};
};

/// On its own, the rules of a scenario with no game: nothing but the world's step.
class Game {
public:
    virtual ~Game() = default;

    /// Sets up a new world, but not one that is loaded from a save.
    virtual Result<void> begin(World& /*world*/) const { return {}; }
    virtual bool is_over(const World& /*world*/) const { return false; }
    /// How it stands.
    virtual std::vector<Figure> figures(const World& /*world*/) const { return {}; }

    /// Whether an agent of the player's name is played through inputs.
    virtual bool has_player() const { return false; }

    /// Before each step with a player: the game's own part in an input, which is a person's or else a bot's.
    virtual void play(World& /*world*/, AgentId /*player*/, const Input& /*input*/, bool /*is_a_person*/) const {}

    /// One tick, with a person's input, or else a bot's, for the player if there is one.
    void step(World& world, const std::optional<Input>& input = {}) const {
        if (const AgentId player = world.find(player_name); player && has_player()) {
            const Input given = input ? *input : bot_input(world, player);
            if (apply(world, player, given)) play(world, player, given, input.has_value());
        }
        world.step();
    }
};

} // namespace troupe::play

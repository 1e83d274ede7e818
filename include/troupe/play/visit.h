// The rules for walking about in a world that has no game.
#pragma once

#include <troupe/play/game.h>

namespace troupe::play {

class Visit final : public Game {
public:
    /// An intruder has a faction of its own and every weapon of the world. Anybody else is neutral, and cannot be hurt.
    explicit Visit(bool is_intruder) : is_intruder_(is_intruder) {}

    /// Takes the world's own agent or template of the player's name, if it has one. Otherwise it puts a visitor at the
    /// marker of that name, or near the others. It suits a world that is loaded from a save, too.
    Result<void> begin(World& world) const override;
    bool has_player() const override { return true; }

private:
    bool is_intruder_;
};

} // namespace troupe::play

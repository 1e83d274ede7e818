// Waves of generated enemies, until the last is beaten or the player falls.
#include "rules.h"

namespace troupe::games {
namespace {

class Waves : public play::Game {
public:
    /// With no template, there is no player.
    explicit Waves(std::string kind) : kind_(std::move(kind)) {}

    Result<void> begin(World& world) const override {
        if (!world.waves()) return Error{"the game 'waves' needs a [waves] table"};
        if (kind_.empty()) return {};
        if (const auto player = world.spawn_from(kind_, {}, play::player_name); !player) return player.error();
        return {};
    }

    bool is_over(const World& world) const override { return status(world).is_over || has_fallen(world); }

    std::vector<play::Figure> figures(const World& world) const override {
        const WaveStatus waves = status(world);
        const combat::Score score = score_of_player(world);
        return {{"wave", waves.wave},
                {"enemies", waves.alive},
                {"points_left", waves.points_left},
                {"kills", score.kills},
                {"accuracy", static_cast<float>(score.hits) / static_cast<float>(std::max(score.pellets, 1U))},
                {"head_shots", score.head_hits},
                {"winner", has_fallen(world) ? brain::Value{"horde"}
                           : waves.is_over   ? brain::Value{"players"}
                                             : brain::Value{}}};
    }

    bool has_player() const override { return true; }

private:
    static WaveStatus status(const World& world) { return world.waves().value_or(WaveStatus{}); }
    bool has_fallen(const World& world) const {
        return !kind_.empty() && !world.combat().body(world.find(play::player_name));
    }

    std::string kind_;
};

} // namespace

Listing waves_listing() {
    return {
        "Hold out against ever larger waves. No two enemies are alike: they walk, blink or fly, dodge, and use skills.",
        {{"Play", {"player=bot"}}, {"Play alone", {"player=bot", "allies=0"}}, {"Watch", {"player=none", "allies=4"}}}};
}

Rules waves_rules(const scenario::Scenario& scenario) {
    const Result<std::string> player = choice_in(scenario, "player", {"bot", "invincible", "none"});
    if (!player) return player.error();
    return std::unique_ptr<play::Game>{std::make_unique<Waves>(*player == "bot"    ? "player"
                                                               : *player == "none" ? ""
                                                                                   : *player)};
}

} // namespace troupe::games

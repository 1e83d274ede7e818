// Capture the flag. Its rules are in rules.xml: this only seats the player and reads the score.
#include "rules.h"

namespace troupe::games {
namespace {

class Flag : public play::Game {
public:
    /// With no team, there is no player.
    Flag(std::string team, std::uint32_t winning_score) : team_(std::move(team)), winning_score_(winning_score) {}

    /// The player takes an NPC's place, so that the sides stay even.
    Result<void> begin(World& world) const override {
        if (team_.empty()) return {};
        if (const AgentId substitute = world.find(team_ + "-1")) static_cast<void>(world.despawn(substitute));
        if (const auto player = world.spawn_from(team_ + "_player", {}, play::player_name); !player)
            return player.error();
        return {};
    }

    bool is_over(const World& world) const override {
        return winning_score_ > 0 && std::max(tally(world, "red"), tally(world, "blue")) >= winning_score_;
    }

    std::vector<play::Figure> figures(const World& world) const override {
        const std::int64_t red = tally(world, "red");
        const std::int64_t blue = tally(world, "blue");
        return {{"red", red},
                {"blue", blue},
                {"winner", red == blue ? brain::Value{} : brain::Value{red > blue ? "red" : "blue"}}};
    }

    bool has_player() const override { return true; }

private:
    std::string team_;
    std::int64_t winning_score_;
};

} // namespace

Listing flag_listing() {
    return {"Capture the flag, four a side. The soldiers say what they are up to, and a flow graph keeps the rules.",
            {{"Watch", {"player=none"}},
             {"Join red", {"player=bot", "player_team=red"}},
             {"Join blue", {"player=bot", "player_team=blue"}}}};
}

Rules flag_rules(const scenario::Scenario& scenario) {
    const Result<bool> player = wants_player(scenario);
    const Result<std::uint32_t> score = count_in(scenario, "winning_score");
    if (!player || !score) return !player ? player.error() : score.error();
    const Result<std::string> team = choice_in(scenario, "player_team", {"red", "blue"});
    if (!team) return team.error();
    return std::unique_ptr<play::Game>{std::make_unique<Flag>(*player ? *team : "", *score)};
}

} // namespace troupe::games

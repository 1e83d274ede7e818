// Everybody against everybody, until the player has enough kills in one life.
#include "rules.h"

namespace troupe::games {
namespace {

class Arena : public play::Game {
public:
    Arena(bool has_player, std::uint32_t winning_streak) : has_player_(has_player), winning_streak_(winning_streak) {}

    Result<void> begin(World& world) const override {
        if (!has_player_) return {};
        if (const auto player = world.spawn_from(play::player_name, {}, play::player_name); !player)
            return player.error();
        return {};
    }

    bool is_over(const World& world) const override {
        return winning_streak_ > 0 && score_of_player(world).best_streak >= winning_streak_;
    }

    std::vector<play::Figure> figures(const World& world) const override {
        std::int64_t deaths = 0;
        for (std::size_t i = 0; i < world.combat().score_count(); ++i) deaths += world.combat().score(i).deaths;
        return {{"deaths", deaths},
                {"streak", std::int64_t{score_of_player(world).streak}},
                {"winning_streak", std::int64_t{winning_streak_}},
                {"winner", is_over(world) ? brain::Value{std::string{play::player_name}} : brain::Value{}}};
    }

    bool has_player() const override { return true; }

private:
    bool has_player_;
    std::uint32_t winning_streak_;
};

} // namespace

Listing arena_listing() {
    return {"A first-person shooter, all against all. The others hunt by sight and sound, strafe, and hide when hurt.",
            {{"Play", {"player=bot"}}, {"Watch", {"player=none"}}}};
}

Rules arena_rules(const scenario::Scenario& scenario) {
    const Result<bool> player = wants_player(scenario);
    const Result<std::uint32_t> streak = count_in(scenario, "winning_streak");
    if (!player || !streak) return !player ? player.error() : streak.error();
    return std::unique_ptr<play::Game>{std::make_unique<Arena>(*player, *streak)};
}

} // namespace troupe::games

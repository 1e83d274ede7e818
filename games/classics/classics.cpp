// Three kinds of brain in one level. The player wins by getting past them all; in a brawl, they fight for ever.
#include "rules.h"

namespace troupe::games {
namespace {

class Classics : public play::Game {
public:
    Classics(bool has_player, bool is_brawl) : has_player_(has_player), is_brawl_(is_brawl) {}

    Result<void> begin(World& world) const override {
        if (!has_player_) return {};
        if (const auto player = world.spawn_from(play::player_name, {}, play::player_name); !player)
            return player.error();
        return {};
    }

    bool is_over(const World& world) const override { return !is_brawl_ && tally(world, "escapes") > 0; }

    std::vector<play::Figure> figures(const World& world) const override {
        const combat::Score score = score_of_player(world);
        return {{"kills", score.kills},
                {"deaths", score.deaths},
                {"is_open", tally(world, "routs") > 0},
                {"winner", is_over(world) ? brain::Value{play::player_name} : brain::Value{}}};
    }

    bool has_player() const override { return true; }

private:
    bool has_player_;
    bool is_brawl_;
};

} // namespace

Listing classics_listing() {
    return {"Three brains from history: monsters on a state machine, soldiers on schedules, and a squad that plans.",
            {{"Play", {"player=bot", "brawl=false"}},
             {"They have a key", {"player=bot", "brawl=false", "has_key=true"}},
             {"Their door is steel", {"player=bot", "brawl=false", "door=steel_door"}},
             {"Watch them fight", {"player=none", "brawl=true"}}},
            {},
            {"brawl=false"}};
}

Rules classics_rules(const scenario::Scenario& scenario) {
    const Result<bool> player = wants_player(scenario);
    const Result<std::string> brawl = choice_in(scenario, "brawl", {"true", "false"});
    if (!player || !brawl) return !player ? player.error() : brawl.error();
    return std::unique_ptr<play::Game>{std::make_unique<Classics>(*player, *brawl == "true")};
}

} // namespace troupe::games

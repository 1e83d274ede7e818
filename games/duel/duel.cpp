// Two fighters, round after round. The rounds are in rules.xml: this only says who fights, and reads the score.
#include "rules.h"

namespace troupe::games {
namespace {

struct Contender {
    std::string kind;
    std::string name;
};

class Duel : public play::Game {
public:
    Duel(Contender first, Contender second, std::uint32_t winning_score)
        : sides_{{{"first", std::move(first)}, {"second", std::move(second)}}}, winning_score_(winning_score) {}

    Result<void> begin(World& world) const override {
        const EntityId rules = world.find_entity("rules");
        for (const auto& [side, who] : sides_) {
            if (const auto agent = world.spawn_from(who.kind, {}, who.name); !agent) return agent.error();
            if (auto set = world.set_key(rules, side + "_kind", who.kind); !set) return set;
            if (auto set = world.set_key(rules, side + "_name", who.name); !set) return set;
        }
        return {};
    }

    bool is_over(const World& world) const override {
        return winning_score_ > 0 &&
               std::max(tally(world, "first_wins"), tally(world, "second_wins")) >= winning_score_;
    }

    std::vector<play::Figure> figures(const World& world) const override {
        const std::int64_t first = tally(world, "first_wins");
        const std::int64_t second = tally(world, "second_wins");
        return {
            {"rounds", tally(world, "rounds")},
            {"first", sides_[0].second.name},
            {"first_wins", first},
            {"second", sides_[1].second.name},
            {"second_wins", second},
            {"winner", first == second ? brain::Value{} : brain::Value{sides_[first > second ? 0 : 1].second.name}}};
    }

    bool has_player() const override { return true; }

    // The bot's tree makes moves of its own.
    void play(World& world, AgentId player, const play::Input& /*input*/, bool is_a_person) const override {
        static_cast<void>(is_a_person ? world.pause(player) : world.resume(player));
    }

private:
    std::array<std::pair<std::string, Contender>, 2> sides_;
    std::int64_t winning_score_;
};

} // namespace

Listing duel_listing() {
    return {
        "Sword fighting in the third person, against a troll or a gladiator who needs a moment to react, as you do.",
        {{"Fight the gladiator", {"mode=gladiator"}},
         {"Fight the troll", {"mode=troll"}},
         {"Tutorial", {"mode=tutorial"}},
         {"Watch", {"mode=watch"}}},
        {{"Easy", {"difficulty=easy"}}, {"Normal", {"difficulty=normal"}}, {"Hard", {"difficulty=hard"}}}};
}

Rules duel_rules(const scenario::Scenario& scenario) {
    const Result<std::string> mode = choice_in(scenario, "mode", {"troll", "gladiator", "tutorial", "watch"});
    const Result<std::string> difficulty = choice_in(scenario, "difficulty", {"easy", "normal", "hard"});
    const Result<std::string> player = choice_in(scenario, "player", {"bot", "spammer", "masher", "none"});
    const Result<std::uint32_t> score = count_in(scenario, "winning_score");
    if (!mode || !difficulty) return !mode ? mode.error() : difficulty.error();
    if (!player || !score) return !player ? player.error() : score.error();
    const bool is_watched = *mode == "watch" || *player == "none";
    const Contender first = is_watched
                                ? Contender{"challenger", "challenger"}
                                : Contender{*player == "bot" ? "player" : *player, std::string{play::player_name}};
    const Contender second = *mode == "troll"      ? Contender{"troll", "troll"}
                             : *mode == "tutorial" ? Contender{"trainer", "trainer"}
                                                   : Contender{*difficulty, "gladiator"};
    return std::unique_ptr<play::Game>{std::make_unique<Duel>(first, second, *score)};
}

} // namespace troupe::games

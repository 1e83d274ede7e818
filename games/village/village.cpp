// A land of villages, in which the player can talk, sneak, pick pockets and punch. What people do is all in trees/.
#include "land/scenery.h"
#include "rules.h"
#include "settlers.h"

namespace troupe::games {
namespace {

using village::Plan;

constexpr float arms_reach = 2.5f;
constexpr float watchers_reach = 30;
constexpr double before_evening = 17.5;

Result<Plan> plan_from(scenario::Variables variables) {
    village::LandDef def;
    for (const auto& [name, value] : {std::pair{"size", &def.size}, {"npcs", &def.people}, {"land", &def.seed}}) {
        const Result<std::uint32_t> count = count_in(variables, name);
        if (!count) return count.error();
        *value = *count;
    }
    return Plan::draw(def);
}

/// The person who is most nearly in front of the player, in view and within reach.
AgentId person_before(const World& world, AgentId player) {
    const AgentView self = world.agent(player).value_or(AgentView{});
    std::pair<float, AgentId> best{0.6f, {}};
    for (const AgentId other : world.agents_near(self.position, arms_reach)) {
        const Vec3 place = world.agent(other).value_or(AgentView{}).position;
        const float ahead = dot(normalized(flat(place - self.position)), flat(self.facing));
        const sense::Contact* const contact = world.perception().contact(player, other);
        if (ahead > best.first && contact != nullptr && contact->visible && world.related(other, "village"))
            best = {ahead, other};
    }
    return best.second;
}

/// From 0 to 1: how near anybody is to making the player out.
float notice_taken(const World& world, AgentId player) {
    float most = 0;
    for (const AgentId other : world.agents_near(world.agent(player).value_or(AgentView{}).position, watchers_reach)) {
        const sense::Contact* const contact = world.perception().contact(other, player);
        const sense::Suspicion* const suspicion = world.perception().suspicion(other);
        if (contact != nullptr && contact->visible) return 1;
        if (suspicion != nullptr && suspicion->target == player) most = std::max(most, suspicion->awareness);
    }
    return std::round(most * 20) / 20;
}

class Village : public play::Game {
public:
    Village(Plan plan, bool has_player, bool tells_story)
        : plan_(std::move(plan)), has_player_(has_player), tells_story_(tells_story) {}

    Result<void> begin(World& world) const override {
        if (auto set = tells_story_ ? world.set_calendar(before_evening) : Result<void>{}; !set) return set;
        if (auto settled = village::settle(world, plan_); !settled) return settled;
        if (!has_player_) return world.put_viewpoint("first village", plan_.villages().front().frame.origin);
        if (const auto dog = world.spawn_from("dog", {}, "dog"); !dog) return dog.error();
        const auto player = world.spawn_from(play::player_name, {}, play::player_name);
        return player ? world.relate(*player, "starts_in", world.find_entity(plan_.villages().front().name))
                      : player.error();
    }

    void play(World& world, AgentId player, const play::Input& input, bool is_a_person) const override {
        static_cast<void>(world.set_key(player, "is_a_person", is_a_person));
        const AgentId other = input.use ? person_before(world, player) : AgentId{};
        // It may come from behind, so it says from where.
        const Vec3 voice = world.agent(player).value_or(AgentView{}).position + world.origin();
        if (other && !input.crouch) world.send_message(other, "Greeted", voice, player);
        if (!other || !input.crouch || world.related(other, "robbed_by")) return;
        static_cast<void>(world.relate(other, "robbed_by", player));
        static_cast<void>(world.commit("theft", player));
        world.announce(player, "stole", other);
    }

    std::vector<play::Figure> figures(const World& world) const override {
        std::vector<play::Figure> all{{"villages", static_cast<std::int64_t>(plan_.villages().size())}};
        if (tells_story_) all.push_back({"story", brain::Value{"tavern"}});
        const AgentId player = world.find(play::player_name);
        const std::optional<AgentView> self = world.agent(player);
        if (!self) return all;
        const auto outside = [&](const village::Village& one) {
            return one.metres_outside(flat(self->position + world.origin()));
        };
        const std::string& name = std::ranges::min_element(plan_.villages(), {}, outside)->name;
        const AgentId near = person_before(world, player);
        std::int64_t purses = 0;
        world.society().relations.for_each(player, {society::symbol_of("robbed_by"), true},
                                           [&](EntityId, const society::Relation&) { ++purses; });
        all.insert(all.end(), {{"village", name},
                               {"reputation", double{world.reputation(world.find_entity(name), player)}},
                               {"purses", purses},
                               {"noticed", double{notice_taken(world, player)}},
                               {"near", near ? brain::Value{std::string{world.name(near)}} : brain::Value{}}});
        return all;
    }

    bool has_player() const override { return true; }

private:
    Plan plan_;
    bool has_player_;
    bool tells_story_;
};

} // namespace

Listing village_listing() {
    return {
        "An open world in which 600 people live their day. Talk to them, sneak, pick pockets, punch, and face the "
        "watch.",
        {{"Play", {"player=bot"}}, {"Play the evening", {"player=bot", "story=tavern"}}, {"Watch", {"player=none"}}}};
}

Result<scenario::MadeLevel> village_level(scenario::Variables variables) {
    const Result<Plan> plan = plan_from(variables);
    if (!plan) return plan.error();
    const std::string story = variables("story").text();
    if (story != "none" && story != "tavern")
        return Error{"the variable 'story' is none or tavern, not '" + story + "'"};
    return village::make_scenery(*plan);
}

Rules village_rules(const scenario::Scenario& scenario) {
    const Result<bool> player = wants_player(scenario);
    Result<Plan> plan = plan_from([&](std::string_view name) { return scenario.variable(name); });
    if (!player || !plan) return !player ? player.error() : plan.error();
    return std::unique_ptr<play::Game>{
        std::make_unique<Village>(std::move(*plan), *player, scenario.variable("story").text() == "tavern")};
}

} // namespace troupe::games

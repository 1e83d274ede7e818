#include "surroundings.h"

namespace troupe::inspect {
namespace {

constexpr std::size_t max_ranks = 20;

std::vector<Rank> ranks_of(const World& world, bool ranks_everybody) {
    std::vector<const combat::Score*> scores;
    for (std::size_t index = 0; index < world.combat().score_count(); ++index) {
        const combat::Score& score = world.combat().score(index);
        if (score.kills + score.deaths > 0 || (ranks_everybody && world.find(score.name))) scores.push_back(&score);
    }
    const auto merit = [](const combat::Score* score) {
        return std::tuple{~score->kills, score->deaths, std::string_view{score->name}};
    };
    const std::size_t best = std::min(scores.size(), max_ranks);
    std::ranges::partial_sort(scores, scores.begin() + static_cast<std::ptrdiff_t>(best), {}, merit);
    std::vector<Rank> ranks;
    for (std::size_t place = 0; place < scores.size(); ++place) {
        const combat::Score& score = *scores[place];
        if (place < best || score.name == play::player_name)
            ranks.push_back({score.name, score.team, score.kills, score.deaths, score.streak, score.best_streak});
    }
    return ranks;
}

} // namespace

std::vector<Thing> things_of(const World& world) {
    std::vector<Thing> things;
    const combat::Combat& combat = world.combat();
    combat.for_each_pickup([&](const combat::PickupView& pickup) {
        if (pickup.is_there)
            things.push_back({"pickup", std::string{world.name(pickup.id)}, pickup.def->weapon, pickup.def->position});
    });
    for (const EntityId id : world.props()) {
        const PropView prop = world.prop(id).value_or(PropView{});
        things.push_back({"prop", std::string{world.name(id)}, std::string{world.name(prop.carrier)},
                          prop.position + world.origin()});
    }
    for (const combat::Projectile& one : combat.projectiles())
        things.push_back({"projectile", one.dose ? std::string{name_of(one.dose->effect)} : "",
                          combat.rules().weapons[one.weapon].name, one.position, one.velocity});
    return things;
}

std::vector<Shape> shapes_of(World& world) {
    std::vector<Shape> shapes;
    for (const EntityId id : world.triggers()) {
        TriggerDef def = world.trigger(id).value_or(TriggerDef{});
        if (def.corners.empty()) def.corners = {def.position};
        for (Vec3& corner : def.corners) corner = corner + world.origin();
        shapes.push_back({"trigger", std::string{world.name(id)}, std::move(def.corners), def.radius});
    }
    Probe{world}.for_each_occluder([&](const OccluderDef& def) {
        shapes.push_back({.kind = "occluder", .name = def.name, .points = {def.from, def.to}, .height = def.height});
    });
    for (const sense::SectorDef& sector : Probe{world}.def().sectors) {
        const LinkId door = world.navmesh().find_link(sector.link);
        const bool is_barrier = sector.barrier || (door != LinkId::none && !world.navmesh().link(door).open);
        shapes.push_back({is_barrier ? "sound_barrier" : "sector", sector.name, sector.corners});
    }
    return shapes;
}

Standing standing_of(const World& world, const play::Game* rules, const Standing* before, bool ranks_everybody) {
    Standing standing{.ranks = ranks_of(world, ranks_everybody), .notice = before != nullptr ? before->notice : ""};
    if (const auto notices = world.events().notices; !notices.empty()) standing.notice = notices.back().text;
    if (rules == nullptr) return standing;
    standing.is_over = rules->is_over(world);
    for (const play::Figure& figure : rules->figures(world))
        standing.figures.push_back({.name = figure.name, .value = figure.value.is_set() ? figure.value.text() : ""});
    return standing;
}

Date date_of(const World& world) {
    return {static_cast<std::uint32_t>(world.hours() / 24), static_cast<float>(std::fmod(world.hours(), 24)),
            world.society().calendar.daylight({world.tick(), world.tick_rate()})};
}

PlayerSheet player_of(World& world) {
    const auto fighter = world.combat().fighter(world.find(play::player_name)).value_or(combat::FighterView{});
    return {fighter.loaded, fighter.spare, fighter.is_reloading, Probe{world}.respawn_tick(play::player_name)};
}

} // namespace troupe::inspect

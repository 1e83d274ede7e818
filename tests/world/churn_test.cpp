// What holds in a living world whatever its host does to it, in any order.
#include "grounds.h"

#include <troupe/core/jobs.h>

#include <map>
#include <set>

namespace troupe {
namespace {

using test::must;
using test::named_tree;
using test::Stage;

brain::Tree villager(bool is_edited) {
    const std::string use = R"(<Use behavior="{activity}" object="{place}"/>)";
    return named_tree("Villager",
                      R"(<Routine activity="{activity}" place="{place}"><Recall suspect="{suspect}"><Fallback>
        <Observe key="{rests}" is="true" aborts="both"><AlwaysRunning/></Observe>
        <Observe key="{alarm}" is="true" aborts="both"><FullDetail><Wander/></FullDetail></Observe>
        <Observe key="{suspect}" is="set" aborts="both"><Sequence><Shout range="6"/><Report/><Dismiss/></Sequence></Observe>
        <PauseWhile condition="chats">)" +
                          (is_edited ? "<TimeLimit seconds='40'>" + use + "</TimeLimit>" : use) +
                          R"(<AlwaysRunning/></PauseWhile>
        <Sequence><ForceSuccess><Wander/></ForceSuccess><Wait seconds="1"/></Sequence></Fallback></Recall></Routine>)");
}

brain::Tree drinking(bool is_edited) {
    return named_tree("Drink", std::string{R"(<Using behavior="sit" value=")"} + (is_edited ? "ale" : "wine") +
                                   R"("><Cleanup><AlwaysRunning/><Wait seconds="0.3"/></Cleanup></Using>)");
}

society::Customs customs() {
    const brain::Tree sit = named_tree("Sit", R"(<Sequence><MoveTo target="{spot}"/>
        <Cleanup><Occupy/><PlayAnimation animation="stand up" seconds="0.6"/></Cleanup></Sequence>)");
    const brain::Tree sleep =
        named_tree("Sleep", R"(<Sequence><MoveTo target="{spot}"/><CloseEyes><Occupy/></CloseEyes></Sequence>)");
    const brain::Tree door =
        named_tree("Door", R"(<Sequence><Wait seconds="0.2"/><Cross/><Wait seconds="0.3"/></Sequence>)");
    return {.calendar = {.day_seconds = 48},
            .kinds = {{"village"},
                      {"tavern", {{"drink", drinking(false), 7}}},
                      {"bench", {{"sit", sit}, {"sleep", sleep}}, {{{-1, 0, 0}}, {}, {{1, 0, 0}}}},
                      {"door", {{"cross", door}}}},
            .routines = {{"idler", {{2, "drink", "village"}, {12, "sit", "village"}, {18, "sleep", "village"}}, 400}},
            .deeds = {{.name = "assault", .on = society::Occasion::hit, .reputation = -1, .noise = 5, .memory = 9}}};
}

NavMesh two_rooms(float tile) {
    return test::furnished(test::floor_with({{-0.2f, -14, 0.2f, -0.7f}, {-0.2f, 0.7f, 0.2f, 14}}, 14),
                           {.obstacles = {{"sill", test::corners_of({-0.1f, -1, 0.1f, 1})}},
                            .links = {{.name = "way", .from = {-1, 0, 0}, .to = {1, 0, 0}}}},
                           tile);
}

/// Two with one seed do the same to their worlds.
class WantonHost {
public:
    WantonHost(const NavMesh& mesh, std::uint64_t seed, int people, Scheduler* scheduler)
        : stage_(mesh,
                 {.seed = seed,
                  .tick_rate = 10,
                  .trees_per_tick = seed % 2 == 0 ? people / 2 : 1000,
                  .customs = customs(),
                  .detail = DetailDef{.full_range = 6, .simplified_range = 12, .margin = 1, .max_full = people / 3},

                  .scheduler = scheduler}),
          random_(seed) {
        must(world.add_object({"village", "village"}));
        for (int i = 0; i < 12; ++i) furnish();
        for (int i = 0; i < people; ++i) spawn();
    }

    void meddle() {
        if (world.agents().empty()) return spawn();
        const std::uint32_t choice = random_.below(27);
        choice < 17 ? meddle_with(anybody(), choice) : meddle_with_all(choice - 17);
    }
    /// Has everybody go on with their day, or give up whatever they use.
    void calm(bool rests) {
        for (const AgentId agent : std::vector<AgentId>{world.agents().begin(), world.agents().end()}) {
            must(world.resume(agent));
            must(world.set_key(agent, "chats", false));
            must(world.set_key(agent, "rests", rests));
        }
        stage_.run(7); // An animation that the host never ends holds up an exit for 5 s.
    }

private:
    Vec3 anywhere() { return {random_.between(2, 12) * (random_.chance(0.5f) ? 1 : -1), 0, random_.between(-12, 12)}; }
    AgentId anybody() { return world.agents()[random_.below(static_cast<std::uint32_t>(world.agents().size()))]; }

    void spawn() {
        const AgentId agent = stage_.spawn({.position = anywhere(),
                                            .max_speed = 4,
                                            .senses = {.sight_range = 5, .notices = sense::Notices::everyone},
                                            .behavior = villager_,
                                            .performs_tasks = random_.chance(0.2f),
                                            .fighter = combat::FighterDef{},
                                            .routine = "idler"});
        for (const char* name : {"village", "guards"}) must(world.relate(agent, name, world.find_entity("village")));
    }
    void furnish() {
        if (!world.find_entity("door")) must(world.add_object({.name = "door", .kind = "door", .link = "way"}));
        if (!world.find_entity("inn")) must(world.add_object({.name = "inn", .kind = "tavern", .inside = "village"}));
        must(world.add_object(
            {.kind = "bench", .position = anywhere(), .inside = random_.chance(0.5f) ? "inn" : "village"}));
    }
    void push_cart() {
        const Vec3 corner = anywhere();
        must(world.put_obstacle({"cart", {corner, corner + Vec3{1, 1, 1}}}));
    }
    void edit_trees(bool is_in_a_save) {
        const Bytes save = world.save();
        const bool is_edited = random_.chance(0.5f);
        world.reload_behavior(random_.chance(0.5f) ? villager_ = villager(is_edited) : drinking(is_edited));
        if (is_in_a_save) must(world.load(save));
    }

    void meddle_with(AgentId agent, std::uint32_t choice) {
        const AgentId other = anybody();
        const bool is_on = random_.chance(0.4f);
        switch (choice) {
        case 0: must(world.despawn(agent)); break;
        case 1: world.hurt(agent, is_on ? 9 : 0.1f, other); break;
        case 2:
        case 3: must(world.set_key(agent, "alarm", is_on)); break;
        case 4: must(world.set_key(agent, "chats", is_on)); break;
        case 5:
        case 6: must(is_on ? world.pause(agent) : world.resume(agent)); break;
        case 7: must(world.lock_detail(agent, random_.between(0, 2))); break;
        case 8: must(world.teleport(agent, anywhere())); break;
        case 9: must(world.commit("assault", agent, other)); break;
        case 10: must(world.relate(agent, is_on ? "rides" : "together", other)); break;
        case 11:
            for (const AgentId rider : world.agents()) world.unrelate(rider, is_on ? "together" : "rides");
            break;
        case 12: static_cast<void>(world.join_formation(agent, other)); break; // A circle is refused.
        case 13: must(world.set_routine(agent, is_on ? "" : "idler")); break;
        case 14: world.move_to(agent, anywhere()); break;
        case 15: static_cast<void>(world.hold_grudge(agent, other, 2)); break; // As is one against itself.
        default: spawn();
        }
    }
    void meddle_with_all(std::uint32_t choice) {
        const bool is_on = random_.chance(0.5f);
        const auto others = world.objects().subspan(1); // The village stays.
        switch (choice) {
        case 0:
        case 1:
            if (!others.empty()) must(world.remove(others[random_.below(static_cast<std::uint32_t>(others.size()))]));
            break;
        case 2:
        case 3: furnish(); break;
        case 4:
        case 5:
            static_cast<void>(is_on ? world.put_viewpoint("camera", anywhere()) : world.remove_viewpoint("camera"));
            break;
        case 6: is_on ? world.skip(random_.between(0, 3)) : must(world.set_calendar(random_.between(0, 99))); break;
        case 7: must(is_on ? world.make_noise(anywhere(), 6) : world.set_link_open("way", random_.chance(0.7f))); break;
        case 8: edit_trees(is_on); break;
        default: push_cart();
        }
    }

    Stage stage_;
    Random random_;
    brain::Tree villager_ = villager(false);

public:
    World& world = stage_.world;
};

/// Each object's counts must be those of the claims on it. Returns how many claims there are.
std::size_t audit(const World& world) {
    std::map<EntityId, std::multiset<float>> spots;
    std::size_t all = 0;
    for (const AgentId agent : world.agents()) {
        for (const ClaimView& claim : world.claims(agent)) spots[claim.object].insert(claim.spot.x), ++all;
    }
    for (const EntityId id : world.objects()) {
        const society::Object& object = *world.society().objects.find(id);
        const society::KindDef& kind = world.society().objects.kind_of(object);
        const std::multiset<float>& taken = spots[id];
        EXPECT_EQ(object.users[0] + object.users[1], taken.size()) << kind.name;
        EXPECT_LE(object.openers, taken.size());
        EXPECT_TRUE(kind.name != "tavern" || taken.size() <= 7);
        if (kind.places.empty()) continue;
        EXPECT_EQ(std::popcount(object.taken_places), taken.size());
        EXPECT_EQ(std::set(taken.begin(), taken.end()).size(), taken.size()) << "a place is given twice";
    }
    return all;
}

/// Those of doors aside, through which somebody may always be passing.
std::size_t borrowed_trees(const World& world) {
    std::size_t all = 0;
    for (std::size_t lane = 0; lane < society::max_claims; ++lane) all += world.society().objects.lane(lane).size();
    const society::Object* const door = world.society().objects.find(world.find_entity("door"));
    return all - (door != nullptr ? door->users[0] : 0);
}

std::size_t claims_off_doors(const World& world) {
    const society::Object* const door = world.society().objects.find(world.find_entity("door"));
    return audit(world) - (door != nullptr ? door->users[0] : 0);
}

void expect_no_leak(WantonHost& host) {
    host.calm(false);
    EXPECT_EQ(borrowed_trees(host.world), claims_off_doors(host.world)) << "somebody still uses what is gone";
    host.calm(true);
    EXPECT_EQ(claims_off_doors(host.world), 0U);
    EXPECT_EQ(borrowed_trees(host.world), 0U);
    for (const AgentId agent : host.world.agents()) EXPECT_FALSE(host.world.perception().has_closed_eyes(agent));
}

/// Goes on from a save in a later version of the game, whose level was baked anew and whose trees may differ.
void expect_no_leak_in_a_later_version(const Bytes& save, std::uint64_t seed) {
    static const NavMesh mesh = two_rooms(9);
    WantonHost later{mesh, seed, 2, nullptr};
    must(later.world.load(save));
    expect_no_leak(later);
}

void churn(std::uint64_t seed, int people, int ticks, Scheduler* scheduler) {
    SCOPED_TRACE(seed);
    static const NavMesh mesh = two_rooms(6);
    WantonHost plain{mesh, seed, people, nullptr};
    WantonHost reloaded{mesh, seed, people, scheduler};
    Random random{seed};
    std::size_t peak_claims = 0;
    for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
        const bool meddles = random.chance(0.6f);
        const bool saves = random.chance(0.15f);
        for (WantonHost* const host : {&plain, &reloaded}) {
            if (meddles) host->meddle();
            if (saves && host == &reloaded) must(host->world.load(host->world.save()));
            host->world.step();
        }
        ASSERT_EQ(plain.world.hash(), reloaded.world.hash()) << tick;
        ASSERT_TRUE(plain.world.events().faults.empty()) << plain.world.events().faults[0].cause;
        ASSERT_EQ(plain.world.agents_near({}, 21).size(), plain.world.agents().size());
        peak_claims = std::max(peak_claims, audit(plain.world));
    }
    EXPECT_GT(peak_claims, 8U);
    expect_no_leak_in_a_later_version(plain.world.save(), seed);
    expect_no_leak(plain);
}

TEST(Churn, LeaksNoClaimGivesNoPlaceTwiceAndGoesOnAlikeFromSaves) {
    for (std::uint64_t seed = 1; seed <= 12 && !HasFailure(); ++seed) churn(seed, 20, 400, nullptr);
}

// A job has 64 trees.
TEST(ChurnThreads, ChangeNoHash) {
    ThreadPool pool{3};
    churn(1, 200, 150, &pool);
}

} // namespace
} // namespace troupe

// Navmeshes, worlds, agents and events through the C API.
#include "yard.h"

#include <cmath>
#include <memory>
#include <thread>

namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* blind = "senses.sight_range = 0";

TEST_F(CApi, ANavMeshIsSavedLoadedAndAsked) {
    TroupeBytes* const saved = troupe_navmesh_save(mesh);
    EXPECT_TRUE(is_refused(troupe_navmesh_load(troupe_bytes_data(saved), troupe_bytes_size(saved) - 1), "error"));
    TroupeNavMesh* const loaded = troupe_navmesh_load(troupe_bytes_data(saved), troupe_bytes_size(saved));
    troupe_bytes_destroy(saved);

    TroupeVec3 point{};
    float fraction = 0;
    ASSERT_TRUE(troupe_navmesh_snap(loaded, {1, 1.5f, 2}, &point));
    EXPECT_NEAR(point.y, 0, 0.1f);
    ASSERT_TRUE(troupe_navmesh_walk(loaded, {}, {20, 0, 0}, &point, &fraction));
    EXPECT_NEAR(point.x, 9.6f, 0.25f);
    EXPECT_NEAR(fraction, point.x / 20, 0.01f);
    ASSERT_TRUE(troupe_navmesh_random_point(loaded, {5, 0, 5}, 2, 9, &point));
    EXPECT_LE(std::hypot(point.x - 5, point.z - 5), 2);
    EXPECT_TRUE(is_refused(troupe_navmesh_snap(loaded, {50, 0, 0}, &point), "error"));
    EXPECT_TRUE(is_refused(troupe_navmesh_snap(loaded, {NAN, 0, 0}, &point), "not finite"));
    EXPECT_TRUE(is_refused(troupe_path_finder_create(loaded, "cart"), "cart"));
    troupe_navmesh_destroy(loaded);
}

TEST_F(CApi, PathsAndAgentsGoRoundAnObstacle) {
    const std::array<TroupeVec3, 2> box{{{-1, 0, -4}, {1, 2, 4}}};
    ASSERT_TRUE(troupe_world_put_obstacle(world, "cart", box.data(), box.size()));
    const TroupeId walker = spawn(nullptr, {-5, 0, 0});
    ASSERT_TRUE(troupe_agent_move_to(world, walker, {5, 0, 0}));
    EXPECT_THAT(run(240), IsEmpty());
    EXPECT_THAT(run(120), ElementsAre("arrived"));
    EXPECT_EQ(view(walker).move_status, TROUPE_MOVE_ARRIVED);

    TroupeNavMesh* const carved = troupe_world_navmesh(world);
    TroupePathFinder* const finder = troupe_path_finder_create(carved, nullptr);
    troupe_navmesh_destroy(carved);
    TroupePath path{};
    ASSERT_TRUE(troupe_path_finder_find(finder, {-5, 0, 0}, {5, 0, 0}, &path));
    EXPECT_EQ(path.status, TROUPE_PATH_COMPLETE);
    EXPECT_NEAR(path.length, 14, 0.5f);
    EXPECT_NEAR(path.points[path.count - 1].x, 5, 0.01f);
    troupe_path_finder_destroy(finder);
    EXPECT_TRUE(troupe_world_put_obstacle(world, "cart", nullptr, 0));
}

TEST_F(CApi, TheHostAnswersRaysAtOnceOrLate) {
    for (const bool is_late : {false, true}) {
        float wall = 0.5f;
        TroupeWorldDef def = troupe_default_world_def();
        def.settings = is_late ? "late_rays = TRUE" : "";
        def.user = &wall;
        if (!is_late) {
            def.cast_rays = [](const TroupeRay*, float* fractions, size_t count, void* user) {
                std::fill_n(fractions, count, *static_cast<float*>(user));
            };
        }
        create(def);
        const TroupeId guard = spawn("watch", {});
        const TroupeId thief = spawn("thieves", {0, 0, 5}, {}, blind);
        for (int tick = 0; tick < 40; ++tick) {
            if (tick == 20) {
                EXPECT_EQ(view(guard).target, 0U);
                wall = 1;
            }
            const TroupeRay* rays = nullptr;
            const std::vector<float> fractions(troupe_world_open_rays(world, &rays), wall);
            ASSERT_TRUE(troupe_world_answer_rays(world, fractions.data(), fractions.size()));
            run(1);
        }
        EXPECT_EQ(view(guard).target, thief);
        EXPECT_TRUE(view(guard).sees_target);
        ASSERT_TRUE(troupe_world_set_attitude(world, "watch", "thieves", "neutral"));
        run(10);
        EXPECT_EQ(view(guard).target, 0U);
    }
}

TEST_F(CApi, KeysOfEveryTypeComeBackAsTheyWentIn) {
    const TroupeId agent = spawn(nullptr, {}, "<SetBlackboard output_key='{copy}' value='{any}'/>");
    ASSERT_NE(agent, 0U) << troupe_error();
    for (const TroupeValue& value :
         {TroupeValue{TROUPE_BOOL, 0, 1, 0, "", {}}, TroupeValue{TROUPE_INTEGER, 0, -7, 0, "", {}},
          TroupeValue{TROUPE_NUMBER, 2.5f, 0, 0, "", {}}, TroupeValue{TROUPE_VECTOR, 0, 0, 0, "", {1, 2, 3}},
          TroupeValue{TROUPE_AGENT, 0, 0, agent, "", {}}, TroupeValue{TROUPE_NAME, 0, 0, 0, "café", {}},
          TroupeValue{TROUPE_UNSET, 0, 0, 0, "", {}}}) {
        ASSERT_TRUE(troupe_agent_set_key(world, agent, "any", &value)) << troupe_error();
        run(1);
        TroupeValue copy{};
        ASSERT_TRUE(troupe_agent_get_key(world, agent, "any", &copy));
        EXPECT_EQ(std::tie(copy.type, copy.number, copy.integer, copy.agent, copy.vector.z),
                  std::tie(value.type, value.number, value.integer, value.agent, value.vector.z));
        EXPECT_STREQ(copy.name, value.name);
    }
    TroupeValue none{};
    EXPECT_TRUE(is_refused(troupe_agent_get_key(world, agent, "anny", &none), "'any'"));
}

TEST_F(CApi, MessagesTasksPausesAndHarmGoInAndComeOutAsEvents) {
    const TroupeId actor = spawn(nullptr, {}, R"(<Sequence>
        <WaitFor message="cue"/><SetState state="bows"/><PlayAnimation animation="bow"/><Log message="done"/>
        <Wait seconds="99"/></Sequence>)",
                                 "fighter.health = 10");
    ASSERT_NE(actor, 0U) << troupe_error();
    run(1);
    EXPECT_TRUE(is_refused(troupe_agent_send_message(world, actor, "boo", nullptr), "does not listen"));
    ASSERT_TRUE(troupe_agent_send_message(world, actor, "cue", nullptr));
    EXPECT_THAT(run(1), ElementsAre("state bows", "task animation bow"));
    EXPECT_STREQ(view(actor).state, "bows");
    ASSERT_TRUE(troupe_agent_finish_task(world, actor, events().back().number, 1));
    ASSERT_TRUE(troupe_agent_set_paused(world, actor, 1));
    EXPECT_THAT(run(3), IsEmpty());
    ASSERT_TRUE(troupe_agent_set_paused(world, actor, 0));
    EXPECT_THAT(run(3), ElementsAre("log done"));

    ASSERT_TRUE(troupe_agent_hurt(world, actor, 4, 0));
    EXPECT_THAT(run(1), ElementsAre("hit"));
    EXPECT_EQ(events()[0].amount, 4);
    EXPECT_FLOAT_EQ(view(actor).health_share, 0.6f);
    ASSERT_TRUE(troupe_agent_hurt(world, actor, 40, 0));
    EXPECT_THAT(run(3), Contains("died"));
}

TEST_F(CApi, AnAgentIsStoppedTeleportedAndSeenFromAnotherOrigin) {
    const TroupeId walker = spawn(nullptr, {});
    ASSERT_TRUE(troupe_agent_move_to(world, walker, {5, 0, 0}));
    run(5);
    EXPECT_EQ(view(walker).move_status, TROUPE_MOVE_MOVING);
    ASSERT_TRUE(troupe_agent_stop(world, walker));
    EXPECT_EQ(view(walker).move_status, TROUPE_MOVE_IDLE);
    ASSERT_TRUE(troupe_agent_teleport(world, walker, {-4, 0, 0}, {}));
    ASSERT_TRUE(troupe_world_set_origin(world, {100, 0, 0}));
    EXPECT_NEAR(view(walker).position.x, -104, 0.01f);
    EXPECT_TRUE(is_refused(troupe_agent_finish_link(world, walker), "not on a link"));
    EXPECT_TRUE(is_refused(troupe_world_set_link_open(world, "gate", 0), "gate"));
}

TEST_F(CApi, ASaveLoadsOnceItsBehaviourIsKnownAndThatCanBeReloaded) {
    const auto compiled = [&](const std::string& state) {
        const std::string xml =
            "<root BTCPP_format='4'><BehaviorTree ID='Main'><SetState state='" + state + "'/></BehaviorTree></root>";
        return std::shared_ptr<TroupeTree>{troupe_tree_compile(xml.c_str(), "main.xml", nodes), troupe_tree_destroy};
    };
    const TroupeId agent = spawn(nullptr, {}, "<SetState state='old'/>");
    run(1);
    const std::shared_ptr<TroupeBytes> saved{troupe_world_save(world), troupe_bytes_destroy};
    const auto load = [&] {
        return troupe_world_load(world, troupe_bytes_data(saved.get()), troupe_bytes_size(saved.get()));
    };
    create(troupe_default_world_def());
    EXPECT_TRUE(is_refused(load(), "Main"));
    ASSERT_TRUE(troupe_world_add_behavior(world, compiled("old").get()));
    ASSERT_TRUE(load()) << troupe_error();
    EXPECT_STREQ(view(agent).state, "old");
    ASSERT_TRUE(troupe_world_reload_behavior(world, compiled("new").get()));
    EXPECT_THAT(run(2), ElementsAre("state new"));
}

TEST_F(CApi, LinesShowTheLayersThatAreAskedFor) {
    spawn(nullptr, {});
    const TroupeLine* lines = nullptr;
    EXPECT_EQ(troupe_world_draw(world, TROUPE_DRAW_PATHS, &lines), 0U);
    const std::size_t count = troupe_world_draw(world, TROUPE_DRAW_AGENTS, &lines);
    ASSERT_GT(count, 0U);
    for (const TroupeLine& line : std::span{lines, count}) EXPECT_LT(std::hypot(line.to.x, line.to.z), 1);
}

TEST_F(CApi, SettingsNameTheirMistakes) {
    const auto refuses = [&](const char* settings, std::string_view words) {
        return is_refused(spawn(nullptr, {}, {}, settings), words);
    };
    EXPECT_TRUE(refuses("senses.sight_rang = 3", "did you mean 'senses.sight_range'"));
    EXPECT_TRUE(refuses("radius", "not KEY = VALUE"));
    EXPECT_TRUE(refuses("radius = wide", "must be a number, not 'wide'"));
    EXPECT_TRUE(refuses("radius = -1", "radius"));
    EXPECT_TRUE(refuses("senses.sight_points = 1.5", "a whole number"));
    EXPECT_TRUE(refuses("senses.notices = all", "hostiles or strangers or everyone"));
    const TroupeId tidy = spawn(nullptr, {}, {}, " ;\r\n Position=2, 0, 3 ;; senses.notices = \"Everyone\"\r\n");
    EXPECT_NEAR(view(tidy).position.z, 3, 0.01f);
}

TEST_F(CApi, MisuseIsRefusedAndChangesNothing) {
    const TroupeId gone = spawn(nullptr, {});
    const TroupeId here = spawn(nullptr, {2, 0, 0});
    ASSERT_TRUE(troupe_agent_despawn(world, gone));
    const std::uint64_t hash = troupe_world_hash(world);
    TroupeAgentView seen{};
    for (const TroupeId stale : {gone, TroupeId{0}, ~TroupeId{0}}) {
        EXPECT_TRUE(is_refused(troupe_agent_view(world, stale, &seen), "stale"));
        EXPECT_TRUE(is_refused(troupe_agent_move_to(world, stale, {}), "stale"));
        EXPECT_FALSE(troupe_agent_report(world, stale, {}, {}) + troupe_agent_despawn(world, stale));
    }
    EXPECT_TRUE(is_refused(troupe_agent_move_to(world, here, {NAN, 0, 0}), "not finite"));
    EXPECT_TRUE(is_refused(troupe_agent_view(world, here, nullptr), "is null"));
    EXPECT_TRUE(is_refused(troupe_agent_spawn(world, nullptr), "is null"));
    EXPECT_TRUE(is_refused(troupe_agent_find(world, nullptr), "is null"));
    EXPECT_TRUE(is_refused(troupe_world_step(nullptr), "the world is null"));
    EXPECT_TRUE(is_refused(troupe_world_load(world, "nonsense", 8), "error"));
    EXPECT_TRUE(is_refused(troupe_world_load(world, nullptr, 8), "is null"));
    EXPECT_TRUE(is_refused(troupe_navmesh_bake(corners.data(), 3, indices.data(), 6, nullptr), "error"));
    EXPECT_TRUE(is_refused(troupe_navmesh_bake(corners.data(), 4, nullptr, 0, nullptr), "threes"));
    EXPECT_TRUE(is_refused(spawn(nullptr, {}, "\n<Wiat/>"), "main.xml:2"));
    EXPECT_EQ(troupe_world_hash(world), hash);
    std::array<TroupeId, 2> agents{};
    EXPECT_EQ(troupe_world_agents(world, agents.data(), agents.size()), 1U);
    EXPECT_THAT(agents, ElementsAre(here, 0));
}

TEST_F(CApi, ThreadsHaveAReasonEach) {
    troupe_world_step(nullptr);
    std::jthread{[] { EXPECT_TRUE(is_refused(troupe_navmesh_save(nullptr), "the navmesh is null")); }}.join();
    EXPECT_TRUE(is_refused(0, "the world is null"));
}

} // namespace
